import * as Effect from "effect/Effect"
import { JjFailed } from "../../../domain/errors/diff.ts"
import { type Variables, variablesWhere } from "../../../domain/machine/variables.ts"
import { runProgram } from "../../Process.ts"
import { gitVariables, LIMITS } from "../git/runGit.ts"
import type { Checkout } from "../Vcs.ts"

/** Git's too, since it reads the files. The person's settings define `trunk()`, `mine()` and their own revsets. */
export const jjVariables = (variables: Variables): Readonly<Record<string, string>> => ({
  ...gitVariables(variables),
  ...variablesWhere(variables, (name) => /^JJ_(CONFIG|USER|EMAIL)$/i.test(name))
})

/** Unless it is told which operation to read, jj first records the files on disk and merges operations that ran at once. */
export const bytes = ({ root, variables }: Checkout, args: ReadonlyArray<string>, operation = "@") =>
  runProgram({
    file: "jj",
    args: ["--ignore-working-copy", `--at-operation=${operation}`, "--color=never", "--no-pager", ...args],
    cwd: root,
    env: jjVariables(variables),
    ...LIMITS
  }).pipe(
    Effect.mapError(({ message }) => new JjFailed({ reason: message })),
    Effect.flatMap(({ code, stdout, complaint }) =>
      code === 0 ? Effect.succeed(stdout) : new JjFailed({ reason: complaint })
    )
  )

export const text = (checkout: Checkout, args: ReadonlyArray<string>, operation?: string) =>
  Effect.map(bytes(checkout, args, operation), (output) => output.toString().replace(/\r?\n$/, ""))
