import * as Effect from "effect/Effect"
import { materialOfMessages } from "../../domain/agents/agentMessages.ts"
import { materialOfPlan } from "../../domain/agents/plan/material.ts"
import { parseReviewText, type ReviewCall } from "../../domain/cli/parse.ts"
import type { OpenedReview, PluginMessage } from "../../domain/protocol/pluginProtocol.ts"
import type { Material } from "../../domain/protocol/serverProtocol.ts"
import { isOverMcp } from "../../domain/review/conversation.ts"
import { flagsFrom } from "../../domain/review/reopening.ts"
import { PLAIN } from "../../domain/review/request.ts"
import { readSlashText } from "../../domain/targets/slash.ts"
import { overheard } from "../HostNotifier.ts"
import { ReviewClient } from "../serving/ReviewClient.ts"
import { ReviewOpener } from "../serving/ReviewOpener.ts"
import { loadCodeReview } from "../sources/diff/loadCodeReview.ts"
import { loadAnnotated } from "../sources/loadAnnotated.ts"

type Opening<Op = "open" | "review" | "last" | "plan"> = PluginMessage & { op: Op }

interface Loaded {
  readonly material: Material
  readonly project?: string | undefined
  readonly gate?: boolean | undefined
  readonly title?: string | undefined
  readonly browser?: string | undefined
  readonly tailscale?: boolean | undefined
}

const documents = Effect.fn("openForConversation.documents")(function* ({
  cwd,
  wording,
  gate,
  markdown
}: Opening<"open">) {
  const text = "text" in wording ? readSlashText(wording.text) : wording.words
  const flags = [
    ...("flags" in text ? text.flags : []),
    ...(gate ? ["--gate"] : []),
    ...(markdown ? ["--markdown"] : [])
  ]
  const material = yield* loadAnnotated({ root: cwd, strict: false, wording: text, flags })
  return { material, ...flagsFrom(flags) }
})

const changes = Effect.fn("openForConversation.changes")(function* ({
  cwd,
  wording,
  gate,
  base,
  plan
}: Opening<"review">) {
  const given = { gate, base, plan }
  const call: ReviewCall =
    "text" in wording ? yield* parseReviewText(wording.text, given) : { ...given, words: wording.words }
  const material = yield* loadCodeReview({ ...call, root: cwd, meanwhile: (yield* ReviewClient).warmUp })
  return { material, ...call }
})

const load = Effect.fn("openForConversation.load")(function* (message: Opening) {
  if (message.op === "open") return yield* documents(message)
  if (message.op === "review") return yield* changes(message)
  if (message.op === "plan") {
    const material = { ...(yield* materialOfPlan(message, "tool")), isIdentityShared: isOverMcp(message.conversation) }
    return { material, project: message.cwd, gate: true }
  }
  return {
    material: yield* materialOfMessages(message.messages, "conversation"),
    project: message.cwd,
    gate: message.gate,
    tailscale: message.tailscale
  }
})

/** Opens a review for a plugin. Nobody sees a plugin's stderr, so what would be said there is part of the answer. */
export const openForConversation = Effect.fn("openForConversation")(function* (message: Opening) {
  const { result, said } = yield* Effect.gen(function* () {
    const { material, project, ...flags }: Loaded = yield* load(message)
    const { gate = false, title, browser, tailscale } = flags
    const { id, url, subject, request, waiting } = yield* (yield* ReviewOpener).open(material, {
      mode: { ...PLAIN, gate },
      collector: isOverMcp(message.conversation) ? "wait" : "plugin",
      root: message.cwd,
      conversation: message.conversation,
      // A run with no later turn has `submit_plan` and not the other tool.
      isByPlugin: message.op !== "plan",
      project,
      flags,
      title,
      browser,
      tailscale
    })
    return { id, url, subject, gate, request: waiting ? undefined : request }
  }).pipe(overheard)
  return { ...result, notices: said.filter((line) => !line.includes(result.url)) } satisfies OpenedReview
})
