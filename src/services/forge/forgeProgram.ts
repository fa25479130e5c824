import { homedir } from "node:os"
import { parse } from "node:path"
import * as Effect from "effect/Effect"
import { ForgeFailed } from "../../domain/errors/forge.ts"
import { MOST_PATCH_BYTES } from "../../domain/errors/patch.ts"
import type { ForgeApi } from "../../domain/forge/api.ts"
import { github } from "../../domain/forge/github.ts"
import { gitlab } from "../../domain/forge/gitlab.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import { runProgram } from "../Process.ts"

const MOST_SECONDS = 120
// gh 2.102 prints no text that holds an ESC byte without this flag, and gh 2.88 rejects the flag.
const ESCAPES = "--allow-escape-sequences"

/** The programs say these things in words and with exit 1 alone. The first match counts. */
const PROBLEMS: ReadonlyArray<readonly [RegExp, ForgeFailed["problem"]]> = [
  [/rate limit|HTTP 429/i, "rateLimited"],
  [/HTTP 401|auth login|Unauthenticated|set the GH_\w*TOKEN/, "loggedOut"],
  [/HTTP 404/, "notFound"],
  [/HTTP \d{3}/, "refused"]
]

export const apiOf = (pull: Pull): ForgeApi => (pull.program === "gh" ? github : gitlab)

export const forgeFailure = ({ program, url }: Pull, problem: ForgeFailed["problem"], said = ""): ForgeFailed =>
  new ForgeFailed({ program, url, problem, said })

const run = (pull: Pull, variables: Variables, call: ReadonlyArray<string>): Effect.Effect<Buffer, ForgeFailed> =>
  runProgram({
    file: pull.program,
    // `--hostname` takes no port, and the variable does.
    args: ["api", ...(pull.host.includes(":") ? [] : ["--hostname", pull.host]), ...call],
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
    ),
    Effect.flatMap(({ code, stdout, complaint }) => {
      if (code === 0) return Effect.succeed(stdout)
      const said = complaint.replace(/\s+/g, " ")
      return forgeFailure(pull, PROBLEMS.find(([words]) => words.test(said))?.[1] ?? "unreachable", said.slice(0, 400))
    })
  )

/** One GET through `gh api` or `glab api`, as the person who is logged in there. */
export const askForge: typeof run = (pull, variables, call) =>
  Effect.catchIf(
    run(pull, variables, call),
    ({ said }) => said.includes(ESCAPES),
    () => run(pull, variables, [...call, ESCAPES])
  )
