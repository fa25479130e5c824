import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { expectFailure, PLAN, STRICT, sharingOneServer } from "../../support/commands.ts"
import { ask, ownPort, site, WEB_SOCKET } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"
import { unprivileged } from "../../support/unprivileged.ts"

const newBox = sharingOneServer(afterAll)
const OPEN = ["annotate", "plan.md", "--no-wait"]

test("config prompts wrap the feedback, and markdownExtensions add a type", async () => {
  const config = {
    other: 1,
    markdownExtensions: ["RST"],
    prompts: { annotate: { fileFeedback: "Fix:\n{{feedback}}\nEnd." } }
  }
  const box = sandbox({ "a.rst": "Text\n", "../data/config.json": `\uFEFF${JSON.stringify(config)}\r\n` })
  const review = await box.open(["annotate", "a.rst"])
  const reader = await person(review)
  await reader.comment("It costs $& and {{feedback}}")
  await reader.send()
  expect((await review.done).stdout).toMatch(
    /^Fix:\n# File Feedback\n.*It costs \$& and \{\{feedback\}\}\n.*\nEnd\.\n$/s
  )
})

test.each([
  ["cut short", '{"jina": ', "Cannot use the settings"],
  ["of the wrong shape", '{"markdownExtensions": ".rst"}', "markdownExtensions"],
  ["with a prompt that is no text", '{"prompts": {"annotate": {"approved": ["Go."]}}}', "prompts.annotate.approved"],
  ["in Windows-1252", Buffer.from('{"prompts": {"annotate": {"approved": "Apprové"}}}', "latin1"), "UTF-8"]
])("a config %s is named and left as it is", async (_, content, reason) => {
  const box = sandbox(PLAN)
  const file = box.write("../data/config.json", content)
  expectFailure(await box.run(["annotate", "plan.md", "--no-wait"]), 1, file, reason)
  expect(readFileSync(file)).toEqual(Buffer.from(content))
})

test("a port that is taken or invalid is one error, and a range moves on", async () => {
  const box = sandbox(PLAN)
  const other = await site()
  onTestFinished(other.close)
  const onPort = (port, args = OPEN) => box.run(args, { env: { PLANNOTATOR_PORT: port } })
  expectFailure(await onPort(`${other.port}`, ["annotate", "plan.md", ...STRICT]), 2, `Port ${other.port} is in use`)
  expectFailure(await onPort("70000"), 1, "PLANNOTATOR_PORT")
  expect((await onPort(`${other.port}-${Math.min(65535, other.port + 20)}`)).exit).toBe(0)
  expect(box.server().port).toBeGreaterThan(other.port)
  expect(other.requests).toEqual([])
})

test("a port or address that disagrees with the running server points to stop", async () => {
  const box = newBox()
  await box.run(OPEN)
  const { pid } = box.server()
  for (const env of [await ownPort(), { PLANNOTATOR_BIND: "127.0.0.2" }])
    expectFailure(await box.run(OPEN, { env }), 1, ...Object.keys(env), "plannotator stop")
  expect(box.server().pid).toBe(pid)
})

test("a newer build replaces an older server under a waiting command, and never the reverse", async () => {
  const box = sandbox(PLAN, { env: await ownPort() })
  const review = await box.open(["annotate", "plan.md", "--gate"])
  const first = box.server()
  const claimBuild = (build) =>
    writeFileSync(join(box.dataDir, "server/server.json"), JSON.stringify({ ...first, build }))
  claimBuild(first.build + 1)
  await box.run(["sessions"])
  expect(box.server().pid).toBe(first.pid)
  claimBuild(first.build - 1)
  expect((await box.run(["sessions"])).stdout).toContain(review.url)
  expect(box.server().pid).not.toBe(first.pid)
  await (await person(review)).approve()
  expect((await review.done).stdout).toBe("The user approved.\n")
})

