import * as Schema from "../Schema.ts"
import { authority, localAddress, PortRange } from "./network.ts"

/** How a command starts the server. */
export const ServerOptions = Schema.Struct({
  dataDir: Schema.String,
  bind: Schema.String,
  ports: Schema.optional(PortRange),
  hostNames: Schema.Array(Schema.String),
  /** A server in the foreground never idles out, and ends with the command that runs it. */
  foreground: Schema.Boolean
})
export type ServerOptions = typeof ServerOptions.Type

/** How the server tells commands where it is. It stays after the server, for the port and the key. */
export const ServerRecord = Schema.Struct({
  pid: Schema.Number,
  bind: Schema.String,
  port: Schema.Number,
  /** The name of the socket that the server holds for as long as it lives. */
  lock: Schema.String,
  /** When it was built, in milliseconds. */
  build: Schema.Number,
  ownerKey: Schema.String
})
export type ServerRecord = typeof ServerRecord.Type

export const addressOf = ({ bind, port }: ServerRecord): string => authority(localAddress(bind), port)
