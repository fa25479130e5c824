import { launcherFile } from "../../../domain/machine/programs.ts"
import type { PluginPort } from "../../../services/plugin/PluginHost.ts"
import { answer } from "./answer.ts"
import type { Api } from "./api.ts"

const keyOf = (conversation: string): string => `conversation:${conversation}`

/** Claude Code puts the plugin's name before each of its lines. */
export const lineOf = (text: string): string => text.replace(/^Plannotator /, "")

/** A plugin that was not set up has no launcher. On Windows both are batch files, which only cmd is sure to start. */
async function commandOf($: Api): Promise<ReadonlyArray<string>> {
  const isWindows = !$.plugin.root.startsWith("/")
  const launcher = `${$.plugin.root}/${launcherFile(isWindows)}`
  const program = (await $.fs.exists(launcher)) ? launcher : "plannotator"
  return isWindows ? ["cmd.exe", "/d", "/c", program.replaceAll("/", "\\")] : [program]
}

/** `spawn`, because its child ends with the loop and with the module. One left behind would go on claiming verdicts. */
async function runCli($: Api, input: string, signal: AbortSignal): ReturnType<PluginPort["runCli"]> {
  const argv = [...(await commandOf($)), "plugin"]
  if (signal.aborted) throw new Error("the call was given up")
  const child = $.process.spawn({ argv, input })
  signal.addEventListener("abort", () => void child.return(undefined).catch(() => {}))
  const output = { stdout: "", stderr: "" }
  for await (const { stream, text } of child) output[stream] += text
  return output
}

/** Everything on `$` acts on whichever conversation is in the terminal now. */
async function expectCurrent($: Api, conversation: string): Promise<void> {
  if ((await $.session.id()) !== conversation) throw new Error("another conversation is open now")
}

export function portOf($: Api, whenIdle: (signal: AbortSignal) => Promise<void>): PluginPort {
  return {
    name: "claude-code",
    runCli: (stdin, signal) => runCli($, stdin, signal),
    tell: async (_, { text }) => $.ui.log(lineOf(text)),
    whenIdle: (_, signal) => whenIdle(signal),
    startTurn: async (conversation, text) => {
      await expectCurrent($, conversation)
      const { drop } = await $.prompt.submit({ text })
      if (drop !== undefined) throw new Error(drop)
    },
    messages: async (conversation, side) => {
      await expectCurrent($, conversation)
      return (await $.session.messages()).flatMap(({ role, text }) => (role === side ? text : []))
    },
    answer: async (conversation, prompt, write, signal) => {
      await expectCurrent($, conversation)
      await answer($, prompt, write, signal)
    },
    recall: (conversation) => $.store.get(keyOf(conversation)),
    remember: async (conversation, value) => {
      await (value === undefined ? $.store.delete(keyOf(conversation)) : $.store.set(keyOf(conversation), value))
    }
  }
}
