import { computed, effect, signal, untracked } from "@preact/signals"
import { call } from "../../state/call.ts"
import { assetsRevision, type Shown } from "../../state/documents.ts"
import { view } from "../../state/review.ts"
import { complain } from "../../state/toasts.ts"

const CHECK_PROXY_MILLIS = 2000

/** The documents whose remote content the person has allowed, until the tab is reloaded. */
const allowedRemote = signal<ReadonlyArray<string>>([])

const requestId = computed(() => view.value.request.id)

/** Finds the address for a document's frame, and says when to load it. */
export const frameLoader = ({ path, onDisk: isFile }: Shown) => {
  const load = signal<{ readonly url: string } | undefined>(undefined)
  /** A live app's. The tab's history keeps it across a reload. */
  const route = signal<string | undefined>(
    isFile ? undefined : (history.state?.route ?? path.replace(/^\w+:\/\/[^/]+/, ""))
  )
  const allowsRemote = computed(() => allowedRemote.value.includes(path))
  let address = ""

  const locate = (): Promise<string> =>
    isFile ? call("frame", { path, remote: allowsRemote.peek() }) : call("app", {})

  const goTo = (next: string | undefined): void => {
    route.value = next
    if (address) load.value = { url: address + (next ?? "") }
  }

  const reload = (): Promise<void> =>
    locate().then((found) => {
      address = found
      goTo(route.peek())
    }, complain)

  const noteRoute = (next: string): void => {
    if (isFile || next === route.peek()) return
    route.value = next
    history.replaceState({ route: next }, "")
  }

  const allowRemote = (): void => {
    allowedRemote.value = [...allowedRemote.peek(), path]
  }

  /** Gives a function that stops it. */
  const start = (): (() => void) => {
    if (isFile) {
      // A style or a script may have changed, here or on the web, and left the HTML as it was.
      return effect(() => void [allowsRemote.value, requestId.value, assetsRevision.value, untracked(reload)])
    }
    void reload()
    // A restarted server starts the proxy when it is asked for it. A lost server has its own notice.
    const timer = setInterval(
      () => locate().then((found) => (found === address ? undefined : reload()), String),
      CHECK_PROXY_MILLIS
    )
    return () => clearInterval(timer)
  }

  return { load, route, allowsRemote, goTo, reload, noteRoute, allowRemote, start }
}

export type FrameLoader = ReturnType<typeof frameLoader>
