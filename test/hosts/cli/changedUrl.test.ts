import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { expectFailure, STRICT } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"
import { answer, type Route, website } from "../../support/website.ts"

const page = (price: number): Route => answer("text/html", `<title>Fares</title><p>The fare is ${price} EUR.</p>`)

it("shows a URL's new text at Approve, and voids an approval when it changes again or cannot be checked", async () => {
  const [box, site] = [sandbox(), await website({ "*": page(20) })]
  const opened = await box.open(["annotate", site.origin, "--static", ...STRICT])
  const reviewer = await person(opened)
  opened.child.kill()
  site.routes["*"] = page(1000)
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  const { documents } = await reviewer.reload()
  expect(await reviewer.call("text", { hash: documents[0].hash })).toContain("1000 EUR")
  await reviewer.approve()

  await box.killServer()
  site.routes["*"] = page(5)
  expectFailure(await box.run(["wait", opened.id]), 2, "changed afterwards")
  site.routes["*"] = (response) => response.writeHead(503).end()
  expectFailure(await box.run(["wait", opened.id]), 2, "could not be checked", "503")
  site.routes["*"] = page(1000)
  expect((await box.run(["wait", opened.id])).exit).toBe(0)
})

it("checks with a login that it never stores, and takes feedback but no approval once that is lost", async () => {
  const guarded: Route = (response, request) =>
    request.headers.authorization ? answer("text/markdown", "Sail.")(response, request) : response.writeHead(401).end()
  const [box, site] = [sandbox(), await website({ "*": guarded })]
  const command = ["annotate", `${site.origin.replace("//", "//ann:hunter2@")}/a.md`, "--gate", "--no-wait"]
  const first = await box.open(command)
  await box.killServer()
  const [{ url }] = JSON.parse((await box.run(["sessions", "--json"])).stdout)
  const reviewer = await person({ url })
  await expect(reviewer.approve()).rejects.toThrow("no longer has the login")
  await reviewer.comment("Why?")
  await reviewer.send()
  expect(site.requests).toHaveLength(1)

  await (await person(await box.open(command))).approve()
  expect(readFileSync(join(box.dataDir, "reviews", first.id, "log.jsonl"), "utf8")).not.toContain("hunter2")
})
