// Runs as a classic worker, so that it can load an engine with `importScripts`.
import type { DiagramEngine } from "../languages.ts"

export interface Order {
  readonly engine: DiagramEngine
  /** The URL of the script that defines the engine. */
  readonly library: string
  readonly source: string
}

export type Outcome = { readonly svg: string } | { readonly error: string }

declare const importScripts: (url: string) => void
declare const mermaid: typeof import("mermaid").default
declare const Viz: typeof import("@viz-js/viz")

let graphviz: ReturnType<typeof Viz.instance> | undefined

const ENGINES: Record<DiagramEngine, (source: string) => Promise<string>> = {
  mermaid: async (source) => {
    mermaid.initialize({ securityLevel: "strict" })
    return (await mermaid.render("diagram", source)).svg
  },
  graphviz: async (source) => {
    graphviz ??= Viz.instance()
    return (await graphviz).renderString(source, { format: "svg", graphAttributes: { bgcolor: "transparent" } })
  }
}

const loaded = new Set<string>()

const outcomeOf = async ({ engine, library, source }: Order): Promise<Outcome> => {
  try {
    if (!loaded.has(library)) importScripts(library)
    loaded.add(library)
    return { svg: await ENGINES[engine](source) }
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) }
  }
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => postMessage(await outcomeOf(data)))
