import { createHash, randomBytes } from "node:crypto"
import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import type { Side } from "../../../src/domain/diff/model.ts"
import type { PictureSpot } from "../../../src/domain/protocol/pageCalls.ts"
import { type Person, person } from "../../support/person.ts"
import { png } from "../../support/pictures.ts"
import { repository, sandbox } from "../../support/sharedServer.ts"
import { everythingStored } from "../../support/stored.ts"

const [FIRST, SECOND, THIRD] = [10, 20, 30].map((shade) => png(40, 20, shade))
const PRIVATE = '<svg xmlns="http://www.w3.org/2000/svg"><text>hunter2</text></svg>'

const digest = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex")
const nameOf = (bytes: Buffer): string => `${digest(bytes)}.png`

const drawBox = async ({ call }: Person, path: string, side?: Side, width = 5) => {
  const picture = await call("picture", { path, side })
  const boxed = { picture, size: { width: 40, height: 20 }, box: { x: 1, y: 2, width, height: 4 }, copy: picture, side }
  const anchor = { type: "file", path, boxed } as const
  await call("edit", { type: "saved", comment: { key: `on-${side}`, kind: "comment", body: "Here", anchor } })
}

test("a gate on a picture holds when it changes, and its box is outdated until the picture is back", async () => {
  const box = sandbox({ "shot.png": FIRST })
  const opened = await box.open(["annotate", "shot.png", "--gate"])
  const reviewer = await person(opened)
  const threads = async () => (await box.run(["comments", opened.id, "--json"])).stdout
  await expect(drawBox(reviewer, opened.target, undefined, 40)).rejects.toThrow()
  await drawBox(reviewer, opened.target)

  box.write("shot.png", SECOND)
  expect(await reviewer.call("disk", { stamp: "" })).toMatchObject({ changes: [{ path: opened.target }] })
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  await reviewer.reload()
  await reviewer.send()
  expect((await opened.done).stdout).toMatch(/Box: x 1, y 2, width 5, height 4,.*has since been changed/s)
  expect(await threads()).toMatch(/"anchor": ?"outdated".*"box": ?\{\s*"x": ?1/s)
  box.write("shot.png", FIRST)
  expect(await threads()).toMatch(/"anchor": ?"exact"/)
})

test("a picture that is open and also shown in a document changes once, and can then be approved", async () => {
  const box = sandbox({ "plan.md": "![](a.png)\n", "a.png": FIRST })
  const reviewer = await person(await box.open(["annotate", "plan.md", "a.png", "--gate"]))
  const [plan, picture] = reviewer.view.documents
  const inPlan = () => reviewer.call("picture", { path: plan.path, reference: "a.png" })
  expect(await inPlan()).toBe(nameOf(FIRST))
  box.write("a.png", SECOND)
  await expect(inPlan()).rejects.toThrow("no longer as it is shown")
  expect((await reviewer.reload()).revision).toBe(2)
  expect([await inPlan(), await reviewer.call("picture", { path: picture.path })]).toEqual([SECOND, SECOND].map(nameOf))
  expect((await reviewer.approve()).concluded).toBe(true)
})

test("what is no picture or is too large is refused, and a search by name leaves pictures out", async () => {
  const box = sandbox({ "text.png": "words", "empty.gif": "", "big.jpg": Buffer.alloc(51 << 20), "deep/a.png": FIRST })
  const causes = {
    "text.png": "not hold a picture",
    "empty.gif": "is empty",
    "big.jpg": "max 50MB",
    "a.png": "not found"
  }
  for (const [name, cause] of Object.entries(causes))
    expect(await box.run(["annotate", name]), name).toMatchObject({ exit: 1, stderr: expect.stringContaining(cause) })
})

test("a diff gives each side as it was listed, in every round, and no file that it does not list", async () => {
  const pointer = (bytes: Buffer) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digest(bytes)}\nsize 1\n`
  const large = Buffer.concat([FIRST, randomBytes(6 << 20)])
  const repo = repository({
    "a.png": FIRST,
    "lfs.png": pointer(FIRST),
    "same.svg": PRIVATE,
    ".gitignore": "ignored.svg\n"
  })
  repo.write(`.git/lfs/objects/${digest(FIRST).replace(/(..)(..)/, "$1/$2/$&")}`, FIRST)
  repo.write("../outside.svg", PRIVATE)
  repo.change({
    "a.png": SECOND,
    "large.png": large,
    "lfs.png": null,
    "ignored.svg": PRIVATE,
    ".env.svg": PRIVATE,
    "out.svg": { symlink: "../outside.svg" },
    "swapped.png": THIRD,
    "words.png": "words",
    "new.svg": PRIVATE.replace("hunter2", "Hello")
  })
  const opened = await repo.open(["review"])
  const reviewer = await person(opened)
  const at = (path: string, side: Side, more?: Partial<PictureSpot>) =>
    reviewer.call("picture", { path, side, ...more })
  const found = [at("a.png", "old"), at("a.png", "new"), at("large.png", "new"), at("lfs.png", "old")]
  expect(await Promise.all(found)).toEqual([FIRST, SECOND, large, FIRST].map(nameOf))

  repo.change({ "swapped.png": { symlink: "../outside.svg" } })
  const withheld = ["ignored.svg", ".env.svg", "out.svg", "swapped.png", "words.png", "same.svg", "../outside.svg"]
  for (const path of [...withheld, `${repo.parent}/outside.svg`])
    for (const side of ["old", "new"] as const)
      await expect(at(path, side), path).rejects.toMatchObject({
        tag: expect.stringMatching(/OutsideReview|Unreadable/)
      })
  for (const reference of [...withheld.filter((path) => path !== "same.svg"), `${repo.parent}/outside.svg`])
    await expect(at("README.md", "new", { reference }), reference).rejects.toThrow()
  expect(everythingStored(repo)).not.toContain("hunter2")

  const { headers } = await fetch(`${opened.url}attachment/${await at("new.svg", "new")}`)
  expect(headers.get("content-type")).toBe("image/svg+xml")
  expect(headers.get("content-security-policy")).toMatch(/default-src 'none'.*sandbox$/)

  await drawBox(reviewer, "a.png", "old")
  await drawBox(reviewer, "a.png", "new")
  repo.change({ "a.png": THIRD })
  const { threads } = await reviewer.reload()
  expect(threads.map(({ isBoxOutdated }) => isBoxOutdated)).toEqual([undefined, true])
  const showing = { from: 1, to: 2 }
  expect([await at("a.png", "old", { showing }), await at("a.png", "new", { showing })]).toEqual(
    [SECOND, THIRD].map(nameOf)
  )
  expect(readFileSync(`${repo.dataDir}/reviews/${opened.id}/content/${nameOf(SECOND)}`)).toEqual(SECOND)
  await reviewer.send()
  const { stdout } = await repo.run(["comments", opened.id])
  expect(stdout.match(/^## .*/gm)).toEqual([
    expect.stringContaining("(open, old side, box of"),
    expect.stringMatching(/\(open, box of .*outdated\)$/)
  ])
})

test("a commit gives its own pictures, and a whole file the one on disk", async () => {
  const repo = repository({ "a.png": FIRST, "b.png": FIRST })
  repo.commit({ "a.png": SECOND })
  repo.change({ "a.png": THIRD })
  const { call } = await person(await repo.open(["review", "HEAD"]))
  const sides = (["old", "new"] as const).map((side) => call("picture", { path: "a.png", side }))
  expect(await Promise.all(sides)).toEqual([FIRST, SECOND].map(nameOf))
  const whole = await person(await repo.open(["review", "b.png"]))
  expect(await whole.call("picture", { path: "b.png" })).toBe(nameOf(FIRST))
})

test("a text shows the pictures of the compared revision, and `comments` names commits, images and boxes", async () => {
  const repo = repository({
    "docs/a.md": "One\n",
    "docs/a.png": FIRST,
    "b c.png": FIRST,
    ".gitignore": "ignored.png\n"
  })
  repo.git("switch", "-qc", "topic")
  repo.commit({ "docs/a.md": "Two\n", "docs/a.png": SECOND })
  repo.change({ "docs/a.png": THIRD, "b c.png": THIRD, "ignored.png": THIRD })
  const shown = ({ call }: Person, showing?: PictureSpot["showing"]) =>
    Promise.all(
      ["./a.png", "../b%20c.png", "/b c.png?raw", "../../b c.png", "../ignored.png"].map((reference) =>
        call("picture", { path: "docs/a.md", reference, showing }).catch(() => "none")
      )
    )
  const only = (...pictures: Array<Buffer>) => [...pictures.map(nameOf), "none", "none"]
  expect(await shown(await person(await repo.open(["review", "docs/a.md"])))).toEqual(only(THIRD, THIRD, THIRD))

  const opened = await repo.open(["review"])
  const reviewer = await person(opened)
  expect(await shown(reviewer)).toEqual(only(THIRD, THIRD, THIRD))
  const id = repo.git("rev-parse", "HEAD").trim()
  const run = (await reviewer.call("step", { run: { first: id, last: id } })).diff?.run
  if (!run) throw new Error("The commit is not shown.")
  expect(await shown(reviewer, { snapshot: run.snapshot })).toEqual(only(SECOND, FIRST, FIRST))

  const [picture, copy] = [SECOND, FIRST].map(nameOf)
  const box = { x: 1, y: 2, width: 5, height: 4 }
  const pasted = { images: [picture], boxes: [{ picture, size: { width: 40, height: 20 }, box, copy }] }
  const anchor = { type: "file", path: "docs/a.md", madeOn: { ...run, path: "docs/a.md" } } as const
  await reviewer.call("edit", { type: "saved", comment: { key: "k", kind: "comment", body: "", anchor, ...pasted } })
  await reviewer.reload()
  await reviewer.send()
  const [thread] = JSON.parse((await repo.run(["comments", opened.id, "--json"])).stdout)
  expect(thread.madeOn).toEqual({ first: id, last: id, name: run.name })
  expect(thread.images).toEqual([{ path: expect.any(String), boxes: [{ box, copy: expect.stringContaining(copy) }] }])
  expect(readFileSync(thread.images[0].path)).toEqual(SECOND)
  expect((await repo.run(["comments", opened.id])).stdout).toMatch(/Made on commit.*Image: .*Box of 5 × 4.*drawn in/s)
})
