import { afterAll, describe, expect, test } from "vitest"
import { router } from "../../../src/hosts/server/app.ts"
import { PLAN } from "../../support/commands.ts"
import { editOf } from "../../support/fixing.ts"
import { ask, WEB_SOCKET } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { lastingSandbox } from "../../support/sandbox.ts"

const SERVED = ["img/a.png", "../top.png", "/top.png", "img/a%20b.png", "img/drawing.svg"]
const WITHHELD = [
  "../../outside.png",
  "img/link.png",
  ".hidden/a.png",
  "img/.a.png",
  "img/hidden.png",
  "key.pem",
  "img/no.png"
]
const pictures = ["docs/img/a.png", "top.png", "docs/img/a b.png", "docs/img/drawing.svg", "docs/img/unused.png"]
const secrets = ["../outside.png", "docs/.hidden/a.png", "docs/img/.a.png", "docs/key.pem"]

const box = lastingSandbox({
  ...PLAN,
  ...Object.fromEntries([...pictures, ...secrets].map((name) => [name, "PIXELS"])),
  ".git/HEAD": "",
  "page.html": "<p>Text</p>",
  "docs/img/link.png": { symlink: "../../../outside.png" },
  "docs/img/hidden.png": { symlink: ".a.png" },
  "docs/p.md": `${[...SERVED, ...WITHHELD].map((source) => `![](${source})`).join("\n")}\n\n\\</script><b>$&`
})
afterAll(box.dispose)
const review = await box.open(["annotate", "docs/p.md", "--gate"])
const other = await box.open(["annotate", "plan.md", "--no-wait"])
const { origin } = new URL(review.url)
const secretOf = ({ url }) => url.split("/").at(-2)
const archive = { url: (await box.run(["archive"])).stdout.trim() }
const framed = await box.open(["annotate", "page.html", "--no-wait"])
const framePath = await (await person(framed)).call("frame", { path: `${box.root}/page.html`, remote: false })
const owner = { authorization: `Bearer ${box.server().ownerKey}` }

describe.each([...router.routes].map(({ method, path }) => [method, path]))("%s %s", (method, path) => {
  const isOwners = !/:secret|:token/.test(path)
  const isFrames = path.includes(":token")
  const frameToken = framePath.split("/")[3]
  const address = isFrames ? framePath.replace(frameToken, ":secret") : path
  const send = (secret, headers = {}, body = method === "POST" ? "{}" : undefined) =>
    ask(origin + address.replace(":id", review.id).replace(":secret", secret).replace(":name", "main.js"), {
      method,
      headers: { ...(path.endsWith("/live") && WEB_SOCKET), ...headers },
      body
    })
  const withKeys = (headers, body?) =>
    send(isFrames ? frameToken : secretOf(path.startsWith("/all/") ? archive : review), { ...owner, ...headers }, body)

  test("refuses a missing secret and another's secret", async () => {
    const given = isOwners ? { authorization: `Bearer ${secretOf(review)}` } : owner
    for (const response of [await send(""), await send("x"), await send(secretOf(other), given)])
      expect(response.status).toBe(isOwners ? 403 : 404)
  })

  test("refuses a foreign Host and a foreign Origin", async () => {
    for (const headers of [
      { host: "foreign.test" },
      { host: "localhost.foreign.test", origin: "http://localhost.foreign.test" },
      { origin: "http://foreign.test" },
      { origin: "http://127.0.0.1:1" },
      // A sandboxed frame has no origin of its own.
      ...(isFrames ? [] : [{ origin: "null" }])
    ])
      expect((await withKeys(headers)).status).toBe(isFrames ? 404 : 403)
    if (isFrames) expect((await withKeys({})).status).toBe(200)
  })

  if (method === "POST") {
    test("refuses a body that is too large or not JSON", async () => {
      expect((await withKeys({ "content-length": String(2 ** 30) })).status).toBe(413)
      expect(JSON.parse((await withKeys({}, "{")).body).error._tag).toBe("BadMessage")
    })
  }
})

