// Finds and installs the system's programs for the tests. It imports no package: there may be none yet.
import { spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { delimiter, resolve } from "node:path"

export const onPath = (program) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [resolve(folder, program), resolve(folder, `${program}.exe`)])
    .find(existsSync)

export const run = (program, ...args) => {
  console.error(`> ${program} ${args.join(" ")}`)
  return spawnSync(program, args, { stdio: "inherit", shell: process.platform === "win32" }).status === 0
}

export const fail = (message) => {
  console.error(message)
  process.exit(1)
}

export const installFromDebian = (packages) => {
  // With no terminal to type a password in, sudo must fail and not hang.
  const asRoot = process.getuid() === 0 ? [] : ["sudo", ...(process.stdin.isTTY ? [] : ["--non-interactive"])]
  const apt = (...args) => run(...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args)
  // One stale source fails the update, and the install may work all the same.
  apt("update")
  apt("install", "--yes", "--no-install-recommends", ...packages)
}

/** `packages` gives the Debian package for each program. If one is still missing after the install, the script fails. */
export const ensurePrograms = (packages, command) => {
  const missing = () => Object.keys(packages).filter((program) => !onPath(program))
  const wanted = missing().map((program) => packages[program])
  if (wanted.length > 0 && onPath("apt-get")) installFromDebian(wanted)
  if (missing().length > 0) {
    fail(
      `The tests need these programs on the PATH: ${missing().join(", ")}. Install them, then run \`${command}\` again.\n` +
        `On Debian: sudo apt-get install ${wanted.join(" ")}`
    )
  }
}
