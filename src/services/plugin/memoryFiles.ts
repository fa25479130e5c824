import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises"
import { homedir } from "node:os"
import { join } from "node:path"
import type { HostName } from "../../domain/review/conversation.ts"
import * as Schema from "../../domain/Schema.ts"
import type { PluginPort } from "./PluginHost.ts"

const decode = Schema.decodeUnknownSync(Schema.parseJson(Schema.Struct({ pid: Schema.Int, value: Schema.Unknown })))

const isAnotherProcess = (pid: number): boolean => {
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}

interface MemoryFiles extends Pick<PluginPort, "recall" | "remember"> {
  readonly unattended: () => Promise<ReadonlyArray<string>>
}

/** For a host that gives a plugin no storage: one file for each conversation with reviews. */
export const memoryFiles = (host: HostName): MemoryFiles => {
  const folder = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), host, "plannotator")

  const fileOf = (conversation: string): string => join(folder, `${encodeURIComponent(conversation)}.json`)

  const read = (conversation: string) =>
    readFile(fileOf(conversation), "utf8")
      .then(decode)
      .catch(() => undefined)

  const recall = async (conversation: string): Promise<unknown> => (await read(conversation))?.value

  const remember = async (conversation: string, value: unknown): Promise<void> => {
    const file = fileOf(conversation)
    if (value === undefined) return rm(file, { force: true })
    await mkdir(folder, { recursive: true })
    await writeFile(`${file}.${process.pid}`, JSON.stringify({ pid: process.pid, value }))
    await rename(`${file}.${process.pid}`, file)
  }

  /** Those that no other process of the host listens for. A turn started here would not show in that one's terminal. */
  const unattended = async (): Promise<ReadonlyArray<string>> => {
    const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith(".json"))
    const found = names.map(async (name) => {
      const conversation = decodeURIComponent(name.slice(0, -".json".length))
      const stored = await read(conversation)
      return stored && !isAnotherProcess(stored.pid) ? [conversation] : []
    })
    return (await Promise.all(found)).flat()
  }

  return { recall, remember, unattended }
}
