import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { version } from "../../../package.json"
import { expectFailure, PLAN, STRICT, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

const newBox = sharingOneServer(afterAll)

test("help and the version go to stdout and create nothing", async () => {
  const box = sandbox()
  expect(await box.run(["--version"])).toEqual({ exit: 0, stdout: `plannotator ${version}\n`, stderr: "" })
  expect(await box.run(["--help"])).toMatchObject({ exit: 0, stdout: expect.stringContaining("wait <id>"), stderr: "" })
  const { exit, stdout } = await box.run(["annotate", "plan.md", "-h"])
  expect(exit).toBe(0)
  expect(stdout).toMatch(/^Usage: plannotator annotate.*--result-file <path> +Strict gate.*Examples:/s)
  expect(existsSync(box.dataDir)).toBe(false)
})

test.each([
  [["anotate"], 1, "Unknown command: anotate\nDid you mean `plannotator annotate`?"],
  [["annotate"], 1, "Usage: plannotator annotate"],
  [["annotate", "plan.md", "--version"], 1, "Unknown flag --version"],
  [["annotate", "plan.md", "--no-wait", "--hook"], 1, "mutually exclusive"],
  [["annotate", "plan.md", "--app", "--static"], 1, "--app and --static are mutually exclusive"],
  [["wait", "pn-000000", "--timeout", "soon"], 1, "Invalid value for --timeout"],
  [["comment", "pn-000000", "Why?", "--line", "0"], 1, 'Invalid value for --line: "0". Expected a number from 1.'],
  [["stop", "now"], 1, "Usage: plannotator stop"],
  [["close", "../server"], 1, "No such review"],
  [["annotate", "plan.md", ...STRICT, "--help"], 2, "Usage: plannotator annotate"],
  [["annotate", "plan.md", ...STRICT, "--no-wait"], 2, "cannot be used with --no-wait"],
  [["annotate", "plan.md", "please", ...STRICT], 2, "takes one target"],
  [["sessions", "--require-approval"], 2, "are only valid with annotate"],
  ...["--help", "-h", "--version", "--wizard", "--completions", "--log-level=none", "--", "-abc", "%zz"].map((word) => [
    ["annotate", ...STRICT, "--", word],
    2,
    `File not found: ${word}`
  ])
])("%j exits %i and starts no server", async (args, exit, message) => {
  const box = sandbox(PLAN)
  expectFailure(await box.run(args), exit, message)
  expect(existsSync(box.dataDir)).toBe(false)
})

test.each(["-h", "-abc", "a=b 100%"])("a flag's value %j arrives as it is", async (title) => {
  const review = await newBox().open(["annotate", "plan.md", `--title=${title}`, ...STRICT])
  expect((await person(review)).view.subject.title).toBe(title)
})

test("data-dir follows the variable, then ~/.plannotator, then XDG, and creates nothing", async () => {
  const box = sandbox()
  const dataDir = async (env) => (await box.run(["data-dir"], { env: { PLANNOTATOR_DATA_DIR: "", ...env } })).stdout
  const xdg = { XDG_DATA_HOME: join(box.home, "share") }
  expect(await dataDir({ PLANNOTATOR_DATA_DIR: "~/kept" })).toBe(`${box.home}/kept\n`)
  for (const relative of ["relative", "c:/x"])
    expect(await dataDir({ XDG_DATA_HOME: relative })).toBe(`${box.home}/.plannotator\n`)
  expect(await dataDir(xdg)).toBe(`${box.home}/share/plannotator\n`)
  expect(readdirSync(box.home)).toEqual([])
  mkdirSync(join(box.home, ".plannotator"))
  expect(await dataDir(xdg)).toBe(`${box.home}/.plannotator\n`)
})

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143]
] as const)("%s exits %i and leaves the review open", async (signal, exit) => {
  const review = await newBox().open(["annotate", "plan.md", ...STRICT])
  review.child.kill(signal)
  expectFailure(await review.done, exit)
  expect((await person(review)).view.outcome).toBeUndefined()
})

test("--no-wait prints the link, and the ready file gains one line", async () => {
  const box = newBox({ ...PLAN, ready: "earlier\n" })
  const env = { PLANNOTATOR_READY_FILE: "ready" }
  const { exit, stdout, stderr } = await box.run(["annotate", "plan.md", "--no-wait", "--json"], { env })
  const { id, url } = JSON.parse(stdout)
  const target = join(box.root, "plan.md")
  expect({ exit, stdout }).toEqual({ exit: 0, stdout: `${JSON.stringify({ id, url, target })}\n` })
  expect(id).toMatch(/^pn-[0-9a-f]{6}$/)
  expect(stderr.split("\n")).toContain(`  Plannotator session ready: ${url}`)
  expect(readFileSync(join(box.root, "ready"), "utf8")).toBe(
    `earlier\n${JSON.stringify({ url, port: box.server().port, isRemote: false, id, target })}\n`
  )
  expect((await box.run(["annotate", "plan.md", "--no-wait"])).stdout).toBe(`${id} ${url}\n`)
})

test("the result file holds stdout's bytes with mode 0600", async () => {
  const box = newBox()
  const review = await box.open(["annotate", "plan.md", ...STRICT, "--result-file", "verdict.json"])
  const reader = await person(review)
  await reader.comment("keep the old flag")
  await reader.approve()
  const { exit, stdout } = await review.done
  expect(exit).toBe(0)
  expect(JSON.parse(stdout)).toEqual({ decision: "approved", feedback: expect.stringContaining("keep the old flag") })
  expect(readFileSync(join(box.root, "verdict.json"), "utf8")).toBe(stdout)
  expect(statSync(join(box.root, "verdict.json")).mode & 0o777).toBe(0o600)
  expect(readdirSync(box.root)).toEqual(["plan.md", "verdict.json"])
})

test("a result file made during the review is kept, and the gate exits 2", async () => {
  const box = newBox()
  const review = await box.open(["annotate", "plan.md", ...STRICT, "--result-file", "verdict.json"])
  const taken = box.write("verdict.json", "mine")
  await (await person(review)).approve()
  expect(await review.done).toMatchObject({ exit: 2, stdout: '{"decision":"approved"}\n' })
  expect(readFileSync(taken, "utf8")).toBe("mine")
})

test("Done with nothing written says so", async () => {
  const review = await newBox().open(["annotate", "plan.md", "--json"])
  await (await person(review)).send()
  expect(JSON.parse((await review.done).stdout)).toEqual({
    decision: "annotated",
    feedback: "User reviewed the document and has no feedback.",
    nothingToSend: true,
    id: review.id,
    target: review.target,
    annotationCount: 0
  })
})

test("bash completes commands, flags and choices, and offers no flag that would be refused", async () => {
  const box = sandbox()
  const scripts = await Promise.all(
    ["bash", "fish", "zsh"].map(async (shell) => (await box.run(["completions", shell])).stdout)
  )
  for (const script of scripts) expect(script).toMatch(/^(?!.*(wizard|log-level)).*require-approval/s)
  const offered = (...words: Array<string>) => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is bash's own syntax
    const ask = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _plannotator_bash_completions "$1"; echo "${COMPREPLY[*]}"'
    return execFileSync("bash", ["-c", `${scripts[0]}\n${ask}`, "bash", "plannotator", ...words], {
      encoding: "utf8"
    }).trim()
  }
  expect(offered("se")).toBe("serve sessions setup")
  expect(offered("annotate-last", "--st")).toBe("--stdin")
  expect(offered("review", "--diff-type", "un")).toBe("uncommitted unstaged")
})