test("a review's link opens nothing else, and the home's opens no command", async () => {
  const asked = [await ask(review.url), await ask(`${review.url}api/refresh`, { method: "POST", body: "{}" })]
  for (const { body, headers } of asked)
    for (const secret of [secretOf(archive), secretOf(other), other.id])
      expect(JSON.stringify([body, headers])).not.toContain(secret)
  for (const path of ["next", "api/forget", "api/sizes"])
    for (const method of ["GET", "POST"]) expect((await ask(review.url + path, { method })).status).toBe(404)
  expect((await ask(`${origin}/all/${secretOf(review)}/next`)).status).toBe(404)
  expect((await ask(`${origin}/r/${review.id}/${secretOf(archive)}/`)).status).toBe(404)
  const headers = { authorization: `Bearer ${secretOf(archive)}` }
  expect((await ask(`${origin}/api/v1/list`, { method: "POST", headers, body: "{}" })).status).toBe(403)
  expect((await ask(`${archive.url}next`)).headers.location).toBe(new URL(review.url).pathname)
  expect((await ask(archive.url.slice(0, -1))).headers.location).toBe(new URL(archive.url).pathname)
})

test("an endless body is cut off, and the server goes on", async () => {
  const body = JSON.stringify({ type: "saved", comment: { key: "k", kind: "general", body: "x".repeat(21 * 2 ** 20) } })
  const sent = ask(`${review.url}api/edit`, { method: "POST", headers: { "transfer-encoding": "chunked" }, body })
  expect([413, "EPIPE", "ECONNRESET"]).toContain(
    await sent.then(
      ({ status }) => status,
      ({ code }) => code
    )
  )
  expect((await person(review)).view).toMatchObject({ threads: [], verdicts: 0 })
})

test("a forwarded port with another number works", async () => {
  const headers = { host: "localhost:8123", origin: "http://localhost:8123" }
  expect((await ask(`${review.url}api/refresh`, { method: "POST", headers, body: "{}" })).status).toBe(200)
  const live = await ask(`${review.url}live`, { headers: { ...WEB_SOCKET, ...headers } })
  live.socket?.destroy()
  expect(live.status).toBe(101)
})

test("the page is under a policy, sets no cookie, and holds the document as text", async () => {
  const { headers, body } = await ask(review.url)
  expect(headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/)
  expect(headers["referrer-policy"]).toBe("no-referrer")
  expect(headers["set-cookie"]).toBeUndefined()
  expect(body).toContain("\\u003c/script>\\u003cb>$&")
  expect((await ask(review.url.slice(0, -1))).headers.location).toBe(new URL(review.url).pathname)
  expect((await ask(`${review.url}app/..%2Fserver.cjs`)).status).toBe(404)
})

test("a review that is no gate cannot be approved, and a made-up quote is refused", async () => {
  const reader = await person(other)
  await expect(reader.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  const made = await reader.comment("Real", { quote: "dawn" })
  const comment = { ...made, anchor: { ...made.anchor, quote: "dusk" } }
  await expect(reader.call("edit", { type: "saved", comment })).rejects.toMatchObject({ tag: "OutOfDate" })
})

test("no route but a review's own link can write to a file", () => {
  const writers = [...router.routes].map(({ path }) => path).filter((path) => /fix/i.test(path))
  expect(writers).toEqual(["/r/:id/:secret/api/applyFix", "/r/:id/:secret/api/undoFix"])
})

test("one review's link cannot write another's file", async () => {
  const edit = await editOf(await person(other), "dawn", "dusk")
  await expect((await person(review)).apply(edit)).rejects.toThrow("not a file that this review can write")
})

const image = (reference, from = review.target) => ask(`${review.url}image?${new URLSearchParams({ from, reference })}`)

test.each(SERVED)("the image %s is served, and cannot run", async (reference) => {
  const headers = { "content-security-policy": expect.stringContaining("sandbox") }
  expect(await image(reference)).toMatchObject({ status: 200, body: "PIXELS", headers })
})

test.each([...WITHHELD, "img/unused.png"])("%s is served neither as an image nor as a document", async (reference) => {
  expect((await image(reference)).status).toBe(404)
  await expect((await person(review)).call("document", { from: review.target, reference })).rejects.toMatchObject({
    tag: expect.stringMatching(/OutsideReview|UnsupportedType/)
  })
  for (const spot of [{ path: review.target, reference }, { path: `${box.root}/docs/${reference}` }])
    await expect((await person(review)).call("picture", spot)).rejects.toMatchObject({
      message: expect.not.stringContaining("hold a picture")
    })
})

test("only a document of this review can vouch for an image", async () => {
  expect((await image("top.png", other.target)).status).toBe(404)
})
