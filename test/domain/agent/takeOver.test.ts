import { execFileSync } from "node:child_process"
import * as Either from "effect/Either"
import fc from "fast-check"
import { expect, it } from "vitest"
import { shellWords } from "../../../src/domain/agents/shellWords.ts"
import { takeOver } from "../../../src/domain/agents/takeOver.ts"
import { readToolCall, wordsOf } from "../../../src/domain/agents/tool.ts"
import shellCases from "../../fixtures/shellCases.json"
import toolCases from "../../fixtures/toolCases.json"

// Who runs a command is the host's to know, so the hosts' tests have the subagent's case.
it.each(shellCases.filter(({ caller }) => !caller))("$id", ({ shell, expect: wanted }) => {
  expect(takeOver(shell)).toEqual(wanted.takeOver)
})

it.each(toolCases)("$id", ({ tool, expect: wanted }) => {
  const read = readToolCall(tool)
  expect(Either.isRight(read)).toBe(wanted.valid)
  const result = Either.merge(read)
  if (wanted.errorStartsWith) expect(result.message).toMatch(new RegExp(`^${wanted.errorStartsWith}`))
  if (wanted.targets) expect(wordsOf(result.target)).toEqual(wanted.targets)
  if (wanted.normalized) expect(result).toEqual(wanted.normalized)
})

it.each([
  [{ action: "annotate" }, '"target" is missing'],
  [{ action: "annotate", target: "a\nb.md" }, '"target" is wrong'],
  [{ action: "annotate", target: "a".repeat(4097) }, '"target" is wrong'],
  [{ action: "annotate", target: "a.md", options: { base: "main" } }, '"options" is wrong'],
  [{ action: "reply", session: "all", thread: 1, text: "Done." }, '"session" is wrong'],
  [{ action: "reply", session: "0b7e41", thread: 0, text: "Done." }, '"thread" is wrong'],
  [{ action: "reply", session: "0b7e41", replies: [{ thread: 1 }] }, '"replies" is wrong'],
  [{ action: "reply", session: "0b7e41", text: "A", replies: [{ thread: 1, text: "B" }] }, 'no "text" beside'],
  ["annotate", '"action" must be']
])("names what is wrong with a call (%#)", (input, reason) => {
  expect(Either.merge(readToolCall(input)).message).toContain(reason)
})

it("splits whatever it accepts into the same words as bash", () => {
  const piece = fc.constantFrom(..."ab/.-é=:# \t\"'\\$`~!*{},;&\n\r]%+", '"a b"', "'$x'", "\\ ", '"\\"', " ")
  const commands = fc
    .sample(fc.array(piece, { maxLength: 8 }), { seed: 12, numRuns: 30_000 })
    .map((pieces) => `show ${pieces.join("")}`)
    .filter((command) => shellWords(command))
  const script = `HOME='~'; show() { printf '%s\\0' show "$@"; printf '\\1'; }; while IFS= read -rd '' line; do eval "$line"; done`
  const printed = execFileSync("bash", ["-c", script], { input: commands.map((command) => `${command}\0`).join("") })
  const byBash = printed.toString().split("\u0001")
  expect(commands.length).toBeGreaterThan(5000)
  expect(commands.filter((command, index) => `${shellWords(command)?.join("\0")}\0` !== byBash[index])).toEqual([])
})
