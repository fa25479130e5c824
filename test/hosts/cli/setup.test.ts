import { chmodSync, existsSync, linkSync, readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { WIRINGS } from "../../../src/domain/agents/setup/wirings.ts"
import { expectFailure } from "../../support/commands.ts"
import { newHome, snapshot } from "../../support/home.ts"
import { DIST } from "../../support/sandbox.ts"
import { unprivileged } from "../../support/unprivileged.ts"

const OPENCODE = ".config/opencode/opencode.json"
const hook = (command: string) => JSON.stringify({ hooks: { PermissionRequest: [{ hooks: [{ command }] }] } })

test("every host is set up once, reported by doctor, and removed without a trace", async () => {
  const box = newHome()
  const all = `setup ${WIRINGS.map(({ name }) => name).join(" ")}`
  // The last host makes a folder that an earlier one then shares.
  await box.plannotator("setup amp")
  expect((await box.plannotator(all)).exit).toBe(0)
  const wired = snapshot(box.home)
  expect((await box.plannotator(all)).stdout.match(/Already set up/g)).toHaveLength(WIRINGS.length)
  const doctor = await box.plannotator("doctor")
  expect(doctor.exit).toBe(0)
  for (const { title } of WIRINGS) expect(doctor.stdout).toMatch(new RegExp(`✓ ${title} +Set up in ~`))
  expect(snapshot(box.home)).toEqual(wired)
  expect((await box.plannotator("setup --remove")).exit).toBe(0)
  expect(snapshot(box.home)).toEqual({})
  expect(existsSync(box.dataDir)).toBe(false)
})

test("it finds agents by program or folder, and writes nothing where there is none", async () => {
  const box = newHome()
  expectFailure(await box.plannotator("setup"), 1, "Found no agent")
  expectFailure(await box.plannotator("setup pi cluade"), 1, '"cluade"', "claude, ")
  expect(snapshot(box.home)).toEqual({})
  chmodSync(box.write(join(box.bin, "pi"), ""), 0o755)
  box.write("~/.claude/CLAUDE.md", "")
  expect((await box.plannotator("setup")).stdout.match(/^\w.*/gm)).toEqual(["Claude Code", "Pi"])
})

test("a dry run shows the edit, and another host's hooks stay as they are", async () => {
  const box = newHome({ "~/.claude/settings.json": hook("lint"), [`~/${OPENCODE}`]: "{}" })
  const [before, claude] = [snapshot(box.home), snapshot(join(box.home, ".claude"))]
  const { stdout } = await box.plannotator("setup opencode --dry-run")
  expect(stdout).toContain(`~ ~/${OPENCODE}\n      plugin: add "./plannotator"`)
  expect(snapshot(box.home)).toEqual(before)
  await box.plannotator("setup OpenCode2")
  expect(JSON.parse(box.text(OPENCODE))).toEqual({ plugin: ["./plannotator"] })
  expect(snapshot(join(box.home, ".claude"))).toEqual(claude)
})

test("a linked, private file with a byte order mark, tabs and CRLF comes back byte for byte", async () => {
  const box = newHome({
    "~/dotfiles/oc.json": '\uFEFF{\r\n\t// mine\r\n\t"plugin": [ ],\r\n}',
    [`~/${OPENCODE}`]: { symlink: "../../dotfiles/oc.json" },
    [`~/${OPENCODE}c`]: '{"model": "m"}'
  })
  chmodSync(join(box.home, "dotfiles/oc.json"), 0o600)
  linkSync(join(box.home, "dotfiles/oc.json"), join(box.home, "twin"))
  const before = snapshot(box.home)
  await box.plannotator("setup")
  expect(box.text("twin")).toBe('\uFEFF{\r\n\t// mine\r\n\t"plugin": [\r\n\t\t"./plannotator"\r\n\t],\r\n}')
  await box.plannotator("setup --remove")
  expect(snapshot(box.home)).toEqual(before)
})

test("edits made between setup and remove survive", async () => {
  const box = newHome()
  await box.plannotator("setup opencode")
  box.write(`~/${OPENCODE}`, box.text(OPENCODE).replace("{", '{\n  "model": "m",'))
  box.write("~/.config/opencode/plannotator/tui.js", "// mine\n")
  expect((await box.plannotator("setup --remove")).stdout).toContain("Kept ~/.config/opencode/plannotator/tui.js")
  expect(box.text(OPENCODE)).toBe('{\n  "model": "m"\n}\n')
  expect(Object.keys(snapshot(join(box.home, ".config/opencode/plannotator")))).toEqual(["tui.js"])
})

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "comma expected at line 3, column 3"],
  ['{"plugin": "x"}', "plugin is not a list"],
  [Buffer.from("\uFEFF{}", "utf16le"), "Not UTF-8"],
  [{ symlink: "gone" }, "a link to a file that does not exist"]
])("settings that cannot be used are left alone, and other hosts go on (%#)", async (content, cause) => {
  const box = newHome({ [`~/${OPENCODE}`]: content })
  const before = snapshot(join(box.home, ".config"))
  const { exit, stdout } = await box.plannotator("setup opencode pi")
  expect([exit, stdout]).toEqual([1, expect.stringContaining(cause)])
  expect(snapshot(join(box.home, ".config"))).toEqual(before)
  expect(existsSync(join(box.home, ".pi/agent/extensions/plannotator/package.json"))).toBe(true)
})

