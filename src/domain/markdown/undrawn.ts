import { hasInvisible } from "../text/invisible.ts"

// A drawing shows most of its source. These find the source that says more, which then has to stay in view.

const DIAGRAM_REMARK = /%%(?!\{)|\bacc(?:Title|Descr)\b|(?<!:)\/\/|\/\*|^\s*#|\b(?:comment|tooltip)\s*=|^\s*click\s/m

export const diagramHidesWords = (source: string): boolean => DIAGRAM_REMARK.test(source) || hasInvisible(source)

/** A comment, or a command that can put text out of sight. */
const CONCEALING =
  /(?<!\\)%|\\(?:[hv]?phantom|\w*color\w*|\w*lap|smash|raise\w*)\b|\\(?:h?space|[mh]?(?:kern|skip))\W*-/
const TEX_SYNTAX = /\\(?:begin|end)\{[^}]*\}(?:\{[lcr|:\s]*\})?|\\[a-z]+|[\d.]+(?:pt|em|ex|mu|[cm]m)\b/gi

/** `drawn` is the text of the typeset formula. */
export const formulaHidesWords = (tex: string, drawn: string): boolean => {
  const shown = drawn.normalize("NFKC")
  const words =
    tex
      .replace(TEX_SYNTAX, " ")
      .normalize("NFKC")
      .match(/\p{L}{2,}/gu) ?? []
  return CONCEALING.test(tex) || hasInvisible(tex) || words.some((word) => !shown.includes(word))
}
