import * as Either from "effect/Either"
import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { jsonSettings } from "../../../src/domain/agents/setup/jsonSettings.ts"
import { holds, type SettingsFormat, valueAt } from "../../../src/domain/agents/setup/SettingsFormat.ts"
import { tomlSettings } from "../../../src/domain/agents/setup/tomlSettings.ts"
import { RUNS_PLANNOTATOR } from "../../../src/domain/agents/setup/Wiring.ts"

const HOOK = { path: ["hooks", "Stop"], as: "item", value: { hooks: [{ command: "plannotator" }] } } as const
const PLUGIN = { path: ["plugin"], as: "item", value: "./plannotator" } as const
const SWITCH = { path: ["features", "hooks"], as: "value", value: true } as const

const read = (text: string, format = jsonSettings) => Either.getOrThrow(format.read(text))
const add = (text: string, addition, format = jsonSettings) => Either.getOrThrow(format.add(text, addition))

/** Adds each in turn, lets the person edit, and removes them last first. */
const roundTrip = (format: SettingsFormat, original: string, additions, edit = (text: string) => text) => {
  let text = original
  const undos = additions.map((addition) => {
    const added = add(text, addition, format)
    text = added.text
    expect(holds(read(text, format), addition)).toBe(true)
    return added.undo
  })
  const removed = additions.reduceRight((rest, addition, n) => format.remove(rest, addition, undos[n]), edit(text))
  return { wired: text, removed }
}

describe("JSON", () => {
  const gap = fc
    .array(fc.constantFrom(" ", "\t", "\n", "\n    ", "// a, ] note\n", '/* "b", } */'), { maxLength: 3 })
    .map((parts) => parts.join(""))
  const listOf = (open: string, close: string, members: fc.Arbitrary<Array<string>>) =>
    fc.tuple(members, fc.array(gap, { minLength: 12, maxLength: 12 }), fc.boolean()).map(([all, gaps, hasComma]) => {
      const body = all.map((member, n) => gaps[2 * n] + member + gaps[2 * n + 1]).join(",")
      return open + body + (hasComma && all.length > 0 ? "," : "") + gaps[11] + close
    })
  const objectOf = (fields: Record<string, fc.Arbitrary<string>>) =>
    listOf(
      "{",
      "}",
      fc
        .tuple(fc.shuffledSubarray(Object.keys(fields)), fc.record(fields), gap)
        .map(([keys, values, space]) => keys.map((key) => `"${key}":${space}${values[key]}`))
    )
  const scalar = fc.constantFrom("1.0", "null", '"http://é/*😀"', '{"command": "lint"}', "[ ]")
  const list = listOf("[", "]", fc.array(scalar, { maxLength: 3 }))
  const root = objectOf({
    model: scalar,
    plugin: list,
    hooks: objectOf({ Stop: list, Start: list }),
    features: objectOf({ other: scalar })
  })
  const file = fc
    .tuple(fc.constantFrom("", "\uFEFF"), gap, fc.option(root, { nil: "" }), gap, fc.constantFrom("\n", "\r\n", "\r"))
    .map(([mark, before, body, after, eol]) => (mark + before + body + after).replaceAll("\n", eol))
  const additions = fc.shuffledSubarray([HOOK, PLUGIN, SWITCH, { ...HOOK, path: ["hooks", "Plan"] }], { minLength: 1 })
  const SETTINGS = { seed: 8, numRuns: 600 }

  test("adding keeps every setting and the line ends, and removing restores every byte", () => {
    fc.assert(
      fc.property(file, additions, (original, all) => {
        const { wired, removed } = roundTrip(jsonSettings, original, all)
        expect(removed).toBe(original)
        if (original.includes("\r")) expect(wired).not.toMatch(/(?<!\r)\n/)
        for (const path of [["model"], ["hooks", "Start"], ["features", "other"]]) {
          expect(valueAt(read(wired), path)).toEqual(valueAt(read(original), path))
        }
      }),
      SETTINGS
    )
  })

  test("an item that the person adds in between stays, with every comment", () => {
    const comments = (text: string) => text.match(/a, ] note|"b", }/g)
    fc.assert(
      fc.property(file, additions, fc.constantFrom(HOOK, PLUGIN), (original, all, place) => {
        const edit = (text: string) => add(text, { ...place, value: "mine" }).text
        const { removed } = roundTrip(jsonSettings, original, all, edit)
        expect(read(removed)).toEqual(read(edit(original)))
        expect(comments(removed)).toEqual(comments(original))
      }),
      SETTINGS
    )
  })

  test.each([
    ['{\r\n\t"a": 1 // why\r\n}', '{\r\n\t"a": 1, // why\r\n\t"plugin": [\r\n\t\t"./plannotator"\r\n\t]\r\n}'],
    ['{"plugin": ["x"]}', '{"plugin": ["x", "./plannotator"]}'],
    ['{"plugin": [\n  "x",\n]}', '{"plugin": [\n  "x",\n  "./plannotator",\n]}'],
    ['{"plugin": ["x"], "plugin": ["y"]}', '{"plugin": ["x"], "plugin": ["y", "./plannotator"]}'],
    ["", '{\n  "plugin": [\n    "./plannotator"\n  ]\n}\n']
  ])("follows the layout of %j", (before, after) => expect(add(before, PLUGIN).text).toBe(after))

  test("a line comment does not swallow what the person put after our item", () => {
    const edit = (text: string) => text.replace('"./plannotator"', '"./plannotator", "z"')
    expect(read(roundTrip(jsonSettings, '{"plugin": [\n"x" // c\n]}', [PLUGIN], edit).removed)).toEqual({
      plugin: ["x", "z"]
    })
  })

  test("names what it cannot use", () => {
    expect(jsonSettings.read('{\n  "a": 1\n  "b": 2\n}')).toEqual(Either.left("comma expected at line 3, column 3"))
    expect(jsonSettings.read("[]")).toEqual(Either.left("it is not a JSON object"))
    expect(jsonSettings.add('{"plugin": "x"}', PLUGIN)).toEqual(Either.left("plugin is not a list"))
    expect(jsonSettings.add('{"features": {"hooks": false}}', SWITCH)).toEqual(
      Either.left("features.hooks has to be true")
    )
  })
})

