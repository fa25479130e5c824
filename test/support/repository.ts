import { execFileSync } from "node:child_process"
import { chmodSync, rmSync } from "node:fs"
import { resolve } from "node:path"
import { type Content, type Sandbox, type SandboxOptions, sandbox } from "./sandbox.ts"

/** Replaces files in the working tree. `null` deletes one. */
export const changeIn =
  (box: Sandbox) =>
  (changes: Record<string, Content | null>): void => {
    for (const [name, content] of Object.entries(changes)) {
      rmSync(resolve(box.root, name), { force: true, recursive: true })
      if (content !== null) box.write(name, content)
    }
  }

/** Makes the sandbox's root a real repository on `main`. With `files`, they are its first commit. */
export const withRepository = (box: Sandbox, files?: Record<string, Content>) => {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" }
  const settings = ["user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always", "gc.auto=0"]

  /** Runs git in the root, without anybody's settings, and gives what it printed. */
  const git = (...args: Array<string>): string =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: box.root,
      env,
      encoding: "utf8",
      stdio: "pipe"
    })

  const change = changeIn(box)

  /** Commits the changes, and everything else in the working tree. */
  const commit = (changes: Record<string, Content | null> = {}, message = "Change"): void => {
    change(changes)
    git("add", "--all")
    git("commit", "--quiet", "--allow-empty", "--message", message)
  }

  /** Variables under which `git` is a script that runs `prefix`, followed by the real git and its arguments. */
  const gitBehind = (prefix: string) => {
    chmodSync(box.write("~/bin/git", `#!/bin/sh\n${prefix} "${git("--exec-path").trim()}/git" "$@"\n`), 0o755)
    return { PATH: `${box.home}/bin:${process.env.PATH}` }
  }

  /** Root may read any file, unless it gives that up. */
  const gitWithoutPrivilege = () =>
    gitBehind(process.getuid?.() === 0 ? "exec setpriv --bounding-set=-dac_override,-dac_read_search" : "exec")

  git("init", "--quiet", "--initial-branch=main")
  if (files) commit(files, "Start")
  return { ...box, git, change, commit, gitBehind, gitWithoutPrivilege }
}

/** A sandbox whose root is a repository. It is removed when the test ends. */
export const repository = (files?: Record<string, Content>, options?: SandboxOptions) =>
  withRepository(sandbox({}, options), files)

export const numbered = (word: string, count = 30): string =>
  Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join("")

export type Repository = ReturnType<typeof repository>
