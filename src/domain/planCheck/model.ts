import type { Comment } from "../review/comment.ts"
import type { Span } from "../text/lines.ts"

// What the page gets of a plan. None of it can open the plan's own review.

/** The place in a step of the plan that names a file. */
export interface Naming extends Span {
  readonly step: string
}

export interface Entry {
  readonly path: string
  /** One for each step that names it. */
  readonly namings: ReadonlyArray<Naming>
  readonly remark?: string | undefined
}

/** Each changed file is in exactly one of the first four lists. */
export interface PlanCheck {
  readonly planned: ReadonlyArray<Entry>
  /** The plan names only its folder, or a name that other changed files share. */
  readonly loose: ReadonlyArray<Entry>
  readonly unplanned: ReadonlyArray<Entry>
  /** Lock files, generated files and the plan's own file, where the plan does not name them. */
  readonly apart: ReadonlyArray<Entry>
  readonly unchanged: ReadonlyArray<Entry>
  /** Each place in the plan that leads to a changed file. */
  readonly links: ReadonlyArray<Span & { readonly path: string }>
}

export interface OfferedPlan {
  /** A `PlanChoice` that selects it. */
  readonly key: string
  readonly title: string
  /** Absent for a file whose present text nobody has approved. */
  readonly approvedAt: number | undefined
  readonly from: "conversation" | "branch" | "worktree" | "file"
  readonly branch: string | undefined
}

export interface PlanWords extends Pick<Comment, "kind" | "body" | "choices"> {
  readonly author: "person" | "agent"
  readonly imageCount: number
}

export interface PlanThread extends PlanWords {
  readonly n: number
  readonly quote: string | undefined
  /** Where its text stands in the approved plan, if it still does. */
  readonly span: Span | undefined
  readonly resolved: boolean
  /** It, or a reply in it, was sent with the approval. */
  readonly isNote: boolean
  readonly replies: ReadonlyArray<PlanWords>
}

export interface HeldPlan extends OfferedPlan {
  readonly text: string
  readonly threads: ReadonlyArray<PlanThread>
  readonly check: PlanCheck
}

export interface PlanView {
  readonly offered: ReadonlyArray<OfferedPlan>
  readonly held: HeldPlan | undefined
}
