import { cpSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { expectWorkingInstall, filesIn, REPOSITORY, run } from "./support/installed.ts"
import { sandbox } from "./support/sandbox.ts"

/** These act as they load, so they are loaded by being used. */
const PROGRAMS = /^((plannotator|server)(\.bundle)?|(worker|tether)\.lazy)\.cjs$/

test("the tarball installs offline into an empty prefix, works, and leaves nothing behind", async () => {
  const box = sandbox({ "page.html": "<h1>Tides</h1>" })
  const [source, prefix] = [join(box.parent, "source"), join(box.parent, "my prefix")]
  const manifest = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"))
  for (const name of ["package.json", "LICENSE", ...manifest.files])
    cpSync(join(REPOSITORY, name), join(source, name), { recursive: true })
  // The build under test is packed as it is. test/agents/install.test.ts builds from nothing.
  box.write("../source/scripts/prepare.mjs", "")
  const env = { HOME: box.home, npm_config_cache: join(box.parent, "cache"), npm_config_prefix: prefix }
  const npm = (...args) => run("npm", [...args, "--offline", "--no-update-notifier"], box.root, env)

  const tarball = (await npm("pack", source)).stdout.trim().split("\n").at(-1)
  await npm("install", "--global", `./${tarball}`)
  const dist = await expectWorkingInstall(box, prefix)

  const modules = filesIn(dist).filter(
    (file) => /\.[cm]?js$/.test(file) && !file.startsWith(join(dist, "page/")) && !PROGRAMS.test(basename(file))
  )
  expect(modules).toEqual(expect.arrayContaining([join(dist, "opencode/index.js"), join(dist, "qrCode.lazy.cjs")]))
  // The one import that is not bundled: Pi gives its extensions its own module.
  box.write("../node_modules/@earendil-works/pi-coding-agent/index.js", "exports.convertToLlm = () => []")
  const load = "for (const url of process.argv.slice(1)) await import(url)"
  const urls = modules.map((file) => pathToFileURL(file).href)
  await run(process.execPath, ["--input-type=module", "--eval", load, ...urls], box.root, { HOME: box.home })
  expect((await box.run(["annotate", "page.html", "--markdown", "--no-wait"], { dist })).exit).toBe(0)
  await expect(run(process.execPath, [join(dist, "tether.lazy.cjs"), "true"], box.root, {})).resolves.toBeDefined()

  await box.run(["stop"], { dist })
  await npm("uninstall", "--global", "plannotator")
  expect([...filesIn(prefix), ...filesIn(box.home)]).toEqual([])
}, 120_000)
