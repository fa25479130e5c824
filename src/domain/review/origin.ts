import { baseName } from "../text/baseName.ts"
import type { HostName } from "./conversation.ts"
import type { Origin } from "./request.ts"
import type { Review } from "./review.ts"
import type { Subject } from "./subject.ts"

const AGENT_NAMES: Readonly<Record<string, string>> = {
  "claude-code": "Claude Code",
  opencode: "OpenCode",
  pi: "Pi",
  codex: "Codex",
  "copilot-cli": "Copilot",
  "gemini-cli": "Gemini",
  amp: "Amp",
  mcp: "MCP client"
} satisfies Partial<Record<HostName, string>>

/** The folder that a subject belongs to. A URL, a patch and a pull request have none. */
export const folderOf = ({ diff, project, files }: Subject): string | undefined =>
  (diff && "root" in diff ? diff.root : undefined) ?? project ?? files?.roots[0]

/** As the person reads it. A request that does not say where it came from goes by its subject's folder. */
export const originOf = ({ request, subject }: Pick<Review, "request" | "subject">): Origin => {
  const {
    project = baseName(folderOf(subject) ?? ""),
    branch,
    agent = request.conversation?.host
  } = request.origin ?? {}
  return {
    project: project || undefined,
    branch,
    agent: agent && Object.hasOwn(AGENT_NAMES, agent) ? AGENT_NAMES[agent] : agent
  }
}
