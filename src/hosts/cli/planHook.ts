import { type File, FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { MOST_ENCODED_MEGABYTES, tooLarge } from "../../domain/agents/agentMessages.ts"
import { copilot } from "../../domain/agents/plan/copilot.ts"
import {
  type HookEvent,
  type HookHost,
  hookAnswer,
  notReviewed,
  readHookEvent
} from "../../domain/agents/plan/hookHost.ts"
import { HOOK_HOSTS } from "../../domain/agents/plan/hookHosts.ts"
import { materialOfPlan, type Plan } from "../../domain/agents/plan/material.ts"
import { defectsAsFailures } from "../../domain/errors/Failure.ts"
import { BadHookEvent, NoPlan } from "../../domain/errors/plan.ts"
import { GATE, PLAIN } from "../../domain/review/request.ts"
import { decodeText } from "../../domain/targets/decode.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { inert } from "../../domain/text/text.ts"
import { surroundings } from "../../services/Environment.ts"
import { bytesOrNone } from "../../services/files.ts"
import { inform, overheard } from "../../services/HostNotifier.ts"
import { Settings } from "../../services/Settings.ts"
import { Browser } from "../../services/serving/Browser.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { type Opening, ReviewOpener } from "../../services/serving/ReviewOpener.ts"
import { transcriptTail } from "../../services/sources/documents/transcripts.ts"
import { print, STDIN_MEGABYTES, Streams } from "./Streams.ts"
import { acknowledge } from "./verdict.ts"

const textOf = Effect.fn(function* (file: string) {
  const fs = yield* FileSystem
  const isHuge = ({ size }: File.Info): boolean => size > MOST_ENCODED_MEGABYTES * MEGABYTE
  if (yield* Effect.orElseSucceed(Effect.map(fs.stat(file), isHuge), () => false)) return yield* tooLarge("the plan")
  return yield* decodeText(yield* bytesOrNone(fs, file), file)
})

const open = Effect.fn(function* ({ cwd }: HookEvent, plan: Plan, opening: Opening) {
  const material = yield* materialOfPlan(plan, "hook")
  const project = cwd || (yield* Settings).root
  return yield* (yield* ReviewOpener).open(material, { ...opening, project, conversation: plan.conversation })
})

/**
 * What the person should read before the plan is submitted. With no browser to open, that is the link, so the draft is
 * stored now, with no Approve, and the submission continues its review. Otherwise it is only a failure to come.
 */
const noticeOfDraft = Effect.fn(
  function* (event: HookEvent, { conversation }: Plan, file: string) {
    if (!conversation) return ""
    if ((yield* Browser).isAvailable) return yield* Effect.as((yield* ReviewClient).call("list", { conversation }), "")
    const text = yield* textOf(file)
    if (text.trim() === "") return ""
    const { said } = yield* overheard(open(event, { text, file, conversation }, { mode: PLAIN, collector: "wait" }))
    // The link goes last, since a dialog leaves only the last lines in view.
    return said.toReversed().join("\n")
  },
  Effect.catchAll(({ message }) => Effect.succeed(`Plannotator cannot open this plan: ${message}`))
)

/** Gets the link to the person where the host can show it. */
const withProgress = Effect.fn(function* <A, E, R>({ progress }: HookHost, opening: Effect.Effect<A, E, R>) {
  if (!progress) return yield* opening
  const { result, said } = yield* overheard(opening)
  yield* Effect.forEach(said, (line) => inform(`  ${line}`))
  yield* print(progress(inert(said.join("\n")), yield* surroundings))
  return result
})

/** Nothing for an event that is about no plan. */
const planOf = Effect.fn(function* (host: HookHost, event: HookEvent) {
  const plan = host.planIn(event, yield* surroundings)
  if (!host.planInTranscript) return plan
  const transcript = event.transcript_path ? yield* transcriptTail(event.transcript_path) : ""
  const text = host.planInTranscript(transcript, event)
  return text ? { ...plan, text } : undefined
})

const isUnheard = Effect.fn(function* ({ hasMovedOn }: HookHost, { transcript_path }: HookEvent) {
  if (!hasMovedOn || !transcript_path) return false
  const transcript = yield* Effect.orElseSucceed(transcriptTail(transcript_path), () => "")
  return hasMovedOn(transcript, performance.timeOrigin)
})

const review = Effect.fn(function* (host: HookHost, event: HookEvent, plan: Plan) {
  const text = host.planIsInFile && plan.file ? yield* textOf(plan.file) : plan.text
  const opening = open(
    event,
    { ...plan, text, isInFile: host.planIsInFile },
    { mode: GATE, collector: "command", choices: host.choices }
  )
  const { id, request, waiting } = yield* withProgress(host, opening)
  const delivery = waiting ?? (yield* (yield* ReviewClient).awaitAnswer(id, request))
  // Left uncollected, feedback goes with the next plan, and the page says that nobody has it yet.
  if (yield* isUnheard(host, event)) return
  yield* print(hookAnswer(host, event, delivery))
  const leavesNotes = host.after && delivery.decision === "approved" && delivery.feedback !== ""
  if (!leavesNotes) yield* acknowledge(delivery)
})

const settle = Effect.fn(function* (
  { conversation }: Plan,
  { tell, staysOpen }: NonNullable<HookHost["after"]>,
  handedOver?: string
) {
  if (!conversation) return
  const { delivery } = yield* (yield* ReviewClient).call("settlePlan", { conversation, staysOpen, handedOver })
  if (delivery) yield* Effect.zipRight(print(tell(delivery.message)), acknowledge(delivery))
})

/** Answers one event of a plan hook, as the first of `hosts` that recognises it. */
export const planHook = Effect.fn(function* (hosts: ReadonlyArray<HookHost>) {
  const readText = (yield* Streams).readText(STDIN_MEGABYTES.json)
  if ((yield* Settings).switched("PLAN_REVIEW") === false) return yield* Effect.ignore(readText)
  const json = yield* Effect.mapError(readText, ({ message }) => new BadHookEvent({ reason: message }))
  if (json.trim() === "") return
  const event = yield* readHookEvent(json)
  const host = hosts.find(({ recognises }) => recognises(event))
  if (!host) return yield* new NoPlan({ source: "hook" })
  const { drafting, after } = host
  const handOver = after?.handOverIn?.(event)
  if (after && handOver) return yield* settle(host.planIn(event, yield* surroundings), after, yield* textOf(handOver))
  const plan = yield* planOf(host, event)
  if (!plan) return
  const draft = drafting?.fileIn(event, yield* surroundings)
  if (drafting && draft) {
    const notice = yield* noticeOfDraft(event, plan, draft)
    return yield* print(notice && drafting.show(inert(notice)))
  }
  if (after?.is(event)) return yield* settle(plan, after)
  if (!host.isSubmission(event)) return
  yield* defectsAsFailures(review(host, event, plan)).pipe(
    Effect.catchAll((failure) => {
      const refusal = failure._tag === "NoPlan" ? "" : host.undecided(notReviewed(failure.message))
      return refusal === "" ? Effect.fail(failure) : print(refusal)
    }),
    Effect.onInterrupt(() => Effect.ignore(print(host.undecided(notReviewed("The review was interrupted.")))))
  )
})

export const anyHook = planHook(HOOK_HOSTS)

export const copilotHook = planHook([copilot])
