import { PLAN_TOOL } from "../../domain/agents/planTool.ts"
import { TOOL } from "../../domain/agents/tool.ts"
import * as Schema from "../../domain/Schema.ts"
import type { Context, Pi } from "./api.ts"
import { lastStored, tell } from "./session.ts"

/** Of the command, the flag, the footer's status and the session's entry. */
const NAME = "plannotator-plan"

const READING_TOOLS = ["read", "grep", "find", "ls"]

/** `tools` are those to go back to. */
const isStored = Schema.is(Schema.Struct({ isPlanning: Schema.Boolean, tools: Schema.Array(Schema.String) }))

export const PLANNING_RULE = `You are in plan mode. Read what you need and change nothing. When you know what to do, give your plan to ${PLAN_TOOL.name}, not as a message. Its approval gives you your other tools back.`

/** While it is on, the agent can only read and submit a plan. It is stored in the session, so a restart does not end it. */
export const addPlanMode = (pi: Pi): { readonly leave: (context: Context) => void } => {
  const stateOf = (context: Context) => {
    const stored = lastStored(context, NAME)
    return isStored(stored) ? stored : undefined
  }

  const isAllowed = (tool: string): boolean =>
    [...READING_TOOLS, TOOL.name, PLAN_TOOL.name].includes(tool) ||
    pi.getAllTools().some(({ name, annotations }) => name === tool && annotations?.readOnlyHint === true)

  /** Pi restores the tools of a session's last request, which may be from before the mode changed. */
  const apply = (context: Context): void => {
    const state = stateOf(context)
    if (!state) return
    if (state.isPlanning)
      pi.setActiveTools([...new Set([...READING_TOOLS, ...state.tools.filter(isAllowed), PLAN_TOOL.name])])
    else if (pi.getActiveTools().includes(PLAN_TOOL.name)) pi.setActiveTools(state.tools)
    context.ui.setStatus(NAME, state.isPlanning ? "plan mode" : undefined)
  }

  const set = (context: Context, isPlanning: boolean): void => {
    const state = stateOf(context)
    if (isPlanning === (state?.isPlanning ?? false)) return
    const active = pi.getActiveTools().filter((name) => name !== PLAN_TOOL.name)
    // Another extension may have added a tool meanwhile.
    const added = active.filter((name) => !READING_TOOLS.includes(name))
    pi.appendEntry(NAME, { isPlanning, tools: isPlanning ? active : [...new Set([...(state?.tools ?? []), ...added])] })
    apply(context)
  }

  pi.registerFlag(NAME, { description: "Start in plan mode", type: "boolean" })
  pi.registerCommand(NAME, {
    description: "Plan a task for review in the browser, or turn plan mode on or off",
    handler: async (text, context) => {
      const task = text.trim()
      const isPlanning = task !== "" || !stateOf(context)?.isPlanning
      set(context, isPlanning)
      const news = isPlanning ? `on: the agent only reads until you approve its plan. /${NAME} turns it off` : "off"
      tell(context, { level: "info", text: `Plan mode is ${news}.` })
      if (task) pi.sendUserMessage(task, { deliverAs: "followUp" })
    }
  })

  pi.on("session_start", async ({ reason }, context) => {
    apply(context)
    if (reason === "startup" && pi.getFlag(NAME) === true) set(context, true)
  })
  pi.on("session_tree", async (_, context) => apply(context))
  // A tool can be called without being in our list: by another tool, or once its extension has activated it.
  pi.on("tool_call", async ({ toolName }, context) =>
    stateOf(context)?.isPlanning && !isAllowed(toolName) ? { block: true as const, reason: PLANNING_RULE } : undefined
  )

  return { leave: (context: Context): void => set(context, false) }
}
