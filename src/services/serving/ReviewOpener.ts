import { randomUUID } from "node:crypto"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { answerersKind } from "../../domain/ask/question.ts"
import { isForAgentClis } from "../../domain/ask/variables.ts"
import { scopeOf } from "../../domain/diff/scope.ts"
import { TailscaleFailed } from "../../domain/errors/tailscale.ts"
import { promptsOf } from "../../domain/machine/config.ts"
import { variablesWhere } from "../../domain/machine/variables.ts"
import type { Material } from "../../domain/protocol/serverProtocol.ts"
import { callerIn, conversationIn, toolIn } from "../../domain/review/conversation.ts"
import { folderOf } from "../../domain/review/origin.ts"
import { type GivenFlags, reopeningOf } from "../../domain/review/reopening.ts"
import type { Conversation, Mode, Request } from "../../domain/review/request.ts"
import { TAILSCALE_SECONDS } from "../../domain/review/tailnet.ts"
import { Environment } from "../Environment.ts"
import { writing } from "../files.ts"
import { findProgram, isProgram } from "../findProgram.ts"
import { inform, informOf } from "../HostNotifier.ts"
import { Settings } from "../Settings.ts"
import { Browser } from "./Browser.ts"
import { projectAmong } from "./projectAmong.ts"
import { ReviewClient } from "./ReviewClient.ts"

export interface Opening {
  readonly mode: Mode
  readonly collector: Request["collector"]
  /** By default, the conversation whose shell runs us. */
  readonly conversation?: Conversation | undefined
  /** Where the agent works, for a plan or a message, which lies in no folder of its own. */
  readonly project?: string | undefined
  readonly choices?: Request["choices"]
  /** Where the words were resolved, if not in the command's own root. */
  readonly root?: string | undefined
  /** What was given besides the target, for the next round's opening. */
  readonly flags?: GivenFlags | undefined
  /** A plugin made this opening, in a run that has the tool unless that is turned off. */
  readonly isByPlugin?: boolean | undefined
  readonly title?: string | undefined
  readonly browser?: string | undefined
  readonly tailscale?: boolean | undefined
}

/** The macOS application does not put its command on the PATH. */
const TAILSCALE_APP = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"

/** Stores a request for loaded content, and gets its link to the person. */
export class ReviewOpener extends Effect.Service<ReviewOpener>()("ReviewOpener", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const { join, sep } = yield* Path
    const onDisk = Effect.provide(yield* Effect.context<FileSystem | Path>())
    const { variables, home } = yield* Environment
    const settings = yield* Settings
    const client = yield* ReviewClient
    const browser = yield* Browser

    const throughTailscale = Effect.suspend(() => {
      const tailscale = findProgram("tailscale", variables) ?? [TAILSCALE_APP].find(isProgram)
      return tailscale ? Effect.succeed({ tailscale, seconds: TAILSCALE_SECONDS }) : new TailscaleFailed({})
    })

    /** A home folder is no project, and nor is one above it. A folder that is gone costs only the links to its files. */
    const projectAt = (folder: string) =>
      Effect.zipWith(
        fs.realPath(folder),
        Effect.orElseSucceed(fs.realPath(home), () => home),
        (real, realHome) => (`${realHome}${sep}`.startsWith(join(real, sep)) ? undefined : real)
      ).pipe(Effect.orElseSucceed(() => undefined))

    const open = Effect.fn("ReviewOpener.open")(function* (material: Material, opening: Opening) {
      const project = opening.project === undefined ? undefined : yield* projectAt(opening.project)
      const subject = { ...material.subject, title: opening.title ?? material.subject.title, project }
      const place = yield* onDisk(projectAmong([folderOf(subject) ?? settings.root, settings.root], home))
      const { conversation = conversationIn(variables), root = settings.root, flags = {}, isByPlugin = false } = opening
      const request: Request = {
        id: randomUUID(),
        mode: opening.mode,
        collector: opening.collector,
        conversation,
        reopening: reopeningOf(subject, flags, root),
        tool: toolIn(conversation, { isByPlugin, isTurnedOff: settings.switched("AGENT_TOOL") === false }),
        origin: { ...place, agent: opening.conversation?.host ?? callerIn(variables).host },
        choices: opening.choices,
        prompts: promptsOf(yield* settings.config),
        editor: (yield* settings.config).editor,
        labels: (yield* settings.config).labels,
        scope: scopeOf(subject.diff),
        folder: opening.mode.gate ? settings.root : undefined,
        withoutAsk: settings.switched("AI") === false || undefined,
        hostNames: (yield* settings.network).hostNames
      }
      const agentVariables = answerersKind(request) === "cli" ? variablesWhere(variables, isForAgentClis) : undefined
      const { id, pagePath, tailnetOrigin, hasTab, waiting, notices, isReadAgain } = yield* client.call("open", {
        ...material,
        subject,
        request,
        agentVariables,
        ...(opening.tailscale && (yield* throughTailscale))
      })
      const link = yield* client.linkTo(pagePath, tailnetOrigin)
      const { url, port } = link
      const { isRemote, readyFile } = settings

      if (!isReadAgain) yield* informOf(material.remarks ?? [])
      yield* inform(`  Plannotator session ready: ${url}`)
      yield* browser.explain(link, opening.browser)
      if (tailnetOrigin) yield* inform((yield* Effect.promise(() => import("./qrCode.lazy.ts"))).qrCode(url))
      yield* Effect.forEach(notices, (notice) => inform(`  ${notice}`))
      if (readyFile) {
        const line = `${JSON.stringify({ url, port, isRemote, id, target: subject.target })}\n`
        yield* fs.writeFileString(readyFile, line, { flag: "a", mode: 0o600 }).pipe(writing(readyFile))
      }
      if (!hasTab && !waiting) yield* browser.open(url, opening.browser)
      return { id, url, subject, request: request.id, waiting }
    })

    return { open }
  })
}) {}
