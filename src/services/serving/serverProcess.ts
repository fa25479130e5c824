import { type ChildProcess, fork } from "node:child_process"
import { join } from "node:path"
import { type Variables, variablesWhere } from "../../domain/machine/variables.ts"

// The server outlives its first caller and serves others, so it inherits only what any program needs,
// and the certificates with which it can fetch a URL again behind an office's proxy.
const INHERITED =
  /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|TMP|LANG|LC_ALL|TZ|XDG_CONFIG_HOME|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA)$/i

/** It loads its code and touches nothing until it is sent its options. With none sent, it ends with its caller. */
export const forkServer = (installation: string, variables: Variables, foreground = false): ChildProcess =>
  fork(join(installation, "server.cjs"), {
    cwd: installation,
    env: variablesWhere(variables, (name) => INHERITED.test(name)),
    execArgv: [],
    detached: true,
    stdio: ["ignore", "ignore", foreground ? "inherit" : "ignore", "ipc"]
  })

let spare: ChildProcess | undefined

/** A failure is left for the start that follows to meet and report. */
export const forkSpare = (installation: string, variables: Variables): void => {
  spare = forkServer(installation, variables).on("error", () => {})
}

export const takeSpare = (): ChildProcess | undefined => {
  const taken = spare?.connected ? spare : undefined
  spare = undefined
  return taken
}
