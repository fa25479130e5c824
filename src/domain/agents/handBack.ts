import * as Option from "effect/Option"
import type { Variables } from "../machine/variables.ts"
import * as Schema from "../Schema.ts"

// For a host whose shell tool a plugin cannot answer. The command runs, so the person's permission rules apply to it.
// Told by a variable that it is taken over, it only says where it ran, and the plugin then replaces that result.

/** Holds the OpenCode session whose command is meant. */
export const TAKEN_OVER = "PLANNOTATOR_TAKEN_OVER"

const LEAD = "Left to Plannotator's plugin, in "

/** What the command prints instead of doing its work, if it is taken over. */
export const handBack = (variables: Variables, cwd: string): string | undefined =>
  variables[TAKEN_OVER] && variables[TAKEN_OVER] === variables.OPENCODE_SESSION_ID
    ? `${LEAD}${JSON.stringify(cwd)}`
    : undefined

/** The shell's directory, if this is the output of a command that was handed back. */
export const handedBackIn = (output: string): string | undefined => {
  const line = output.split("\n").find((line) => line.startsWith(LEAD))
  return Option.getOrUndefined(Schema.decodeUnknownOption(Schema.parseJson(Schema.String))(line?.slice(LEAD.length)))
}
