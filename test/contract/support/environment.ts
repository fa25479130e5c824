import { afterAll } from "vitest"

/** A plugin hands its process's variables to the command. The worker's next file gets the real ones back. */
export const withOnlyVariables = (variables: NodeJS.ProcessEnv): void => {
  const { env } = process
  process.env = variables
  afterAll(() => void Object.assign(process, { env }))
}
