import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class PortTaken extends Tagged("PortTaken", { ports: Schema.String }) {
  override get message(): string {
    return `Port ${this.ports} is in use by another program. Free it, or change or unset PLANNOTATOR_PORT.`
  }
}

export class ServerRunning extends Tagged("ServerRunning", { address: Schema.String }) {
  override get message(): string {
    return `A server for this data directory is already running on ${this.address}. \`plannotator stop\` stops it.`
  }
}

export class ServerMismatch extends Tagged("ServerMismatch", {
  variable: Schema.String,
  wanted: Schema.String,
  address: Schema.String
}) {
  override get message(): string {
    return `${this.variable} is ${oneLine(this.wanted)}, but the server for this data directory is running on ${this.address}. Unset the variable, or run \`plannotator stop\` and try again; open reviews are kept.`
  }
}

export class ServerUnreachable extends Tagged("ServerUnreachable", {
  address: Schema.String,
  pid: Schema.Number
}) {
  override get message(): string {
    return `The server (process ${this.pid}) is alive but does not answer on ${this.address}. If it is frozen, \`plannotator stop\` ends it. If a sandbox keeps this command from loopback, allow it there, and run \`plannotator stop\` and \`plannotator serve\` outside the sandbox.`
  }
}

export class ServerNotStopped extends Tagged("ServerNotStopped", { pid: Schema.Number }) {
  override get message(): string {
    return `The server (process ${this.pid}) does not answer, and could not be ended from here. End that process where it was started, outside any sandbox. Reviews are kept.`
  }
}

export class ServerNotStarted extends Tagged("ServerNotStarted", {
  reason: Schema.String
}) {
  override get message(): string {
    return `The review server could not start: ${oneLine(this.reason)}\nInside a sandbox, run \`plannotator serve\` outside it first.`
  }
}

export class ServerStopped extends Tagged("ServerStopped", {}) {
  override get message(): string {
    return "The server was stopped with `plannotator stop` before a verdict came. The review and its comments are kept: run the command again."
  }
}

export class BadMessage extends Tagged("BadMessage", { reason: Schema.String }) {
  override get message(): string {
    return `A message between parts of Plannotator was not understood: ${oneLine(this.reason)}`
  }
}

/** A bug of ours. It travels the same channel, so that it too is seen and never passes a gate. */
export class Unexpected extends Tagged("Unexpected", { reason: Schema.String }) {
  override get message(): string {
    return `Plannotator hit an unexpected error: ${oneLine(this.reason)}`
  }
}

export const serverErrors = [
  PortTaken,
  ServerRunning,
  ServerMismatch,
  ServerUnreachable,
  ServerNotStarted,
  ServerNotStopped,
  ServerStopped,
  BadMessage,
  Unexpected
] as const
