// A person at a review's link, without a browser: it makes the calls that the page makes.
import { randomUUID } from "node:crypto"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { PLANNOTATOR } from "./workspace.mjs"

export const run = (workspace, ...args) => workspace.start([PLANNOTATOR, ...args]).exit()

export const openReview = async (workspace, name, text) => {
  workspace.write(name, text)
  rmSync(join(workspace.root, "../link"), { force: true })
  const command = workspace.start([PLANNOTATOR, "annotate", name, "--no-wait"])
  const url = await command.link()
  await command.exit()

  const call = async (method, input) => {
    const response = await fetch(`${url}api/${method}`, {
      method: "POST",
      headers: { origin: new URL(url).origin, "content-type": "application/json" },
      body: JSON.stringify(input)
    })
    if (!response.ok) throw new Error(`${method}: ${await response.text()}`)
    return (await response.json()).ok
  }
  const load = async (address) => {
    const response = await fetch(new URL(address, url))
    if (!response.ok) throw new Error(`${address}: ${response.status}`)
    for await (const _ of response.body);
  }
  await load("")
  const { documents, request, revision, verdicts } = await call("refresh", {})
  const [{ path, hash }] = documents

  const comment = (quote) => {
    const start = text.indexOf(quote)
    const anchor = { type: "text", path, hash, start, end: start + quote.length, quote }
    return call("edit", { type: "saved", comment: { key: randomUUID(), kind: "comment", body: "Why?", anchor } })
  }
  const send = () => call("decide", { decision: "annotated", request: request.id, revision, verdicts })
  return { id: /pn-\w+/.exec(url)[0], path, hash, call, load, comment, send }
}
