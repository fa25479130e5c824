import * as Either from "effect/Either"

/** One of a host's agents that a person can talk to. Names mean nothing: people rename and replace them. */
export interface Agent {
  readonly name: string
  /** In order: the last that matches counts. */
  readonly rules: ReadonlyArray<{ readonly action: string; readonly resource: string; readonly effect: string }>
}

export const canEdit = ({ rules }: Agent): boolean =>
  rules.findLast(({ action, resource }) => resource === "*" && (action === "edit" || action === "*"))?.effect !== "deny"

/** Who carries out an approved plan, or why that would be a guess. `agents` starts with the host's default. */
export const builderAfter = (
  planner: string | undefined,
  agents: ReadonlyArray<Agent>
): Either.Either<string, string> => {
  const editors = agents.filter(canEdit).map(({ name }) => name)
  const builder = [planner, agents[0]?.name, editors.length === 1 ? editors[0] : undefined].find(
    (name) => name !== undefined && editors.includes(name)
  )
  return Either.fromNullable(builder, () =>
    editors.length === 0 ? "no agent may edit files" : `it could be any of ${editors.join(", ")}`
  )
}

export const PLANNING_HINT =
  "When your plan is ready, call submit_plan with all of it, so that the person can review it. Its approval ends planning."
