import { once } from "node:events"
import { get } from "node:http"
import { expect, onTestFinished, test } from "vitest"
import { PLAN } from "../../support/commands.ts"
import { WEB_SOCKET } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

/** Gives a function that lists the comments which have come over a tab's socket so far. */
const listenAt = async (url: string) => {
  const [, socket, head] = await once(get(url, { headers: WEB_SOCKET, agent: false }), "upgrade")
  const chunks = [head]
  socket.on("error", () => {}).on("data", (chunk: Buffer) => chunks.push(chunk))
  onTestFinished(() => socket.destroy())
  return () => String(Buffer.concat(chunks)).match(/Comment \d/g)
}

test("a tab is sent only the new comment, and one that an earlier build served is sent all of them", async () => {
  const review = await sandbox(PLAN).open(["annotate", "plan.md", "--no-wait"])
  const writer = await person(review)
  await writer.comment("Comment 1")
  const [tab, earlierTab] = [await listenAt(`${review.url}live?changes`), await listenAt(`${review.url}live`)]
  for (const heard of [tab, earlierTab]) await expect.poll(heard).toEqual(["Comment 1"])

  await writer.comment("Comment 2")
  await expect.poll(tab).toEqual(["Comment 1", "Comment 2"])
  await expect.poll(earlierTab).toEqual(["Comment 1", "Comment 1", "Comment 2"])
})
