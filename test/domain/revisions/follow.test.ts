import { expect, it } from "vitest"
import { align } from "../../../src/domain/revisions/align.ts"
import { follow } from "../../../src/domain/revisions/follow.ts"
import { follower } from "../../../src/domain/revisions/follower.ts"
import { generatedCodeRevision } from "./codeEdits.ts"
import { generatedRevision } from "./edits.ts"

const unmarked = (text: string) => text.replace(/[«»]/g, "")

const steps = (word: string) => Array.from({ length: 9 }, (_, n) => `${word}${n} = run(${n})\n`).join("")
const bare = (middle: string) => `${steps("early")}${middle}\n${steps("late")}`

const inFunction = (code: string) => `function run(a) {\n  start()\n  ${code}\n}\n`

/** The thread is between « and » in `before`, and should be between them in `after`, or nowhere. */
const CASES: Array<[string, string, string, string]> = [
  ["an insertion above", "exact", "Sail at «dawn».", "# Plan\n\nSail at «dawn»."],
  ["part of a word", "exact", "Sail at da«wn to»day.", "First this.\n\nSail at da«wn to»day."],
  ["a reflow", "exact", "We sail «at dawn with» the tide.", "We sail «at\ndawn\nwith» the tide."],
  ["a moved item", "exact", "- «Pack»\n- Check the hull\n- Sail away\n", "- Check the hull\n- Sail away\n- «Pack»\n"],
  [
    "a renamed heading",
    "exact",
    "## Old\n\n«Test it.»\n\n## Ship\n\nTest it.\n",
    "## New\n\n«Test it.»\n\n## Ship\n\nTest it.\n"
  ],
  [
    "a twin that goes",
    "exact",
    "## A\n\n«Run the tests.»\n\n## B\n\nRun the tests.\n\n## C\n",
    "## A\n\n«Run the tests.»\n\n## C\n"
  ],
  [
    "an earlier twin that goes",
    "exact",
    "## A\n\nRun the tests.\n\n## B\n\n«Run the tests.»\n\n## C\n",
    "## B\n\n«Run the tests.»\n\n## C\n"
  ],
  ["indented code", "exact", "if (a) {\n«  go(a);»\n}\n", "let b;\nif (a) {\n«  go(a);»\n}\n"],
  ["an empty line", "exact", "a();\n«\n»b();\n", "z();\na();\n«\n»b();\n"],
  ["Japanese", "exact", "明日は«港»へ行く。", "晴れなら明日は«港»へ行く。"],
  ["code with no semicolons, above an edit", "exact", bare("«b = f(2)»\nc = f(3)"), bare("«b = f(2)»\nc = f(4)")],
  ["code with no semicolons", "edited", bare("«pause = wait(250)»"), bare("«pause = wait(50)»")],
  ["code with no semicolons that goes", "outdated", bare("«pause = wait(250)»\nend()"), bare("end()")],
  ["a line above one that goes", "edited", bare("«pause = wait(250)»\nlog(it)"), bare("«pause = wait(50)»")],
  ["a line that goes below an edit", "outdated", bare("pause = wait(250)\n«log(it)»"), bare("pause = wait(50)")],
  ["a removed `if`", "outdated", inFunction("if (a) {\n    one()\n  «}»"), inFunction("one()")],
  ["an `if` removed whole", "outdated", inFunction("if (a) {\n    one()\n  «}»"), inFunction("")],
  [
    "an `if` removed above the brace",
    "exact",
    "function f() {\n  if (a) {\n    one()\n  }\n«}»\n",
    "function f() {\n  one()\n«}»\n"
  ],
  [
    "an `if` added above the brace",
    "exact",
    "function f() {\n  one()\n«}»\n",
    "function f() {\n  if (a) {\n    one()\n  }\n«}»\n"
  ],
  [
    "a rewritten condition",
    "exact",
    inFunction("if (a) {\n    one()\n  «}»"),
    inFunction("while (pending.length > 0) {\n    one()\n  «}»")
  ],
  [
    "an added `else`",
    "exact",
    inFunction("if (a) {\n    one()\n  «}»"),
    inFunction("if (a) {\n    one()\n  «}» else {\n    two()\n  }")
  ],
  [
    "a removed block of Ruby",
    "outdated",
    "def run\n  if ready\n    start_engine\n  «end»\nend\n",
    "def run\n  start_engine\nend\n"
  ],
  [
    "a removed element",
    "outdated",
    "<div id=a>\n  <div id=inner>\n    Sail away\n  «</div>»\n</div>\n",
    "<div id=a>\n  Sail away\n</div>\n"
  ],
  [
    "a reflow before a word that could close a block",
    "exact",
    "We sail when the work is\n«done».",
    "We sail when the work is «done»."
  ],
  ["a remark after a short line", "exact", inFunction("«two()»"), inFunction("«two()» // and more")],
  [
    "a remark after a short statement",
    "exact",
    "one();\n«two();»\nthree();\n",
    "one();\n«two();» // and more\nthree();\n"
  ],
  [
    "a remark after the only line",
    "exact",
    "function f() {\n  «two()»\n}\n",
    "function f() {\n  «two()» // and more\n}\n"
  ],
  ["a remark after a line at the top", "exact", "one()\n«two()»\nthree()\n", "one()\n«two()» // and more\nthree()\n"],
  [
    "a remark after a line in a block",
    "exact",
    "if (a) {\n  one()\n}\n«two()»\n",
    "if (a) {\n  one()\n}\n«two()» // and more\n"
  ],
  [
    "a short statement that moves up",
    "exact",
    "{\n  open(a);\n  read(b);\n  «lock(c);»\n  shut(d);\n}",
    "{\n  «lock(c);»\n  open(a);\n  read(b);\n  shut(d);\n}"
  ],
  [
    "a line between rewritten ones",
    "exact",
    "const found = first()\n«readonly hash: string»\nif (found) return { found, vacancy: undefined }\n",
    "const found = first()\n«readonly hash: string»\nwhile (waiting) tell(everyone, about, everything)\n"
  ],
  [
    "a lookalike added above",
    "exact",
    'import { load } from "../text/load.ts"\n«import { save } from "../text/save.ts"»\n',
    'import { load } from "../text/load.ts"\nimport {\n  more\n} from "../text/more.ts"\n«import { save } from "../text/save.ts"»\n'
  ],
  ["a changed word", "edited", "Retry «three» times, then stop.", "Retry «five» times, then stop."],
  [
    "new wording that keeps the last word",
    "edited",
    "Each key has a bucket of «100 tokens», refilled at ten a second.",
    "Each key has a bucket of «as many tokens as its tier allows», refilled at ten a second."
  ],
  ["words added after an untouched quote", "exact", "Sail «at dawn», or stay.", "Sail «at dawn» on Monday, or stay."],
  ["a changed value", "edited", "port: 80\n«timeout: 30»\nhost: a\n", "port: 80\n«timeout: 60»\nhost: a\n"],
  [
    "a rewritten step",
    "edited",
    "1. Pack.\n2. «Store the sessions in Redis.»\n3. Sail.\n",
    "1. Pack.\n2. «Store sessions in Postgres, with a TTL.»\n3. Sail.\n"
  ],
  [
    "its twin that stays",
    "outdated",
    "## A\n\nRun the tests.\n\n## B\n\n«Run the tests.»\n\n## C\n",
    "## A\n\nRun the tests.\n\n## C\n"
  ],
  ["a deleted step whose number stays", "outdated", "1. Pack.\n«2. Feed the cat.»\n3. Sail.\n", "1. Pack.\n2. Sail.\n"],
  ["a deleted word", "outdated", "Sail at «early» dawn.", "Sail at dawn."],
  [
    "one of two that nobody can tell apart",
    "outdated",
    "Go.\n\n«Test it.»\n\nTest it.\n\nStop.",
    "Go.\n\nTest it.\n\nStop."
  ],
  [
    "a similar sentence elsewhere",
    "outdated",
    "## Up\n\nSend it.\n\n«Retry three times» on failed uploads.\n\n## Down\n\nFetch it.\n\n## End\n\nRest.",
    "## Up\n\nSend it.\n\n## Down\n\nFetch it.\n\nRetry three times on failed downloads.\n\n## End\n\nRest."
  ],
  [
    "a stock phrase that turns up elsewhere",
    "outdated",
    "Pack the bags. «Keep the old flag.»\n\nSail at dawn with the tide.\n\nRest well now.\n",
    "Sail at dawn with the tide.\n\nRest well now.\n\nPaint the hull. Keep the old flag.\n"
  ],
  ["an emptied file", "outdated", "Sail at «dawn».", ""]
]

