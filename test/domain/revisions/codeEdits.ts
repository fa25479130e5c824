import type { Span } from "../../../src/domain/text/lines.ts"
import { randomFrom } from "../../support/random.ts"

// Generated revisions of a program. Every line keeps an identity through the edits, so the right answer is known.

interface Line {
  readonly id: number
  text: string
  remark?: string
}

/** A statement, or a block with its first and last line. */
interface Node {
  readonly head: Line
  readonly tail?: Line
  readonly body?: Array<Node>
}

const NAMES = "user order cache retry token queue limit price file item path name count total row key".split(" ")
const VERBS = "load save check send parse close find open sort mark".split(" ")
const STOCK = ["return null", "count += 1", "log(error)", "break"]

const render = (functions: ReadonlyArray<Node>, ending: string) => {
  const spans = new Map<number, Span>()
  let text = ""
  const write = ({ id, text: code, remark }: Line, depth: number, end = "") => {
    text += "  ".repeat(depth)
    spans.set(id, { start: text.length, end: text.length + code.length + end.length })
    text += `${code}${end}${remark ? ` // ${remark}` : ""}\n`
  }
  const walk = ({ head, tail, body = [] }: Node, depth: number) => {
    write(head, depth, tail ? "" : ending)
    for (const node of body) walk(node, depth + 1)
    if (tail) write(tail, depth)
    if (depth === 0) text += "\n"
  }
  for (const node of functions) walk(node, 0)
  return { text, spans }
}

/** A thread is on every line. Its `truth` is absent if the line is gone. */
export const generatedCodeRevision = (seed: number, functionCount: number, editCount: number) => {
  const { next, below } = randomFrom(seed)
  const oneOf = <A>(items: ReadonlyArray<A>): A => items[below(items.length)]
  const several = <A>(most: number, make: () => A): Array<A> => Array.from({ length: 1 + below(most) }, make)
  let ids = 0
  const line = (text: string): Line => ({ id: ids++, text })
  const name = () => `${oneOf(NAMES)}_${oneOf(NAMES)}`
  const call = () => `${oneOf(VERBS)}_${name()}(${next() < 0.3 ? "" : several(2, name).join(", ")})`
  const statement = (): Node => ({
    head: line(next() < 0.12 ? oneOf(STOCK) : next() < 0.5 ? `const ${name()} = ${call()}` : call())
  })
  const block = (head: string, body: Array<Node>): Node => ({ head: line(`${head} {`), tail: line("}"), body })
  const condition = () => (next() < 0.7 ? `if (${name()} > ${below(99)})` : `for (const ${name()} of ${name()})`)
  const node = (depth: number): Node =>
    depth < 3 && next() < 0.3
      ? block(
          condition(),
          several(3, () => node(depth + 1))
        )
      : statement()
  const newFunction = () =>
    block(
      `function ${call()}`,
      several(6, () => node(1))
    )

  const functions = Array.from({ length: functionCount }, newFunction)
  const ending = seed % 2 ? ";" : ""
  const before = render(functions, ending)

  const bodiesIn = ({ body }: Node): Array<Array<Node>> => (body ? [body, ...body.flatMap(bodiesIn)] : [])
  const EDITS: Array<(body: Array<Node>, at: number) => unknown> = [
    (body, at) => body.splice(at + below(2), 0, node(2)),
    (body, at) => body.splice(at, 1),
    (body) => body.pop(),
    (body, at) => body.splice(at, 1, ...(body[at].body ?? [body[at]])),
    (body, at) => body.splice(at, 0, block(condition(), body.splice(at, 1 + below(3)))),
    (body, at) => Object.assign(body[at].head, { remark: several(6, () => oneOf(NAMES)).join(" ") }),
    (body, at) => Object.assign(body[at].head, { text: body[at].head.text.replace(/\w+\)/, `${name()})`) }),
    () => functions.splice(below(functions.length), 0, newFunction()),
    () => functions.splice(below(functions.length), 1),
    () => functions.splice(below(functions.length), 0, ...functions.splice(below(functions.length), 1))
  ]
  for (let n = 0; n < editCount; n++) {
    const body = oneOf(functions.flatMap(bodiesIn).filter(({ length }) => length > 0))
    oneOf(EDITS)(body, below(body.length))
  }

  const after = render(functions, ending)
  const threads = [...before.spans].map(([id, span]) => {
    const truth = after.spans.get(id)
    const isSame = truth && before.text.slice(span.start, span.end) === after.text.slice(truth.start, truth.end)
    return { span, truth, fate: !truth ? "gone" : isSame ? "survives" : "edited" }
  })
  return { before: before.text, after: after.text, threads }
}
