// What the server's process uses. It needs Linux's `/proc`.
import { readFileSync } from "node:fs"
import { join } from "node:path"

export const dataDirOf = (workspace) => join(workspace.root, "../.plannotator")

export const serverPid = (workspace) =>
  JSON.parse(readFileSync(join(dataDirOf(workspace), "server/server.json"), "utf8")).pid

/** `VmRSS` is the resident size, and `VmHWM` its peak. */
export const megabytesOf = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024

/** On the main thread, where timers would run. */
export const cpuMillisOf = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6

/** In all its threads, those that have ended included. */
export const totalCpuMillisOf = (pid) => {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11)
  return 10 * (Number(user) + Number(system))
}