it.each(CASES)("through %s a thread is %s", (_, state, before, after) => {
  const spanIn = (text: string) => ({ start: text.indexOf("«"), end: text.indexOf("»") - 1 })
  const found = follow(align(unmarked(before), unmarked(after)), spanIn(before))
  expect(found).toEqual(state === "outdated" ? undefined : { state, ...spanIn(after) })
})

it("finds 99.5% of the threads whose text survives generated edits, and puts none on the wrong text", () => {
  const tally = { survives: 0, found: 0, edited: 0, editedFound: 0, gone: 0 }
  const wrong = []
  for (let seed = 1; seed <= 100; seed++) {
    const { before, after, threads } = generatedRevision(seed, 80, 25, 100)
    const alignment = align(before, after)
    for (const { span, truth, fate } of threads) {
      const found = follow(alignment, span)
      tally[fate]++
      if (!found) continue
      if (found.start >= truth.end || found.end <= truth.start) wrong.push({ seed, span })
      else if (fate === "edited") tally.editedFound++
      else if (found.state === "exact" && found.start === truth.start && found.end === truth.end) tally.found++
    }
  }
  expect(wrong).toEqual([])
  expect(tally.found / tally.survives).toBeGreaterThanOrEqual(0.995)
  expect(tally.editedFound / tally.edited).toBeGreaterThanOrEqual(0.95)
})