describe("TOML", () => {
  test.each([
    "",
    'model = "x" # no line end',
    "\uFEFF# mine\r\n[features] # on trial\r\nother = 1\r\n\r\n[z]\r\n",
    '[[hooks.Stop]]\nmatcher = "x"\n'
  ])("adding and removing restores %j", (original) => {
    expect(roundTrip(tomlSettings, original, [SWITCH, HOOK]).removed).toBe(original)
  })

  test("a key that the person puts under our header keeps the header", () => {
    const { removed } = roundTrip(tomlSettings, "a = 1\n", [SWITCH], (text) => `${text}mine = 2\n`)
    expect(removed).toBe("a = 1\n\n[features]\nmine = 2\n")
  })

  test("names what it cannot use", () => {
    expect(Either.merge(tomlSettings.read("a = 1\nb =\n"))).toContain("at line 2")
    expect(tomlSettings.add("[features]\nhooks = false\n", SWITCH)).toEqual(
      Either.left("features.hooks has to be true")
    )
  })
})

test.each([
  ["plannotator", true],
  ["/home/a/.local/bin/plannotator copilot-plan", true],
  ['"C:\\Program Files\\plannotator.exe"', true],
  ["PLANNOTATOR_PORT=1 plannotator", true],
  ["~/plannotator/lint.sh", false],
  ["notify-plannotator", false]
])("the hook %s runs Plannotator: %s", (command, expected) => {
  expect(RUNS_PLANNOTATOR.test(JSON.stringify([{ command }]))).toBe(expected)
})
