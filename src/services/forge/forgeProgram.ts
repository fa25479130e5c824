import { homedir } from "node:os"
import { parse } from "node:path"
import * as Effect from "effect/Effect"
import { ForgeFailed } from "../../domain/errors/forge.ts"
import { MOST_PATCH_BYTES } from "../../domain/errors/patch.ts"
import { schemaReason } from "../../domain/errors/reason.ts"
import { type Answer, answerIn } from "../../domain/forge/answers.ts"
import type { ForgeApi } from "../../domain/forge/api.ts"
import { github } from "../../domain/forge/github.ts"
import { gitlab } from "../../domain/forge/gitlab.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Write } from "../../domain/forge/writes.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import * as Schema from "../../domain/Schema.ts"
import { type Ended, runProgram } from "../Process.ts"

const MOST_SECONDS = 120
// gh 2.102 prints no text that holds an ESC byte without this flag, and gh 2.88 rejects the flag.
const ESCAPES = "--allow-escape-sequences"

/** The programs say these things in words and with exit 1 alone. The first match counts. */
const PROBLEMS: ReadonlyArray<readonly [RegExp, ForgeFailed["problem"]]> = [
  [/rate limit|HTTP 429/i, "rateLimited"],
  [/HTTP 401|auth login|Unauthenticated|set the GH_\w*TOKEN/, "loggedOut"],
  [/HTTP 404|Could not resolve to a/, "notFound"],
  [/HTTP \d{3}/, "refused"]
]

export const apiOf = (pull: Pull): ForgeApi => (pull.program === "gh" ? github : gitlab)

export const forgeFailure = ({ program, url }: Pull, problem: ForgeFailed["problem"], said = ""): ForgeFailed =>
  new ForgeFailed({ program, url, problem, said })

const start = (pull: Pull, variables: Variables, call: ReadonlyArray<string>, json?: object) =>
  runProgram({
    file: pull.program,
    args: [
      "api",
      // `--hostname` takes no port, and the variable does.
      ...(pull.host.includes(":") ? [] : ["--hostname", pull.host]),
      ...call,
      // glab sets no type for its input.
      ...(json ? ["-X", "POST", "--input", "-", "-H", "Content-Type: application/json"] : [])
    ],
    input: json && JSON.stringify(json),
    // Outside any repository, whose remotes would otherwise have a say.
    cwd: parse(homedir()).root,
    env: { ...variables, [apiOf(pull).hostVariable]: pull.host, NO_COLOR: "1" },
    seconds: MOST_SECONDS,
    mostBytes: MOST_PATCH_BYTES
  }).pipe(
    Effect.mapError(({ problem, message }) =>
      problem === "missing"
        ? forgeFailure(pull, "missing")
        : forgeFailure(pull, problem === "tooMuchOutput" ? "badAnswer" : "unreachable", message)
    )
  )

const failureIn = (pull: Pull, { complaint }: Ended): ForgeFailed => {
  const said = complaint.replace(/\s+/g, " ")
  return forgeFailure(pull, PROBLEMS.find(([words]) => words.test(said))?.[1] ?? "unreachable", said.slice(0, 400))
}

const run = (...call: Parameters<typeof start>): Effect.Effect<Buffer, ForgeFailed> =>
  Effect.flatMap(start(...call), (ended) =>
    ended.code === 0 ? Effect.succeed(ended.stdout) : failureIn(call[0], ended)
  )

/** One GET through `gh api` or `glab api`, as the person who is logged in there. */
export const askForge = (pull: Pull, variables: Variables, call: ReadonlyArray<string>) =>
  Effect.catchIf(
    run(pull, variables, call),
    ({ said }) => said.includes(ESCAPES),
    () => run(pull, variables, [...call, ESCAPES])
  )

/** A GET, or with `query` a GraphQL query. */
export const askForJson = <A, I>(
  pull: Pull,
  variables: Variables,
  path: string,
  schema: Schema.Schema<A, I>,
  query?: object
): Effect.Effect<A, ForgeFailed> =>
  Effect.flatMap(run(pull, variables, [path], query), (bytes) =>
    Effect.mapError(Schema.decode(Schema.parseJson(schema))(bytes.toString()), (error) =>
      forgeFailure(pull, "badAnswer", schemaReason(error))
    )
  )

/** It bounds a server that never gives a last page. */
export const MOST_PAGES = 50

export const tooManyPages = (pull: Pull): ForgeFailed =>
  forgeFailure(pull, "badAnswer", `A list goes on for more than ${MOST_PAGES} pages.`)

/** One POST, never repeated. The status and the reason for a refusal are only on stdout. */
export const tellForge = (pull: Pull, variables: Variables, { path, json }: Write): Effect.Effect<Answer> =>
  start(pull, variables, [path, "--include"], json).pipe(
    Effect.flatMap((ended) => {
      const answer = answerIn(ended.stdout.toString())
      return answer ? Effect.succeed(answer) : failureIn(pull, ended)
    }),
    Effect.catchAll(({ problem, reason }) =>
      Effect.succeed<Answer>({
        outcome: problem === "missing" || problem === "loggedOut" ? "refused" : "unclear",
        said: reason
      })
    )
  )
