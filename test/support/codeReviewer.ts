import { randomUUID } from "node:crypto"
import type { Side } from "../../src/domain/diff/model.ts"
import type { Comment } from "../../src/domain/review/comment.ts"
import { person } from "./person.ts"
import type { RunOptions, Sandbox } from "./sandbox.ts"

/** Runs `plannotator review`, and is someone at its link who acts through the page's calls. */
export const codeReviewer = async (box: Sandbox, args: ReadonlyArray<string> = [], options?: RunOptions) => {
  const opened = await box.open(["review", ...args], options)
  const someone = await person(opened)
  const { call, reload } = someone
  const present = () => ({ snapshot: someone.view.diff?.snapshot ?? "" })
  const changes = () => call("changes", present())
  const side = (path: string, side: Side = "new") => call("side", { ...present(), path, side })

  const save = async (comment: Omit<Comment, "key">) => {
    await call("edit", { type: "saved", comment: { key: randomUUID(), ...comment } })
    await reload()
  }

  return Object.assign(someone, {
    opened,
    changes,
    side,
    save,
    /** Each file as `status path`. */
    listed: async () => (await changes()).files.map(({ status, path }) => `${status} ${path}`),
    file: async (wanted: string) => (await changes()).files.find(({ path }) => path === wanted),
    patch: async (path: string) => (await call("patches", { ...present(), paths: [path] }))[path],
    commentOn: async (path: string, quote: string, body: string, which: Side = "new") => {
      const { text, hash } = await side(path, which)
      const start = text.indexOf(quote)
      const anchor = { type: "text" as const, path, side: which, hash, start, end: start + quote.length, quote }
      await save({ kind: "comment", body, anchor })
    }
  })
}
