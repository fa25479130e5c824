import fc from "fast-check"

/** Stands for a word that `numbered` makes unique. */
const WORD = "§"

const fragment = fc.constantFrom(
  ...[
    WORD,
    WORD,
    WORD,
    "same phrase",
    "same phrase",
    "👩‍👩‍👧 é",
    "שלום",
    "a\tb",
    "&amp;",
    "&#x1F600;",
    "&nope;",
    "\\*"
  ],
  ...["\\a", "\\|", "*", "_", "~~~", "[", "]", "#", "`same phrase`", "`` ` ``", `\` ${WORD} \``, "List<T>", "[^n]"],
  ...["$x_1$", "$$a*b*c$$", "$5", "\\(x_1\\)"],
  ...[
    `<!-- ${WORD} -->`,
    `<table ${WORD}>`,
    `<Code code="${WORD}" />`,
    "</b>",
    "<col>",
    `\`${WORD} | ${WORD}\``,
    `| ${WORD}`
  ],
  ...[
    `![${WORD} *a*](a.png '${WORD}')`,
    `![](${WORD}.png)`,
    `[](${WORD})`,
    `[a](ssh:${WORD})`,
    `<a href="${WORD}"></a>`
  ],
  ...[
    `<img src="a.png" alt="${WORD}" data-a=${WORD}>`,
    `C:\\${WORD}\\.a`,
    `a/__${WORD}__.py`,
    `**${WORD}**:`,
    "\u200b"
  ],
  ...[
    "<https://a.example/%20>",
    "https://a.example/same",
    "www.a.example",
    "![same](same.png)",
    "<!-- same -->",
    "<br>"
  ]
)

const { inline } = fc.letrec<{ inline: string; part: string }>((tie) => ({
  inline: fc
    .tuple(fc.array(tie("part"), { minLength: 1, maxLength: 4 }), fc.constantFrom(" ", " ", ""))
    .map(([parts, separator]) => parts.join(separator)),
  part: fc.oneof(
    { maxDepth: 2 },
    { weight: 3, arbitrary: fragment },
    fc
      .tuple(
        fc.constantFrom(
          "*…*",
          "**…**",
          "~~…~~",
          '[…](same "same phrase")',
          "[…][same]",
          `[…](same (${WORD}))`,
          `<span hidden class="${WORD}">…</span>`,
          '<b title="same">…</b>'
        ),
        tie("inline")
      )
      .map(([around, inner]) => around.replace("…", () => inner))
  )
}))

const lines = fc
  .tuple(fc.array(inline, { minLength: 1, maxLength: 3 }), fc.constantFrom("\n", " \n", "  \n", "\\\n", "\n \t"))
  .map(([parts, separator]) => parts.join(separator))

const prefixed = (text: string, first: string, rest: string): string => first + text.replaceAll("\n", `\n${rest}`)

const leaf = fc.oneof(
  lines,
  inline.map((text) => `## ${text} ##`),
  lines.map((text) => `${text}  \n===`),
  lines.map((text) => `\`\`\`js\n${text}\n\n\t${WORD}\n\`\`\``),
  lines.map((text) => prefixed(text, "\t", "\t")),
  lines.map((text) => `~~~~ js title="${WORD}"\n${text}\n~~~~`),
  lines.map((text) => `<!--\n${text}\n\n${WORD}\n--> ${WORD}`),
  lines.map((text) => `<task>\n    - ${text}\n</task>`),
  inline.map((text) => `<table id="${WORD}">${WORD}<!-- ${WORD} --><tr class="${WORD}"><td>${text}</td></tr></table>`),
  fc.constantFrom(`[${WORD}]: ${WORD}`, `[${WORD}]:\n  /${WORD}\n  "${WORD}\n${WORD}"`, `<rp>${WORD}</rp>`),
  lines.map((text) => `$$\n- ${text}\n$$ `),
  fc.tuple(lines, fc.constantFrom(" ", "\n")).map(([text, gap]) => `:::question${gap}${text}\n- ${WORD}\n:::`),
  lines.map((text) => `<div>\n${text}\n</div>`),
  fc.tuple(inline, inline).map(([a, b]) => `| ${a} | ${a} |\n|:-|-:|\n${b} | ${a}\n|| ${b} |`)
)

const CONTAINERS = [
  ["> ", "> "],
  [">\t", ">\t"],
  ["> [!NOTE]\n> ", "> "],
  ["- ", "  "],
  ["-\t", "\t"],
  ["- ", "\t"],
  ["- [x] ", "  "],
  ["10. ", "    "],
  ["[^n]: ", "    "]
] as const

const { blocks } = fc.letrec<{ blocks: string; block: string }>((tie) => ({
  blocks: fc.array(tie("block"), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("\n\n")),
  block: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.tuple(tie("blocks"), fc.constantFrom(...CONTAINERS)).map(([text, [first, rest]]) => prefixed(text, first, rest))
  )
}))

const numbered = (text: string): string => {
  let count = 0
  return text.replaceAll(WORD, () => `w${count++}w`)
}

/** Documents full of repeated phrases, with unique words such as `w7w` between them. */
export const documents = fc
  .tuple(
    fc.constantFrom("", `---\n# ${WORD}\nname: same phrase # ${WORD}\nlist:\n  - ${WORD}\n${WORD}\n---\n`),
    blocks,
    fc.constantFrom("", "\n")
  )
  .map(([frontMatter, body, ending]) => numbered(`${frontMatter}[same]: /same\n\n${body}${ending}`))

const PIECES = [
  ...'*_~`[]()<>!#|-:\\&=\n\n\t  ab"/',
  ...["    ", "1. ", "- ", "> ", "```", "<b>", "</a>", "\n-|-\n", "[^a]", "http://a.bc"],
  ...[WORD, WORD, ` ${WORD} `, "<!--", "-->", "](", "]: ", "![", "<a ", "<div>", "</div>", "\n\n"]
]

/** Markdown's punctuation in any order. */
export const soups = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
  .map((parts) => numbered(parts.join("")))