/** A browser that notes each link, and then runs for as long as the sandbox lasts. */
const slowBrowser = (box) => {
  const program = box.write("my browser", '#!/bin/sh\necho "$1" >> "$0.log"\nwhile [ -e "$0" ]; do sleep 0.1; done\n')
  chmodSync(program, 0o755)
  return { program, links: () => (existsSync(`${program}.log`) ? readFileSync(`${program}.log`, "utf8") : "") }
}

test.each(["missing", "sleeping"])("a %s browser changes nothing else", async (kind) => {
  const box = newBox()
  const BROWSER = kind === "missing" ? join(box.root, "nothing") : slowBrowser(box).program
  const review = await box.open(["annotate", "plan.md", "--gate"], { env: { PLANNOTATOR_BROWSER: "", BROWSER } })
  await (await person(review)).approve()
  expect(await review.done).toEqual({
    exit: 0,
    stdout: "The user approved.\n",
    stderr: expect.stringContaining(review.url)
  })
})

test("an open tab is updated, and no second one opens", async () => {
  const box = newBox()
  const browser = slowBrowser(box)
  const { url } = await box.open(OPEN)
  const tab = await ask(`${url}live`, { headers: WEB_SOCKET })
  await box.run([...OPEN, "--browser", browser.program])
  tab.socket.destroy()
  const other = await box.open(["annotate", box.write("b.md", "B\n"), "--browser", browser.program])
  await expect.poll(browser.links).toBe(`${other.url}\n`)
})

test("over SSH the helper gets the link, forwarding is explained, and the server stays on loopback", async () => {
  const box = sandbox(PLAN)
  const browser = slowBrowser(box)
  const env = { SSH_TTY: "/dev/pts/9", PLANNOTATOR_BROWSER: "", BROWSER: browser.program }
  const review = await box.open(OPEN, { env })
  expect(review.isRemote).toBe(true)
  expect((await review.done).stderr).toContain(`ssh -L ${review.port}:127.0.0.1:${review.port}`)
  await expect.poll(browser.links).toBe(`${review.url}\n`)
  const listeners = readFileSync(`/proc/${box.server().pid}/net/tcp`, "utf8")
  const port = review.port.toString(16).toUpperCase().padStart(4, "0")
  expect(listeners).toContain(`0100007F:${port} 00000000:0000 0A`)
})

test("with no display the link comes with a hint", async () => {
  const { exit, stderr } = await newBox().run(OPEN, { env: { PLANNOTATOR_BROWSER: "" } })
  expect(exit).toBe(0)
  expect(stderr).toMatch(/session ready: http.*forward its port/s)
})

test("URL_HOST names the link and is accepted as Host, on a server that was already running", async () => {
  const box = newBox()
  await box.run(["sessions"])
  const { url, port } = await box.open(OPEN, { env: { PLANNOTATOR_URL_HOST: "box.test" } })
  expect(new URL(url).host).toBe(`box.test:${port}`)
  const local = url.replace("box.test", "127.0.0.1")
  expect((await ask(local, { headers: { host: `box.test:${port}` } })).status).toBe(200)
})

test("a file or folder that cannot be read is named with the cause", async () => {
  const box = sandbox({ ...PLAN, "shut/a.md": "A\n", "wide.md": Buffer.from("Tides", "utf16le") })
  const user = unprivileged(box)
  for (const name of ["plan.md", "shut"]) chmodSync(join(box.root, name), 0)
  onTestFinished(() => chmodSync(join(box.root, "shut"), 0o700))
  for (const name of ["plan.md", "shut/a.md", "shut/"])
    expectFailure(await box.run(["annotate", name], user), 1, `Cannot read ${box.root}/`, "permission denied")
  expectFailure(await box.run(["annotate", "wide.md", ...STRICT], user), 2, "Not UTF-8")
})

test("a data directory whose path is too long for a socket works", async () => {
  const box = sandbox(PLAN, { dataDir: `${"long name ".repeat(20)}/데이터` })
  const review = await box.open(["annotate", "plan.md", "--gate"])
  const { pid } = box.server()
  expect((await box.run(["sessions"])).stdout).toContain(review.id)
  expect(box.server().pid).toBe(pid)
  await box.run(["stop"])
  expectFailure(await review.done, 1, "plannotator stop")
})
