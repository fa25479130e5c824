import type { Failure } from "./Failure.ts"

/** What a host has to tell apart. A new failure does not compile until it is listed below. */
export interface FailureCases<A> {
  /** The words named no target, and an agent may be able to work one out. */
  readonly handoff: (failure: Failure) => A
  /** The wait ran out, and the review is still open. */
  readonly timeout: (failure: Failure) => A
  readonly error: (failure: Failure) => A
}

const KINDS: Record<Failure["_tag"], keyof FailureCases<unknown>> = {
  Handoff: "handoff",
  WaitTimedOut: "timeout",

  UnknownCommand: "error",
  UnknownFlag: "error",
  RepeatedFlag: "error",
  MissingValue: "error",
  InvalidValue: "error",
  FlagConflict: "error",
  WrongArguments: "error",
  BrokenConfig: "error",

  FileNotFound: "error",
  AmbiguousName: "error",
  Ambiguous: "error",
  SearchCutShort: "error",
  UnsupportedType: "error",
  TooLarge: "error",
  TooManyWords: "error",
  StdinTooLarge: "error",
  FileRefused: "error",
  Unreadable: "error",
  NotText: "error",
  EmptyFolder: "error",
  FetchFailed: "error",
  NotChecked: "error",
  NotLive: "error",
  NoMessage: "error",
  BadHookEvent: "error",
  NoPlan: "error",
  PlanNotRead: "error",
  NoAnswerer: "error",
  SecretSelected: "error",
  TailscaleFailed: "error",

  BadPatch: "error",
  PatchUnreadable: "error",
  PatchConflict: "error",
  InvalidPullUrl: "error",
  ForgeFailed: "error",
  PostFailed: "error",

  NotARepository: "error",
  GitMissing: "error",
  GitFailed: "error",
  JjMissing: "error",
  JjFailed: "error",
  UnusableRevset: "error",
  BaseNotFound: "error",
  CommitNotFound: "error",
  BranchAlone: "error",
  NothingToCompare: "error",
  UnknownDiffType: "error",
  DiffTooLarge: "error",
  NoSuchPath: "error",
  SeveralReviewTargets: "error",
  SlashFlagRefused: "error",

  StrictMisuse: "error",
  OneTargetOnly: "error",
  ResultFileExists: "error",
  ResultFolderMissing: "error",
  ApprovalOutdated: "error",

  ReviewNotFound: "error",
  ReviewDamaged: "error",
  NewerFormat: "error",
  ReviewEnded: "error",
  OutOfDate: "error",
  CommentChanged: "error",
  OutsideReview: "error",
  NotInProject: "error",
  WriteFailed: "error",
  NotWritten: "error",

  ThreadNotFound: "error",
  NothingWritten: "error",
  NotInReview: "error",
  LineNotFound: "error",
  QuoteNotPlaced: "error",

  InvalidCall: "error",
  NotInConversation: "error",
  CliFailed: "error",
  HostFailed: "error",
  NoWorkingFolder: "error",
  CallTooSlow: "error",

  PortTaken: "error",
  ServerRunning: "error",
  ServerMismatch: "error",
  ServerUnreachable: "error",
  ServerNotStarted: "error",
  ServerNotStopped: "error",
  ServerStopped: "error",
  BadMessage: "error",
  Unexpected: "error"
}

/** Each host's notifier is one such match, so a new case does not compile until every host shows it. */
export const matchFailure =
  <A>(cases: FailureCases<A>) =>
  (failure: Failure): A =>
    cases[KINDS[failure._tag]](failure)

/** A failure as an agent should read it. */
export const forAgent = (failure: Failure): string => (failure._tag === "Handoff" ? failure.forAgent : failure.message)
