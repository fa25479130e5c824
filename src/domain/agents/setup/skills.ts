// The one text of the three skills. A host adds only its front matter and its way of running a command.

import { QUESTION_SYNTAX } from "../questionSyntax.ts"
import { SLASH_COMMANDS, type SlashCommand } from "../slashCommands.ts"
import { type Launcher, launcherWord } from "./launcher.ts"

interface Skill {
  readonly description: string
  /** What the user is looking at, and what the agent does about their comments. */
  readonly subject: string
  readonly act: string
}

const SKILLS: Record<SlashCommand, Skill> = {
  annotate: {
    description: "Mark up a file, a folder or a URL in the browser, and send the feedback to the agent",
    subject: "a document",
    act: "Each gives the lines and quotes the source, so change exactly that text."
  },
  review: {
    description: "Review code changes or a pull request in the browser, and send the feedback to the agent",
    subject: "code changes",
    act: "Each names the file, the side and the lines. Check it against the code, and say so if you disagree."
  },
  last: {
    description: "Mark up the agent's latest message in the browser, and send the feedback to the agent",
    subject: "your latest message",
    act: "Each quotes what you wrote."
  }
}

export interface SkillHost {
  /** What stands for the text that was typed after the command. */
  readonly typedText: string
  readonly frontMatter?: (hint: string) => Readonly<Record<string, string | boolean>>
  /** The Markdown that gets a shell script run, by the host or by the agent. */
  readonly running: (script: string, command: SlashCommand) => string
  /** A last paragraph. */
  readonly ending?: string
}

/** PowerShell 5.1 pipes ASCII unless it is told otherwise, and its default policy blocks npm's `plannotator.ps1`. */
const inPowerShell = (command: SlashCommand): string => `

In PowerShell run this instead, and write \`plannotator.cmd\` for \`plannotator\` in every later command:

\`\`\`powershell
$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
@'
TYPED_TEXT
'@ | plannotator.cmd ${command} --args-stdin
\`\`\``

/** For a host whose agent runs the command itself. `advice` is about that host's shell. */
export const runByAgent = (
  launcher: Launcher,
  advice: string,
  adapt = (script: string): string => script
): SkillHost => ({
  typedText: "TYPED_TEXT",
  running: (script, command) =>
    `Run this now, and write nothing first. In place of TYPED_TEXT put what the user typed after the command's name, character for character, or nothing if that is all they typed. Do not quote it, and never move it onto the command line: the shell must not read it.

\`\`\`sh
${adapt(script)}
\`\`\`${launcher.isWindows ? inPowerShell(command) : ""}

If the shell does not find the command, write \`${launcherWord(launcher)}\` for its name, now and in every later command.

${advice} If the output says to open the link or to forward a port, pass that on to the user at once.`
})

/** Typed text is the body of a quoted here-document, so the shell neither splits nor expands it. */
const scriptOf = (command: SlashCommand, typedText: string): string =>
  `plannotator ${command} --args-stdin <<'PLANNOTATOR_ARGS_END'\n${typedText}\nPLANNOTATOR_ARGS_END`

const outcomesOf = ({ act }: Skill): ReadonlyArray<string> => [
  `**Feedback** (a heading that ends in "Feedback", then numbered entries): act on every entry now. ${act}`,
  "**An approval**: go on. Notes that come with it are guidance, and need no further review.",
  '**Nothing, "no feedback" or a closed review**: say so in one line and stop. This is not an approval.',
  '**"Could not resolve the arguments"**: the user described a target in words. Work out which file, folder or URL they meant, run the command that the output gives with that target, and treat its output by these rules. Keep `--gate` if the user typed it. If several could be meant, ask.',
  "**An error**: report it to the user and stop. It is not feedback.",
  "**The command timed out or went to the background**: the review is still open, and nothing is lost. Do not open it again, and do not guess the verdict. Run `plannotator wait <id>`, and again if that times out. The id, `pn-` and six digits or letters, is in the command's output; `plannotator sessions` lists it too, with the link for a user who has not seen the page.",
  "**A file's path in place of long output**: read that whole file, then follow these rules."
]

const promptOf = (command: SlashCommand, host: SkillHost): string =>
  `The user is reviewing ${SKILLS[command].subject} in Plannotator, in their browser. The command waits for their verdict.

${host.running(scriptOf(command, host.typedText), command)}

Lines about the link and about waiting are only progress. What to do with the rest of the output:

${outcomesOf(SKILLS[command])
  .map((outcome) => `- ${outcome}`)
  .join("\n")}

After you have acted on feedback, do what its last lines say: answer the numbered entries in one call, and open the review again if they ask for that. The user sees each answer beside their comment. Only they resolve a thread.${command === "annotate" ? `\n\n${QUESTION_SYNTAX}` : ""}${host.ending ? `\n\n${host.ending}` : ""}
`

export interface SkillText {
  readonly name: string
  readonly description: string
  readonly prompt: string
  /** The prompt under its front matter: a `SKILL.md`. */
  readonly text: string
}

export const skillsFor = (host: SkillHost): ReadonlyArray<SkillText> =>
  SLASH_COMMANDS.map(({ command, name, argumentHint }) => {
    const about = { name, description: SKILLS[command].description }
    const fields = Object.entries({ ...about, ...host.frontMatter?.(argumentHint) })
    const frontMatter = fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("")
    const prompt = promptOf(command, host)
    return { ...about, prompt, text: `---\n${frontMatter}---\n\n${prompt}` }
  })

/** The files of each skill, by their paths. By default that is a `SKILL.md` in a folder under `skills`. */
export const skillFiles = (
  host: SkillHost,
  filesOf = ({ name, text }: SkillText): Readonly<Record<string, string>> => ({ [`skills/${name}/SKILL.md`]: text })
): Readonly<Record<string, string>> => Object.assign({}, ...skillsFor(host).map(filesOf))
