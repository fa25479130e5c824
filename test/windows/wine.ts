import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir, userInfo } from "node:os"
import { dirname, join } from "node:path"
import { expect } from "vitest"
import { WINDOWS_NODE } from "../../scripts/ensure-windows.mjs"
import { DIST } from "../support/sandbox.ts"

export const NODE = "C:\\Program Files\\nodejs\\node.exe"
export const INSTALLED = "C:\\npm\\node_modules\\plannotator\\dist"
export const PROJECT = "C:\\my project"
export const HOME = `C:\\users\\${userInfo().username}`

/** A new Windows, with Node and the built package, neither of them on the PATH. */
export const windows = () => {
  const parent = mkdtempSync(join(tmpdir(), "pn-wine-"))
  const env = {
    PATH: process.env.PATH,
    HOME: parent,
    LANG: "C.UTF-8",
    WINEPREFIX: join(parent, "wine"),
    WINEDEBUG: "-all",
    // Or wine would offer to download .NET and a browser.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    PLANNOTATOR_BROWSER: "none"
  }
  const onLinux = (path: string): string => join(env.WINEPREFIX, "drive_c", ...path.split("\\").slice(1))
  const write = (path: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(onLinux(path)), { recursive: true })
    writeFileSync(onLinux(path), content)
  }
  expect(spawnSync("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore" }).status).toBe(0)
  cpSync(WINDOWS_NODE, onLinux(NODE))
  cpSync(DIST, onLinux(INSTALLED), { recursive: true })
  mkdirSync(onLinux(PROJECT))

  /** Through files, since Windows Node cannot use a pipe of Linux. */
  const start = (argv: Array<string>, stdin: string | Uint8Array = "") => {
    const folder = mkdtempSync(join(parent, "run-"))
    const text = (name: string): string => readFileSync(join(folder, name), "utf8")
    writeFileSync(join(folder, "in"), stdin)
    const stdio = ["in", "out", "err"].map((name) => openSync(join(folder, name), name === "in" ? "r" : "w"))
    const child = spawn("wine", argv, { cwd: onLinux(PROJECT), env, stdio })
    for (const file of stdio) closeSync(file)
    const link = () => /http:\/\/\S+/.exec(text("err"))?.[0]
    return {
      done: once(child, "exit").then(([exit]) => ({ exit, stdout: text("out"), stderr: text("err") })),
      opened: async () => {
        await expect.poll(() => text("err"), { timeout: 120_000 }).toMatch(/http:\/\/\S+\s/)
        return { url: link() }
      }
    }
  }

  return {
    onLinux,
    write,
    read: (path: string): string => readFileSync(onLinux(path), "utf8"),
    start,
    plannotator: (args: Array<string>, stdin?: string | Uint8Array) =>
      start([NODE, `${INSTALLED}\\plannotator.cjs`, ...args], stdin),
    /** Ends the programs of this Windows, and no other's. */
    dispose: () => {
      for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag], { env })
      rmSync(parent, { recursive: true, force: true })
    }
  }
}
