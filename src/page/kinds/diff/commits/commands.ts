import type { Command } from "../../../state/commands.ts"
import { canStep, extendTo, showStep, stepBeside } from "./state.ts"

const isOffered = (): boolean => canStep.value

export const COMMIT_COMMANDS: ReadonlyArray<Command> = [
  { label: "Next commit", keys: ["."], run: () => showStep(stepBeside(1)), isOffered },
  { label: "Previous commit", keys: [","], run: () => showStep(stepBeside(-1)), isOffered },
  { label: "Take in the next commit too", keys: [">"], run: () => extendTo(stepBeside(1)), isOffered },
  { label: "Take in the previous commit too", keys: ["<"], run: () => extendTo(stepBeside(-1)), isOffered },
  { label: "All commits", keys: ["="], run: () => showStep(undefined), isOffered }
]
