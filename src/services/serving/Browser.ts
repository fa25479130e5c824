import { hostname } from "node:os"
import * as Effect from "effect/Effect"
import { forwardingCommand } from "../../domain/machine/forwarding.ts"
import { LOOPBACK } from "../../domain/machine/network.ts"
import { oneLine } from "../../domain/text/text.ts"
import { Environment } from "../Environment.ts"
import { type HostNotifier, inform } from "../HostNotifier.ts"
import { Process } from "../Process.ts"
import { Settings } from "../Settings.ts"

/** A link, and the server behind it. */
export interface Link {
  readonly url: string
  readonly bind: string
  readonly port: number
}

/** Opens a link for the person. It never waits for the browser, and a failure changes nothing but a line of text. */
export class Browser extends Effect.Service<Browser>()("Browser", {
  effect: Effect.gen(function* () {
    const { variables, platform } = yield* Environment
    const settings = yield* Settings
    const { launch } = yield* Process
    // Without a display, xdg-open would start a text browser that nobody can see.
    const hasDesktop =
      !settings.isRemote &&
      (platform !== "linux" || Boolean(variables.DISPLAY || variables.WAYLAND_DISPLAY || variables.WSL_DISTRO_NAME))

    const configured = settings.switched("SKIP_BROWSER_OPEN")
      ? "none"
      : (settings.variable("BROWSER") ?? (variables.BROWSER?.trim() || undefined))

    /** Says how to reach a link, where the person may be at another machine. */
    const explain = (link: Link, chosen?: string): Effect.Effect<void, never, HostNotifier> => {
      if (!settings.isRemote && ((chosen ?? configured) !== undefined || hasDesktop)) return Effect.void
      const command = forwardingCommand(link.url, link, { variables, hostName: hostname() })
      if (settings.isRemote)
        return command ? inform(`  To reach it, run this on your own machine: ${command}`) : Effect.void
      // A server that listens elsewhere, as in a container, has been made reachable already.
      const hint =
        command && link.bind === LOOPBACK ? `; from another machine, forward its port first: ${command}` : "."
      return inform(`  There is no display here. Open the link yourself${hint}`)
    }

    const open = (url: string, chosen: string | undefined): Effect.Effect<void, never, HostNotifier> => {
      const program = chosen ?? configured
      if (program === "none" || (program === undefined && !hasDesktop)) return Effect.void
      // Only the system can start an application on macOS ("Google Chrome"), or a name or `.cmd` on Windows.
      const isProgram =
        program !== undefined && platform !== "win32" && (platform !== "darwin" || /^\/(?!.*\.app\/?$)/.test(program))
      const bySystem = Effect.tryPromise(async () =>
        (await import("./systemOpener.lazy.ts")).openWithSystem(url, program)
      )
      return (isProgram ? Effect.asVoid(launch(program, [url])) : Effect.asVoid(bySystem)).pipe(
        Effect.catchAll(() => inform(`  Could not start ${oneLine(program ?? "a browser")}. Open the link yourself.`))
      )
    }

    return {
      explain,
      open,
      program: configured,
      isAvailable: configured === undefined ? hasDesktop : configured !== "none"
    }
  })
}) {}
