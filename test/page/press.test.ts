import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { type KeyEvent, readPress } from "../../src/page/ui/press.ts"

const TABLE: { codes: string; layouts: Record<string, Array<string>> } = JSON.parse(
  readFileSync(new URL("../fixtures/keyboardLayouts.json", import.meta.url), "utf8")
)
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"]

type Held = Partial<KeyEvent> & { readonly states?: ReadonlyArray<string> }

const event = (key: string, code: string, keyCode: number, { states = [], ...held }: Held = {}): KeyEvent => ({
  ...{ key, code, keyCode, ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...held },
  getModifierState: (name) => states.includes(name)
})

describe.each(Object.entries(TABLE.layouts))("the layout %s", (name, rows) => {
  const isMac = name.includes("mac")
  const levels = rows.map((row) => row.split(" "))
  const isLatin = levels[0].includes("g")
  const keys = TABLE.codes.split(" ").map((code, at) => {
    const [plain, shifted, third, fourth] = levels.map((level) => level[at])
    // A keyboard for another script also has the US letters printed on it.
    const letter = isLatin ? LETTERS.find((one) => one === plain) : /^Key(.)$/.exec(code)?.[1].toLowerCase()
    const keyCode = (letter?.toUpperCase() ?? /^Digit(.)$/.exec(code)?.[1])?.charCodeAt(0) ?? 186
    const press = (key: string, held?: Held) => readPress(event(key, code, keyCode, held), isMac)
    return { code, letter, plain, shifted, third, fourth, press }
  })
  const lettered = keys.filter(({ letter }) => letter)

  it("gives each letter from its own key and from no other, whatever Caps Lock says", () => {
    expect(lettered).toHaveLength(26)
    for (const { letter, plain, shifted, press } of keys) {
      if (!letter) expect(LETTERS).not.toContain(press(plain).chord)
      else {
        expect(press(plain)).toEqual({ chord: letter, typed: plain })
        expect(press(plain.toUpperCase(), { states: ["CapsLock"] }).chord).toBe(letter)
        if ("RDNPA".includes(letter.toUpperCase()))
          expect(press(shifted, { shiftKey: true }).chord).toBe(letter.toUpperCase())
      }
    }
  })

  it("gives Ctrl or ⌘ with each letter, and types nothing", () => {
    for (const { letter, plain, press } of lettered) {
      const chord = `${isMac ? "⌘" : "Ctrl"}+${letter.toUpperCase()}`
      expect(press(plain, isMac ? { metaKey: true } : { ctrlKey: true })).toEqual({ chord, typed: undefined })
    }
  })

  it("gives Alt or Option with each letter and digit, also where Firefox calls Option AltGraph", () => {
    for (const { code, letter, plain, third, press } of keys) {
      const wanted = letter?.toUpperCase() ?? /^Digit(.)$/.exec(code)?.[1]
      for (const states of isMac ? [[], ["AltGraph"]] : [[]])
        if (wanted) expect(press((isMac && third) || plain, { altKey: true, states }).chord).toBe(`Alt+${wanted}`)
    }
  })

  it("has a way to press each symbol that is a command", () => {
    const thirdLevel = isMac ? { altKey: true } : { states: ["AltGraph"] }
    const reached = keys
      .flatMap(({ plain, shifted, third, fourth, press }) => [
        press(plain),
        press(shifted, { shiftKey: true }),
        press(third, thirdLevel),
        press(fourth, { ...thirdLevel, shiftKey: true })
      ])
      .flatMap(({ chord, typed }) => [chord, typed])
    expect(reached).toEqual(expect.arrayContaining([..."[]\\/?"]))
  })

  if (isMac) return
  it("types with AltGr, which Windows reports as Ctrl+Alt too", () => {
    for (const { third, press } of keys.filter(({ third }) => third && third !== "Dead"))
      for (const held of [{}, { ctrlKey: true, altKey: true }])
        expect(press(third, { ...held, states: ["AltGraph"] })).toEqual({ chord: third, typed: third })
  })
})

it.each<[string, KeyEvent, boolean, string, string | undefined]>([
  ["a Russian letter with no keyCode", event("п", "KeyG", 0), false, "g", "п"],
  ["a phonetic Russian layout", event("в", "KeyD", 86), false, "v", "в"],
  ["an Arabic key that types two letters", event("لا", "KeyB", 66), false, "b", "لا"],
  ["a German umlaut", event("ü", "BracketLeft", 186), false, "ü", "ü"],
  ["an AZERTY digit with Shift", event("1", "Digit1", 49, { altKey: true, shiftKey: true }), false, "Alt+1", undefined],
  ["Ctrl+Alt for AltGr", event("[", "Digit8", 56, { ctrlKey: true, altKey: true }), false, "[", "["],
  ["Option on a dead key", event("Dead", "KeyA", 229, { altKey: true }), true, "Alt+A", ""],
  ["Dvorak's P, where R would be", event("π", "KeyR", 80, { altKey: true }), true, "Alt+P", "π"],
  ["an IME", event("Process", "KeyX", 229), false, "Process", ""],
  ["the space bar", event(" ", "Space", 32), false, " ", undefined],
  ["a named key", event("Enter", "Enter", 13, { metaKey: true, shiftKey: true }), true, "⌘+Shift+Enter", undefined]
])("reads %s", (_, pressed, isMac, chord, typed) => expect(readPress(pressed, isMac)).toEqual({ chord, typed }))
