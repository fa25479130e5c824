import { utimesSync } from "node:fs"
import { afterAll, expect, test } from "vitest"
import { entriesOf, projectFolderName, visibleMessages } from "../../../../src/domain/agents/transcripts/claudeCode.ts"
import { expectFailure, sharingOneServer } from "../../../support/commands.ts"
import { person } from "../../../support/person.ts"

const project = sharingOneServer(afterAll)

const said = (uuid: string, parentUuid: string | null, text: string, message = {}, more = {}) => ({
  type: "assistant",
  uuid,
  parentUuid,
  message: { id: `m-${uuid}`, content: [{ type: "text", text }], ...message },
  ...more
})
const asked = (uuid: string, parentUuid: string | null) => ({ ...said(uuid, parentUuid, "Well?"), type: "user" })
const lines = (...entries: Array<object>) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("")

test.each([
  ["blocks of one message", [said("a", null, "One", { id: "m" }), said("b", "a", "Two", { id: "m" })], ["One\n\nTwo"]],
  ["thinking", [said("a", null, "One"), said("b", "a", "", { content: [{ type: "thinking" }] })], ["One"]],
  ["a subagent", [said("a", null, "One"), said("b", null, "Aside", {}, { isSidechain: true })], ["One"]],
  ["an API error", [said("a", null, "One"), said("b", "a", "API Error", { model: "<synthetic>" })], ["One"]],
  ["a rewind", [said("a", null, "One"), asked("b", "a"), said("c", "b", "Undone"), asked("d", "a")], ["One"]],
  [
    "a compaction",
    [said("a", null, "One"), { type: "system", uuid: "b", logicalParentUuid: "a" }, said("c", "b", "Two")],
    ["One", "Two"]
  ],
  ["a missing parent", [said("a", null, "One"), said("c", "lost", "Two")], ["One", "Two"]],
  ["a repeated line", [said("a", "a", "One"), said("a", "a", "One"), { type: "summary" }], ["One"]]
])("the visible messages with %s", (_, entries, messages) => {
  expect(visibleMessages(entriesOf(`${lines(...entries)}{"type":"assist`))).toEqual(messages)
})

const withTranscripts = () => {
  const box = project({ "deck/a.md": "" })
  const write = (id: string, text: string | Uint8Array) =>
    box.write(`~/.claude/projects/${projectFolderName(box.root)}/${id}.jsonl`, text)
  utimesSync(write("older", lines(said("a", null, "Older"))), 1, 1)
  write("newer", lines(said("a", null, "Newer")))
  const inSession = (id?: string) => ({ cwd: "deck", env: { CLAUDE_CODE_SESSION_ID: id } })
  return { box, write, inSession }
}

test.each([
  ["older", "Older", false],
  [undefined, "Newer", true]
])("last in conversation %s opens %s", async (id, title, guesses) => {
  const { box, inSession } = withTranscripts()
  const review = await box.open(["last", "--no-wait"], inSession(id))
  expect((await person(review)).view.subject.title).toBe(title)
  expect((await review.done).stderr.includes("this is a guess")).toBe(guesses)
})

test("a named conversation is never guessed at", async () => {
  const { box, write, inSession } = withTranscripts()
  write("garbled", Buffer.from(lines(said("a", null, "One")), "utf16le"))
  expectFailure(await box.run(["last"], inSession("unknown")), 1, "has no transcript")
  expectFailure(await box.run(["last"], inSession("garbled")), 1, "not a Claude Code transcript")
  expectFailure(await box.run(["last"], { env: { PI_SESSION_ID: "one" } }), 1, "--stdin")
})

test("a long transcript is read from its end", async () => {
  const { box, write, inSession } = withTranscripts()
  write("long", lines(said("a", null, "é".repeat(9_000_000)), said("b", "a", "At last")))
  const review = await box.open(["last", "--no-wait"], inSession("long"))
  expect((await person(review)).view.documents.map(({ title }) => title)).toEqual(["At last"])
})
