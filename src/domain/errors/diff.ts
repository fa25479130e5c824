import * as Schema from "../Schema.ts"
import { forShell, indented, joined, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class NotARepository extends Tagged("NotARepository", { path: Schema.String }) {
  override get message(): string {
    return `Not in a VCS repo: ${oneLine(this.path)}\nRun this in a git or Jujutsu working tree, or name one, a pull request's URL or a --patch-file.`
  }
}

export class GitMissing extends Tagged("GitMissing", {}) {
  override get message(): string {
    return "git was not found on the PATH. Install it, or review a patch with --patch-file."
  }
}

export class GitFailed extends Tagged("GitFailed", {
  command: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `git ${this.command} failed:\n${indented(this.reason.split("\n"))}`
  }
}

export class JjMissing extends Tagged("JjMissing", { root: Schema.String }) {
  override get message(): string {
    return `${oneLine(this.root)} is a Jujutsu workspace, and jj was not found on the PATH. Install it, or review a patch with --patch-file.`
  }
}

export class JjFailed extends Tagged("JjFailed", { reason: Schema.String }) {
  override get message(): string {
    return `jj failed:\n${indented(this.reason.split("\n"))}`
  }
}

export class UnusableRevset extends Tagged("UnusableRevset", { revset: Schema.String, reason: Schema.String }) {
  override get message(): string {
    return `Cannot use the revset ${oneLine(this.revset)}:\n${indented(this.reason.split("\n"))}`
  }
}

const unknownRef = { ref: Schema.String, near: Schema.Array(Schema.String) }

const notFound = (what: string, { ref, near }: Schema.Struct<typeof unknownRef>["Type"]): string =>
  joined("\n", [`${what} not found: ${oneLine(ref)}`, near.length > 0 && `Did you mean:\n${indented(near)}`])

export class BaseNotFound extends Tagged("BaseNotFound", unknownRef) {
  override get message(): string {
    return notFound("Base ref", this)
  }
}

export class CommitNotFound extends Tagged("CommitNotFound", unknownRef) {
  override get message(): string {
    return notFound("Commit", this)
  }
}

/** The two ways to review with a branch that is not checked out. */
export const branchReadings = (branch: string, trunk: string): string =>
  indented([
    `Your changes against it:  plannotator review --base ${forShell(branch)}`,
    `Its own commits:          plannotator review ${forShell(`${trunk}...${branch}`)}`
  ])

export class BranchAlone extends Tagged("BranchAlone", { branch: Schema.String, trunk: Schema.String }) {
  override get message(): string {
    return `${oneLine(this.branch)} is a branch, which can mean two reviews:\n${branchReadings(this.branch, this.trunk)}`
  }
}

const LACKS = {
  commit: "the repository has no commit yet",
  trunk: "no trunk was found. Name a base with --base",
  upstream: "the current branch has no upstream branch",
  index: "Jujutsu has no staging area. The uncommitted diff shows the working-copy change",
  pushed: "no change that leads to the working copy has been pushed",
  ancestor: "HEAD and the base have no commit in common",
  history: "this shallow clone lacks the commit to compare with. `git fetch --unshallow` gets it"
} as const

export class NothingToCompare extends Tagged("NothingToCompare", {
  diffType: Schema.String,
  lacks: Schema.Literal("commit", "trunk", "upstream", "index", "pushed", "ancestor", "history")
}) {
  get reason(): string {
    return LACKS[this.lacks]
  }

  override get message(): string {
    return `Cannot show the ${this.diffType} diff: ${this.reason}.`
  }
}

export class UnknownDiffType extends Tagged("UnknownDiffType", {
  value: Schema.String,
  types: Schema.Array(Schema.String)
}) {
  override get message(): string {
    return `Unknown diff type: ${oneLine(this.value)}\nThe types are: ${this.types.join(", ")}`
  }
}

export class DiffTooLarge extends Tagged("DiffTooLarge", { limit: Schema.String }) {
  override get message(): string {
    return `The diff is too large to review (max ${this.limit}). Choose a nearer --base or another --diff-type, or have git ignore what was generated.`
  }
}

export class NoSuchPath extends Tagged("NoSuchPath", {
  word: Schema.String,
  isRef: Schema.Boolean
}) {
  override get message(): string {
    const advice = this.isRef
      ? `It is a git ref, which counts only when it stands alone. To compare with it, use --base ${oneLine(forShell(this.word))}`
      : "`review` takes a directory, files, a commit, a range or a pull request's URL. For a patch use --patch-file."
    return `No such file or directory: ${oneLine(this.word)}\n${advice}`
  }
}

export class SeveralReviewTargets extends Tagged("SeveralReviewTargets", {
  words: Schema.Array(Schema.String)
}) {
  override get message(): string {
    return `\`review\` takes one directory or pull request, one range, or files, and got:\n${indented(this.words)}`
  }
}

export class SlashFlagRefused extends Tagged("SlashFlagRefused", {
  flag: Schema.String
}) {
  override get message(): string {
    return `${this.flag} reads stdin, which a slash command does not have.`
  }
}

export const diffErrors = [
  NotARepository,
  GitMissing,
  GitFailed,
  JjMissing,
  JjFailed,
  UnusableRevset,
  BaseNotFound,
  CommitNotFound,
  BranchAlone,
  NothingToCompare,
  UnknownDiffType,
  DiffTooLarge,
  NoSuchPath,
  SeveralReviewTargets,
  SlashFlagRefused
] as const
