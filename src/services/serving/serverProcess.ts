// The head start imports this, so it imports nothing of Effect.
import { type ChildProcess, fork } from "node:child_process"
import { hash } from "node:crypto"
import { closeSync, openSync } from "node:fs"
import * as Path from "node:path"
import { serverFilesIn } from "../../domain/machine/dataDir.ts"
import { type Variables, variablesWhere } from "../../domain/machine/variables.ts"

// The server outlives its first caller and serves others, so it inherits only what any program needs,
// and the certificates with which it can fetch a URL again behind an office's proxy.
const INHERITED =
  /^(PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|TMP|LANG|LC_ALL|TZ|XDG_CONFIG_HOME|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA)$/i

// Left to itself, glibc raises this limit after the first large text, and then keeps the memory of the next ones.
const RETURNS_MEMORY = { MALLOC_MMAP_THRESHOLD_: "131072" }

/** An argument that tells a data directory's server from any other process. */
export const processMarkOf = (dataDir: string): string => `store-${hash("sha256", dataDir).slice(0, 12)}`

/** What Node itself says of a crash, such as running out of memory, goes to the log too, if its folder is there yet. */
const logOf = (dataDir: string): number | "ignore" => {
  try {
    return openSync(serverFilesIn(dataDir, Path).logFile, "a", 0o600)
  } catch {
    return "ignore"
  }
}

/** It loads its code and touches nothing until it is sent its options. With none sent, it ends with its caller. */
export const forkServer = (
  installation: string,
  dataDir: string,
  variables: Variables,
  foreground = false
): ChildProcess => {
  const stderr = foreground ? "inherit" : logOf(dataDir)
  const child = fork(Path.join(installation, "server.cjs"), [processMarkOf(dataDir)], {
    cwd: installation,
    env: { ...variablesWhere(variables, (name) => INHERITED.test(name)), ...RETURNS_MEMORY },
    execArgv: [],
    detached: true,
    stdio: ["ignore", "ignore", stderr, "ipc"]
  })
  if (typeof stderr === "number") closeSync(stderr)
  return child
}
