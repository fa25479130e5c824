// The server's CPU time for one more comment on a 200 KB document that has many, with one tab listening.
import { once } from "node:events"
import { appendFileSync } from "node:fs"
import { get } from "node:http"
import { setTimeout as pause } from "node:timers/promises"
import { markdownOf } from "../support/pages.mjs"
import { cpuMillisOf, serverPid } from "../support/server.mjs"
import { callPage, storedReview } from "../support/store.mjs"
import { PLANNOTATOR } from "../support/workspace.mjs"

const TEXT = markdownOf(200_000)
const WORDS = [...TEXT.matchAll(/[a-z]{4,}/g)]
const TIMED = 10

/** Leaves a new server running on a review with this many comments, and gives a function that makes the next. */
const withComments = async (workspace, count) => {
  const run = (...args) => workspace.start([PLANNOTATOR, ...args]).exit()
  workspace.write("plan.md", TEXT)
  await run("annotate", "plan.md", "--no-wait", "--browser", "none")
  const { log, events } = storedReview(workspace)
  const [{ path, hash }] = events.find(({ type }) => type === "read").documents
  let made = 0
  const next = () => {
    const { index: start, 0: quote } = WORDS[(++made * 7919) % WORDS.length]
    const anchor = { type: "text", path, hash, start, end: start + quote.length, quote }
    return { key: `k${made}`, kind: "comment", body: `Is this the right word, in place ${made}?`, anchor }
  }
  await run("stop")
  const record = () => `${JSON.stringify({ at: Date.now(), events: [{ type: "saved", comment: next() }] })}\n`
  appendFileSync(log, Array.from({ length: count }, record).join(""))
  await run("sessions")
  return next
}

/** Opens a tab's WebSocket, and drops what comes over it. */
const listen = async (workspace, link) => {
  const headers = {
    origin: new URL(link).origin,
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": Buffer.alloc(16).toString("base64")
  }
  const [, socket] = await once(get(`${link}live?changes`, { headers }), "upgrade")
  workspace.onEnd(() => socket.destroy())
  socket.resume()
}

const oneMore = (count) => async (workspace) => {
  const next = await withComments(workspace, count)
  const { link } = storedReview(workspace)
  await listen(workspace, link)
  let { sequence: since } = await callPage(link, "refresh", {})

  /** The CPU time for each of some comments, which are stored once while they are typed and once when they are saved. */
  const write = async (comments) => {
    const before = cpuMillisOf(serverPid(workspace))
    for (const comment of Array.from({ length: comments }, next))
      for (const type of ["typed", "saved"]) since = (await callPage(link, "edit", { type, comment, since })).sequence
    // The headings above a comment are looked up just after it is saved.
    await pause(1000)
    return (cpuMillisOf(serverPid(workspace)) - before) / comments
  }
  await write(3)
  return write(TIMED)
}

export default [1000, 5000, 10_000].map((count) => ({
  name: `comment-after-${count}`,
  unit: "ms",
  baseline: { name: "after 100", measure: oneMore(100) },
  measure: oneMore(count)
}))
