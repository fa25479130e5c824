import { execFileSync } from "node:child_process"
import { Either } from "effect"
import { expect, it } from "vitest"
import { readInvocation } from "../../src/domain/cli/argv.ts"
import { NoSuchPath } from "../../src/domain/errors/diff.ts"
import { forShell } from "../../src/domain/text/text.ts"

it("a suggested word reaches the program as it is", () => {
  const words = [
    "a b",
    "$(echo x)",
    "`echo x`",
    "$HOME",
    "it's",
    "a&b",
    "*",
    "~",
    "=sh",
    "#1",
    "",
    "C:\\x",
    "HEAD~1",
    "été"
  ]
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(forShell).join(" ")}`], { encoding: "utf8" })
  expect(printed.split("\0").slice(0, -1)).toEqual(words)
  expect(["docs/été.md", "HEAD~1"].map(forShell)).toEqual(["docs/été.md", "HEAD~1"])
})

it("errors quote the word in the command that they suggest", () => {
  expect(Either.merge(readInvocation(["my notes.md"])).message).toContain("`plannotator annotate 'my notes.md'`")
  expect(new NoSuchPath({ word: "fix/a&b", isRef: true }).message).toContain("--base 'fix/a&b'")
})