it("keeps threads on their lines of code through generated edits, closing braces included", () => {
  const tally = { survives: 0, found: 0, edited: 0, gone: 0, wrong: 0 }
  for (let seed = 1; seed <= 60; seed++) {
    const { before, after, threads } = generatedCodeRevision(seed, 12, 10)
    const alignment = align(before, after)
    for (const { span, truth, fate } of threads) {
      const found = follow(alignment, span)
      tally[fate]++
      if (found && (!truth || found.start >= truth.end || found.end <= truth.start)) tally.wrong++
      else if (fate === "survives" && found?.state === "exact" && found.end === truth.end) tally.found++
    }
  }
  expect(tally.wrong).toBe(0)
  expect(tally.found / tally.survives).toBeGreaterThanOrEqual(0.995)
})

const [SAIL, REST, HULL] = [
  "Sail at dawn with the tide.",
  "Rest well before the watch.",
  "Paint the hull a bright red."
]

it.each([
  ["nothing", "", [SAIL, "«Feed the cat.»", REST], [SAIL, REST]],
  ["its replacement", "Walk a dog", [SAIL, "«Feed the cat»", REST], [SAIL, "Walk a dog", REST]],
  ["not text that moved between its neighbours", "", [SAIL, "«Feed a cat»", REST, HULL], [SAIL, HULL, REST]],
  ["not a new section", undefined, [SAIL, "«Feed the cat»", REST], [SAIL, "## Levels", "Info is zero", REST]],
  [
    "not the next line, which only grew",
    undefined,
    ["function a() {\n  if (x) {\n    one()\n«  }»\n  two()\n  three()\n}\nfunction old() {\n  gone()\n}\n"],
    ["function a() {\n  two() // and more\n  three()\n}\nfunction old() {\n  gone()\n}\n"]
  ],
  ["not known if it may have moved", undefined, [`«Keep it.» ${SAIL}`, REST, HULL], [SAIL, REST, `${HULL} Keep it.`]]
])("what took the place of lost text is %s", (_, now, before, after) => {
  const marked = before.join("\n\n")
  const fateOf = follower(unmarked(marked), after.join("\n\n"))
  expect(fateOf({ start: marked.indexOf("«"), end: marked.indexOf("»") - 1 }).vacancy).toMatchObject({ quote: now })
})
