import type { Review } from "./review.ts"
import type { Subject } from "./subject.ts"

/** How one verdict is put to the agent. */
interface VerdictTemplate {
  /** The `prompts.<section>.<key>` of the config that replaces `standard`. */
  readonly prompt: string
  readonly standard: (feedback: string, targetLine: string) => string
}

interface SubjectKind {
  /** The feedback's top heading. */
  readonly heading: string
  /** What the person is told that it is. */
  readonly label: string
  /** What the target is called. */
  readonly noun: string
  /** With this many documents, every entry stands under its document's name. With fewer, only if it has to. */
  readonly groupedFrom: number
  /** Whether the documents go by path rather than in the order given. */
  readonly sortsByPath?: true
  /** It is shown as it runs, so nothing can tell whether it has changed. */
  readonly isLive?: true
  /** It holds more files than have been opened, so a comment has to name its file. */
  readonly hasUnopenedFiles?: true
  /** It can be approved without `--gate`, which then only tells a plugin that a bare approval is news. */
  readonly isAlwaysGate?: true
  /** Closing its last tab does not dismiss it, since a host may read a dismissal as a pass. */
  readonly outlivesItsTabs?: true
  /** Its approval moves the agent from planning to building. */
  readonly startsBuilding?: true
  /** Once approved, its Markdown is a plan that a code review can be held against. */
  readonly mayBePlan?: true
  /** Its documents are files that were named for review, so the person may write to them. */
  readonly hasOwnFiles?: true
  /** `--json` prints the verdict's message, in place of the feedback and the target. */
  readonly printsMessage?: true
  /** The command that opens it again, given its target. */
  readonly command?: "annotate" | "review" | undefined
  /** Lines under the target, which say exactly what was reviewed. */
  readonly details?: (review: Review) => ReadonlyArray<string>
  /** What Done says when nothing was written. */
  readonly noFeedback: string
  /** What a dismissal says, if anything. */
  readonly dismissed?: string
  readonly annotated: VerdictTemplate
  readonly approved: VerdictTemplate
  readonly approvedWithNotes: VerdictTemplate
  /** Takes the place of an approval's words where those would be untrue with threads unresolved. */
  readonly approvedOverThreads?: string
}

const NOTES_DO_NOT_BLOCK = "The user approved. The notes below do not block: go ahead, and take them as guidance."

const FILE: SubjectKind = {
  heading: "File Feedback",
  label: "Document",
  noun: "File",
  command: "annotate",
  groupedFrom: Number.POSITIVE_INFINITY,
  noFeedback: "User reviewed the document and has no feedback.",
  annotated: { prompt: "annotate.fileFeedback", standard: (feedback) => feedback },
  approved: { prompt: "annotate.approved", standard: () => "The user approved." },
  approvedWithNotes: {
    prompt: "annotate.approvedWithNotes",
    standard: (feedback, targetLine) => ["# Approved with Notes", NOTES_DO_NOT_BLOCK, targetLine, feedback].join("\n\n")
  }
}

const DIFF: SubjectKind = {
  heading: "Code Review Feedback",
  label: "Code",
  noun: "Reviewed",
  command: "review",
  groupedFrom: 0,
  sortsByPath: true,
  isAlwaysGate: true,
  printsMessage: true,
  details: ({ diff }) =>
    diff ? [`Compared: ${diff.compared}`, ...diff.notices.map((notice) => `Notice: ${notice}`)] : [],
  noFeedback: "User reviewed the changes and has no feedback.",
  dismissed: "Review session closed without feedback.",
  annotated: { ...FILE.annotated, prompt: "review.denied" },
  approved: {
    prompt: "review.approved",
    standard: () => "# Code Review\n\nCode review completed — no changes requested."
  },
  approvedOverThreads: "# Code Review\n\nThe user approved the changes.",
  approvedWithNotes: {
    prompt: "review.approvedWithNotes",
    standard: (feedback) => ["# Code Review — Approved with Notes", NOTES_DO_NOT_BLOCK, feedback].join("\n\n")
  }
}

const PLAN_UNDECIDED = "The review ended without a decision, so the plan is not approved. Ask the user how to go on."

const PLAN: SubjectKind = {
  ...FILE,
  heading: "Plan Feedback",
  label: "Plan",
  noun: "Plan",
  command: undefined,
  outlivesItsTabs: true,
  startsBuilding: true,
  mayBePlan: true,
  noFeedback: PLAN_UNDECIDED,
  dismissed: PLAN_UNDECIDED,
  annotated: {
    prompt: "plan.denied",
    standard: (feedback) =>
      `This is review feedback from the user: your plan was not approved. Revise it to address every point below, then submit it again.\n\n${feedback}`
  },
  approved: { prompt: "plan.approved", standard: () => "The user approved the plan." },
  approvedWithNotes: {
    prompt: "plan.approvedWithNotes",
    standard: (feedback) => ["# Plan Approved with Notes", NOTES_DO_NOT_BLOCK, feedback].join("\n\n")
  }
}

/** Every fact that differs between the kinds of subject. What takes I/O is in each kind's `ReviewSource`. */
const SUBJECT_KINDS: Record<Subject["kind"], SubjectKind> = {
  file: { ...FILE, hasOwnFiles: true, mayBePlan: true },
  diff: DIFF,
  plan: PLAN,
  list: { ...FILE, hasOwnFiles: true, label: "Documents", noun: "Files", groupedFrom: 0 },
  folder: {
    ...FILE,
    hasOwnFiles: true,
    label: "Folder",
    noun: "Folder",
    groupedFrom: 0,
    sortsByPath: true,
    hasUnopenedFiles: true
  },
  url: { ...FILE, label: "Web page", noun: "URL" },
  app: { ...FILE, label: "Live app", noun: "Live app", isLive: true },
  message: {
    ...FILE,
    heading: "Message Feedback",
    label: "Message",
    noun: "Message",
    groupedFrom: 2,
    annotated: { ...FILE.annotated, prompt: "annotate.messageFeedback" }
  }
}

export const kindOf = ({ kind }: Pick<Subject, "kind">): SubjectKind => SUBJECT_KINDS[kind]
