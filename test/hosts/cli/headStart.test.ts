import { spawn } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { expectFailure, PLAN } from "../../support/commands.ts"
import { processesIn, sandbox } from "../../support/sandbox.ts"

const serversIn = ({ home }) => processesIn(home).filter(({ command }) => command.includes("server.cjs"))

test.each([[["annotate", "plan.md", "--gaet"]], [["review"]]])(
  "a server that loads beside a failing %j leaves no process and no file",
  async (args) => {
    const box = sandbox(PLAN)
    expectFailure(await box.run(args), 1)
    await expect.poll(() => serversIn(box)).toEqual([])
    expect(existsSync(box.dataDir)).toBe(false)
  }
)

test("a wrong guess costs no server, and leaves no second one", async () => {
  const box = sandbox(PLAN)
  await box.open(["annotate", "plan.md"]).then(({ child }) => child.kill("SIGKILL"))
  expect(serversIn(box).map(({ pid }) => pid)).toEqual([box.server().pid])

  // The record names a live process that is no server, as it may after a reboot.
  await box.killServer()
  const record = join(box.dataDir, "server", "server.json")
  const naming = (pid: number) =>
    box.write(record, JSON.stringify({ ...JSON.parse(readFileSync(record, "utf8")), pid }))
  const dead = box.server().pid
  const bystander = spawn("sleep", ["600"])
  onTestFinished(() => void bystander.kill())
  naming(bystander.pid)
  await box.run(["annotate", "plan.md", "--no-wait"])
  const { pid } = box.server()
  expect(serversIn(box).map(({ pid }) => pid)).toEqual([pid])

  // It names no process though the server runs, as it does when seen from a container.
  naming(dead)
  await box.open(["annotate", "plan.md"])
  await expect.poll(() => serversIn(box).map(({ pid }) => pid)).toEqual([pid])
  naming(pid)
})
