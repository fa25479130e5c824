import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { claudeMessages, projectFolderName } from "../../../domain/agents/transcripts/claudeCode.ts"
import { codexMessages } from "../../../domain/agents/transcripts/codex.ts"
import { copilotMessages } from "../../../domain/agents/transcripts/copilot.ts"
import { geminiMessages, projectFolderNames } from "../../../domain/agents/transcripts/gemini.ts"
import { NoMessage } from "../../../domain/errors/message.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import { claudeHome, codexHome, copilotHome, geminiHome } from "../../../domain/machine/hostHomes.ts"
import { callerIn, type HostName } from "../../../domain/review/conversation.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { oneLine } from "../../../domain/text/text.ts"
import { surroundings } from "../../Environment.ts"
import { readingFrom } from "../../files.ts"
import { inform } from "../../HostNotifier.ts"
import { Settings } from "../../Settings.ts"

/** A long conversation's transcript can be hundreds of megabytes, and only its end matters. */
const TAIL_BYTES = 16 * MEGABYTE

interface Source {
  readonly name: string
  /** The transcript of the conversation with this id. */
  readonly named?: (id: string) => Effect.Effect<ReadonlyArray<string>>
  /** The transcripts of the conversations that began in this directory. */
  readonly begunIn?: (directory: string) => Effect.Effect<ReadonlyArray<string>>
  /** Nothing for a text that is no transcript of this host. */
  readonly read: (transcript: string) => ReadonlyArray<string> | undefined
}

/** The end of a transcript. */
export const transcriptTail = (file: string): Effect.Effect<string, Unreadable, FileSystem> =>
  Effect.gen(function* () {
    const opened = yield* (yield* FileSystem).open(file)
    const size = Number((yield* opened.stat).size)
    yield* opened.seek(Math.max(0, size - TAIL_BYTES), "start")
    return new TextDecoder().decode(Option.getOrUndefined(yield* opened.readAlloc(Math.min(size, TAIL_BYTES))))
  }).pipe(Effect.scoped, readingFrom(file))

/** The visible messages of the agent whose shell runs us, oldest first. A named conversation is never guessed at. */
export const agentMessages = Effect.gen(function* () {
  const fs = yield* FileSystem
  const path = yield* Path
  const around = yield* surroundings
  const { root } = yield* Settings

  const filesIn = (folder: string, name: (name: string) => boolean, recursive = false) =>
    fs.readDirectory(folder, { recursive }).pipe(
      Effect.map((names) => names.filter(name).map((each) => path.join(folder, each))),
      Effect.orElseSucceed((): Array<string> => [])
    )

  const newestOf = Effect.fn("transcripts.newestOf")(function* (files: ReadonlyArray<string>) {
    const [, found] = yield* Effect.partition(
      files,
      (file) => Effect.map(fs.stat(file), ({ mtime }) => ({ file, at: Number(Option.getOrNull(mtime)) })),
      { concurrency: 16 }
    )
    return found.sort((a, b) => b.at - a.at)[0]?.file
  })

  const projects = path.join(claudeHome(around), "projects")
  const isTranscript = (name: string): boolean => name.endsWith(".jsonl") && !name.startsWith("agent-")

  const sources: Readonly<Record<string, Source>> = {
    "claude-code": {
      name: "Claude Code",
      // The shell may have left the directory that the conversation began in, so every project is looked at.
      named: (id) =>
        Effect.map(
          filesIn(projects, () => true),
          (folders) => folders.map((folder) => path.join(folder, `${id}.jsonl`))
        ),
      begunIn: (directory) => filesIn(path.join(projects, projectFolderName(directory)), isTranscript),
      read: claudeMessages
    },
    codex: {
      name: "Codex",
      named: (id) => filesIn(path.join(codexHome(around), "sessions"), (name) => name.endsWith(`-${id}.jsonl`), true),
      read: codexMessages
    },
    "copilot-cli": {
      name: "Copilot CLI",
      named: (id) => Effect.succeed([path.join(copilotHome(around), "session-state", id, "events.jsonl")]),
      read: copilotMessages
    },
    "gemini-cli": {
      name: "Gemini CLI",
      begunIn: Effect.fn("transcripts.begunIn")(function* (directory) {
        const home = geminiHome(around)
        const registry = yield* Effect.orElseSucceed(fs.readFileString(path.join(home, "projects.json")), () => "")
        const folder = projectFolderNames(registry)[around.platform === "win32" ? directory.toLowerCase() : directory]
        return folder ? yield* filesIn(path.join(home, "tmp", folder, "chats"), isTranscript) : []
      }),
      read: geminiMessages
    }
  } satisfies Partial<Record<HostName, Source>>

  const guessed = Effect.fn("transcripts.guessed")(function* ({ name, begunIn }: Source) {
    for (let directory = root; begunIn && directory !== path.dirname(directory); directory = path.dirname(directory)) {
      const file = yield* newestOf(yield* begunIn(directory))
      if (!file) continue
      yield* inform(`  No conversation was named, so this is a guess: ${name}'s newest in ${oneLine(directory)}.`)
      return file
    }
    return undefined
  })

  const { host = "claude-code", id } = callerIn(around.variables)
  const source = Object.hasOwn(sources, host) ? sources[host] : undefined
  if (!source) return yield* new NoMessage({ source: "transcript" })
  const file = yield* id && source.named ? Effect.flatMap(source.named(path.basename(id)), newestOf) : guessed(source)
  if (!file) return yield* new NoMessage({ source: id ? "unrecorded" : "transcript" })
  const text = yield* transcriptTail(file)
  const reason = `it is not a ${source.name} transcript (JSON lines in UTF-8)`
  return text.trim() === "" ? [] : (source.read(text) ?? (yield* new Unreadable({ path: file, reason })))
})
