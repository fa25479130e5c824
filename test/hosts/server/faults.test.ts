import { execFileSync } from "node:child_process"
import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync
} from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { expectFailure, PLAN, STRICT } from "../../support/commands.ts"
import { ownPort } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"
import { unprivileged } from "../../support/unprivileged.ts"

const OPEN = ["annotate", "plan.md", "--no-wait"]
const logOf = (box, { id }) => join(box.dataDir, "reviews", id, "log.jsonl")
const restartable = async (files = PLAN) => sandbox(files, { env: await ownPort() })

test("comments, half-typed text and settings survive a killed server, at the same link", async () => {
  const box = await restartable()
  const review = await box.open(OPEN)
  const reader = await person(review)
  for (const quote of ["Plan", "dawn", "reef"]) await reader.comment(`On ${quote}`, { quote })
  await reader.comment("Half a tho", { unfinished: true })
  await reader.call("preferences", { theme: "dark" })
  const { threads, unfinished } = reader.view
  await box.killServer()
  expect((await box.open(OPEN)).url).toBe(review.url)
  expect(await reader.reload()).toMatchObject({ threads, unfinished })
  expect(threads.map(({ place }) => place.startLine)).toEqual([1, 3, 5])
  expect(await (await fetch(review.url)).text()).toContain('"preferences":{"theme":"dark"}')
  expect(statSync(join(box.dataDir, "reviews")).mode & 0o777).toBe(0o700)
})

test("a waiting gate restarts a killed server, and passes only on the click", async () => {
  const box = await restartable()
  const review = await box.open(["annotate", "plan.md", ...STRICT])
  const reader = await person(review)
  for (let kills = 0; kills < 3; kills++) {
    await box.killServer()
    await expect.poll(box.hasServer).toBe(true)
  }
  expect(review.child.exitCode).toBeNull()
  await reader.approve()
  expect(await review.done).toMatchObject({ exit: 0, stdout: '{"decision":"approved"}\n' })
})

test("with a frozen server a timeout holds, `stop` ends it, and the review is whole", async () => {
  const box = await restartable()
  const review = await box.open(OPEN)
  const reader = await person(review)
  await reader.comment("Before the frost")
  process.kill(box.server().pid, "SIGSTOP")
  const waited = box.run(["wait", review.id, "--timeout", "0.1"])
  expectFailure(await waited, 3, "The server does not answer", "plannotator stop")
  expect(await box.run(["stop"])).toMatchObject({ exit: 0, stderr: expect.stringContaining("Stopped") })
  await expect.poll(box.hasServer).toBe(false)
  await box.open(OPEN)
  expect((await reader.reload()).threads).toMatchObject([{ body: "Before the frost" }])
})

test("eight commands at once share one server, and each gets its own verdict", async () => {
  const names = [..."abcdefgh"].map((letter) => `${letter}.md`)
  const box = sandbox(Object.fromEntries(names.map((name) => [name, "Text\n"])))
  const reviews = await Promise.all(names.map((name) => box.open(["annotate", name])))
  expect(new Set(reviews.map(({ port }) => port))).toEqual(new Set([box.server().port]))
  for (const [index, review] of reviews.entries()) {
    const reader = await person(review)
    await reader.comment(`For ${names[index]}`)
    await reader.send()
    expect((await review.done).stdout.match(/For .*/g)).toEqual([`For ${names[index]}`])
  }
  expect(readdirSync(join(box.dataDir, "server")).filter((name) => name.endsWith(".sock"))).toHaveLength(1)
})

test("with no room to write, nothing is confirmed and nothing is lost", async () => {
  const box = await restartable({ ...PLAN, "big.md": "x".repeat(100_000) })
  const review = await box.open(["annotate", "plan.md", ...STRICT])
  const reader = await person(review)
  await reader.comment("Before")
  // A limit on file size stops a write halfway, as a full disk does, and needs no mount.
  const limit = (bytes) => execFileSync("prlimit", [`--pid=${box.server().pid}`, `--fsize=${bytes}:`])
  limit(statSync(logOf(box, review)).size + 20)
  await expect(reader.comment("During")).rejects.toMatchObject({ tag: "WriteFailed" })
  await expect(reader.approve()).rejects.toMatchObject({ tag: "WriteFailed" })
  expectFailure(await box.run(["annotate", "big.md", ...STRICT]), 2, "Cannot write to")
  expect(review.child.exitCode).toBeNull()
  limit("unlimited")
  await reader.comment("After")
  await box.killServer()
  await expect.poll(box.hasServer).toBe(true)
  await reader.send()
  expect((await review.done).stdout.match(/Before|During|After/g)).toEqual(["Before", "After"])
})