test("a file that cannot be written leaves no half of a setup", async () => {
  const box = newHome({ [`~/${OPENCODE}`]: "{}" })
  chmodSync(join(box.home, OPENCODE), 0o444)
  const before = snapshot(box.home)
  const { exit, stdout } = await box.plannotator("setup", unprivileged(box))
  expect([exit, stdout]).toEqual([1, expect.stringContaining("permission denied")])
  expect(snapshot(box.home)).toEqual(before)
})

test.each([
  ["claude", "~/.claude/settings.json", '{"enabledPlugins": {"plannotator@plannotator": true}}'],
  ["claude", "~/.claude/settings.json", '{"enabledPlugins": {"plannotator@plannotator": false}}'],
  ["claude", ".claude/settings.local.json", hook("~/.local/bin/plannotator")],
  ["opencode", `~/${OPENCODE}`, '{"plugin": [["@plannotator/opencode@latest", {}]]}'],
  ["pi", "~/.pi/agent/settings.json", '{"packages": ["npm:@plannotator/pi-extension"]}']
])("%s is not wired beside the original in %s", async (host, file, settings) => {
  const box = newHome({ [file]: settings })
  const before = snapshot(box.home)
  const { exit, stdout } = await box.plannotator(`setup ${host}`)
  expect([exit, stdout]).toEqual([1, expect.stringMatching(/Another Plannotator.*\n +→ /)])
  expect(snapshot(box.home)).toEqual(before)
})

test("each host's own variables choose its folder", async () => {
  const box = newHome()
  const env = { CLAUDE_CONFIG_DIR: join(box.root, "c c"), XDG_CONFIG_HOME: box.root, PI_CODING_AGENT_DIR: "~/p" }
  await box.plannotator("setup claude opencode pi", { env })
  await box.plannotator("setup opencode", { env: { ...env, OPENCODE_CONFIG_DIR: join(box.root, "o") } })
  expect(
    Object.keys(snapshot(box.parent))
      .filter((name) => name.endsWith("receipt.json"))
      .sort()
  ).toEqual(["home/p", "root/c c", "root/o", "root/opencode"].map((folder) => `${folder}/plannotator-receipt.json`))
})

test("after an upgrade doctor asks for setup, which leaves only this version's files", async () => {
  const box = newHome()
  const dist = box.olderBuild()
  await box.plannotator("setup pi", { dist })
  rmSync(dist, { recursive: true })
  expect((await box.plannotator("doctor")).stdout).toMatch(/another version.*\n.*`plannotator setup pi`/)
  await box.plannotator("setup")
  expect(readdirSync(join(box.home, ".pi/agent/extensions/plannotator"))).toEqual([
    "bin",
    ...readdirSync(join(DIST, "pi"))
  ])
  await box.plannotator("setup --remove")
  expect(snapshot(box.home)).toEqual({})
})

test("an editor gets one MCP entry, which its person may change, and never a second", async () => {
  const [zed, cline] = [".config/zed/settings.json", ".cline/data/settings/cline_mcp_settings.json"]
  const byHand = JSON.stringify({ mcpServers: { review: { command: "/opt/plannotator", args: ["mcp"] } } })
  const box = newHome({
    [`~/${zed}`]: '// Mine\n{ "vim_mode": true, }\n',
    [`~/${cline}`]: "{}",
    "~/.cursor/mcp.json": byHand
  })
  const before = snapshot(box.home)
  const { exit, stdout } = await box.plannotator("setup")
  expect([exit, stdout]).toEqual([1, expect.stringContaining("Another Plannotator is wired in ~/.cursor/mcp.json")])
  expect(box.text(zed)).toContain(
    `"context_servers": {"plannotator":{"command":"${box.home}/.config/zed/plannotator/bin/plannotator","args":["mcp"]}}`
  )

  const changed = box.text(cline).replace('"command"', '"autoApprove": ["plannotator"], "command"')
  box.write(`~/${cline}`, changed)
  expect((await box.plannotator("setup cline")).stdout).toContain("Already set up")
  expect((await box.plannotator("setup --remove")).stdout).toContain("Kept mcpServers.plannotator in ~/.cline")
  expect(box.text(cline)).toBe(changed)
  expect({ ...snapshot(box.home), [cline]: before[cline] }).toEqual(before)
})

test("an unknown host is told how to use MCP or the shell", async () => {
  const box = newHome({ "~/.claude/CLAUDE.md": "" })
  const before = snapshot(box.home)
  const { stdout } = await box.plannotator("setup windsurf")
  expect(JSON.parse(/^\{.*^\}/ms.exec(stdout)[0]).mcpServers.plannotator.args).toEqual(["mcp"])
  expect([stdout, snapshot(box.home)]).toEqual([expect.stringContaining("from any shell"), before])
})
