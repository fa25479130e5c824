import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { schemaReason } from "../domain/errors/reason.ts"
import type { NotText, Unreadable } from "../domain/errors/target.ts"
import { BrokenConfig, InvalidValue } from "../domain/errors/usage.ts"
import { Config, switchIn } from "../domain/machine/config.ts"
import { dataDirIn } from "../domain/machine/dataDir.ts"
import { hostNameOf, readPorts } from "../domain/machine/network.ts"
import * as Schema from "../domain/Schema.ts"
import { decodeText } from "../domain/targets/decode.ts"
import { expandPath } from "../domain/targets/words.ts"
import { Environment } from "./Environment.ts"
import { bytesOrNone } from "./files.ts"

const decodeConfig = Schema.decode(Schema.parseJson(Config))

/** The environment and `config.json`, read as the contract orders them. */
export class Settings extends Effect.Service<Settings>()("Settings", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const environment = yield* Environment
    const { variables } = environment

    /** `PLANNOTATOR_<name>`. An empty value is an unset one. */
    const variable = (name: string): string | undefined => variables[`PLANNOTATOR_${name}`]?.trim() || undefined
    const switched = (name: string): boolean | undefined => switchIn(variable(name))
    const pathIn = (name: string): string | undefined => {
      const value = variable(name)
      return value && path.resolve(environment.cwd, expandPath(value, environment))
    }

    const { preferred, otherwise } = dataDirIn(environment, path)
    const dataDir =
      otherwise && !(yield* Effect.orElseSucceed(fs.exists(preferred), () => true)) ? otherwise : preferred

    const configPath = path.join(dataDir, "config.json")
    const config: Effect.Effect<Config, BrokenConfig | NotText | Unreadable> = yield* bytesOrNone(fs, configPath).pipe(
      Effect.flatMap((bytes) => decodeText(bytes, configPath)),
      Effect.flatMap((text) => decodeConfig(text.trim() || "{}")),
      Effect.catchTag("ParseError", (error) => new BrokenConfig({ path: configPath, reason: schemaReason(error) })),
      Effect.cached
    )

    const network = Effect.gen(function* () {
      const urlHost = variable("URL_HOST")
      if (urlHost !== undefined && hostNameOf(urlHost) === undefined) {
        return yield* new InvalidValue({ setting: "PLANNOTATOR_URL_HOST", value: urlHost, expected: "a host name" })
      }
      const bind = variable("BIND")
      const names = [
        urlHost,
        bind?.includes(":") ? `[${bind}]` : bind,
        ...(variable("ALLOWED_HOSTS")?.split(/[\s,]+/) ?? [])
      ]
      const hostNames = names.flatMap((name) => (name && hostNameOf(name)) || [])
      return { ports: yield* readPorts(variable("PORT")), bind, urlHost, hostNames }
    })

    return {
      dataDir,
      root: pathIn("CWD") ?? environment.cwd,
      readyFile: pathIn("READY_FILE"),
      isRemote: switched("REMOTE") ?? Boolean(variables.SSH_TTY || variables.SSH_CONNECTION),
      config,
      network,
      variable,
      switched
    }
  })
}) {}