test("a locked data directory is one error, and works once unlocked", async () => {
  const box = sandbox(PLAN)
  mkdirSync(box.dataDir)
  const user = unprivileged(box)
  for (const mode of [0o500, 0]) {
    chmodSync(box.dataDir, mode)
    const result = await box.run(["annotate", "plan.md", ...STRICT], user)
    expectFailure(result, 2, box.dataDir, "permission denied")
    expect(result.stderr).not.toContain("remove that file")
  }
  chmodSync(box.dataDir, 0o700)
  const review = await box.open(OPEN, user)
  const reader = await person(review)
  chmodSync(logOf(box, review), 0o400)
  await expect(reader.comment("Refused")).rejects.toThrow("permission denied")
  chmodSync(logOf(box, review), 0o600)
  await reader.comment("Saved")
  expect(reader.view.threads).toMatchObject([{ n: 1, body: "Saved" }])
})

test("deleting the data directory ends the server and fails the gate", async () => {
  const box = sandbox(PLAN)
  const review = await box.open(["annotate", "plan.md", ...STRICT])
  rmSync(join(box.dataDir, "reviews"), { recursive: true })
  rmSync(box.dataDir, { recursive: true })
  expectFailure(await review.done, 2, "No such review")
})

test("a torn record is dropped, and damaged or newer logs are refused untouched and block no other", async () => {
  const box = await restartable({ ...PLAN, "damaged.md": "D\n", "newer.md": "N\n" })
  const opened = []
  for (const name of ["plan.md", "damaged.md", "newer.md"]) opened.push(await box.open(["annotate", name, "--no-wait"]))
  const [torn, damaged, newer] = opened
  const reader = await person(torn)
  await reader.comment("Whole")
  await box.killServer()
  appendFileSync(logOf(box, torn), '{"at":1,"events":[{"type":"sa')
  appendFileSync(logOf(box, damaged), "not a record\n")
  writeFileSync(logOf(box, newer), readFileSync(logOf(box, newer), "utf8").replace(/"format":\d+/, '"format":99'))
  const refusedLogs = () => [damaged, newer].map((review) => readFileSync(logOf(box, review), "utf8"))
  const before = refusedLogs()

  const listing = await box.run(["sessions", "--clean"])
  expect(listing.stdout).toContain(torn.id)
  expect(listing.stderr).toContain(`${damaged.id} is damaged at line 3`)
  expectFailure(await box.run(["wait", damaged.id]), 1, "damaged")
  expectFailure(await box.run(["annotate", "newer.md", ...STRICT]), 2, "newer Plannotator")
  const again = await box.run(["annotate", "damaged.md", "--no-wait"])
  expect(again).toMatchObject({ exit: 0, stderr: expect.stringContaining("damaged at line 3") })
  expect(refusedLogs()).toEqual(before)

  await reader.comment("Later")
  await reader.send()
  await box.killServer()
  expect((await box.run(["wait", torn.id])).stdout).toMatch(/Whole.*Later/s)
})

test("the server holds none of its first caller's secrets", async () => {
  const box = sandbox(PLAN, { env: { GIT_DIR: "/elsewhere", JINA_API_KEY: "made-up" } })
  await box.run(OPEN)
  expect(readFileSync(`/proc/${box.server().pid}/environ`, "utf8")).not.toMatch(/GIT_DIR|made-up/)
})

test("a server that was loaded ahead for a command that fails stores nothing and ends with it", async () => {
  const box = sandbox(PLAN)
  expectFailure(await box.run(["annotate", "plan.md", "--gat"]), 1, "--gat")
  const isOurs = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${box.home}\0`)
    } catch {
      return false
    }
  }
  await expect.poll(() => readdirSync("/proc").filter(isOurs)).toEqual([])
  expect(readdirSync(box.parent).sort()).toEqual(["home", "root"])
})
