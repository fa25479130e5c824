import { fileURLToPath } from "node:url"
import { CLIENT_INFO_META_KEY, Server, type ServerContext, type Tool } from "@modelcontextprotocol/server"
import { serveStdio } from "@modelcontextprotocol/server/stdio"
import * as Effect from "effect/Effect"
import { MCP_TOOLS } from "../../domain/agents/mcpTools.ts"
import { inform, reported } from "../../services/HostNotifier.ts"
import type { ToolResult } from "../../services/plugin/AgentTool.ts"
import { ConfirmingTransport } from "./ConfirmingTransport.ts"
import { type Client, type McpOptions, mcpCalls } from "./calls.ts"
import { notifierLayer } from "./notifier.ts"

const ROOTS_MILLIS = 5000

/** Since revision 2026-07-28 a client names itself in each request, and cannot be asked for roots. */
const clientOf = (server: Server, { mcpReq }: ServerContext): Client => {
  const envelope: Readonly<Record<string, unknown>> = mcpReq.envelope ?? {}
  const info = (envelope[CLIENT_INFO_META_KEY] as { readonly name?: string } | undefined) ?? server.getClientVersion()
  const roots = Effect.tryPromise(async (signal) => {
    if (!server.getClientCapabilities()?.roots) return []
    const { roots } = await server.listRoots(undefined, { signal, timeout: ROOTS_MILLIS })
    return roots.map(({ uri }) => fileURLToPath(uri))
  })
  return { name: info?.name ?? "", roots: Effect.orElseSucceed(roots, () => []) }
}

/** Serves until the client closes stdin. */
export const serveMcp = async (options: McpOptions): Promise<void> => {
  const calls = mcpCalls(options)
  const transport = new ConfirmingTransport()
  let acknowledged: Promise<unknown> = Promise.resolve()

  const serve = (): Server => {
    const info = { name: "plannotator", version: options.installation.version }
    // Not `McpServer`, which would check the input itself: a model's blanks must count as absent, as on every host.
    const server = new Server(info, { capabilities: { tools: {} } })
    // The library's type for JSON takes no read-only arrays.
    server.setRequestHandler("tools/list", () => ({ tools: MCP_TOOLS as unknown as Array<Tool> }))
    server.setRequestHandler("tools/call", async ({ params }, context) => {
      const { id, signal } = context.mcpReq
      let result: ToolResult = { isError: true, text: "" }
      const work = Effect.gen(function* () {
        // Until then the last round's feedback counts as unread, and would be given again.
        yield* Effect.promise(() => acknowledged)
        const { text, receipt } = yield* calls.answer(clientOf(server, context), params.name, params.arguments ?? {})
        yield* inform(text)
        if (!receipt) return
        transport.onceWritten(id, signal, () => {
          acknowledged = Promise.all([acknowledged, Effect.runPromise(calls.acknowledge(receipt))])
        })
      })
      const notifier = notifierLayer((said) => {
        result = said
      })
      await Effect.runPromise(Effect.provide(reported(calls.inTime(work)), notifier), { signal })
      return { content: [{ type: "text", text: result.text }], isError: result.isError }
    })
    return server
  }

  serveStdio(serve, { transport, onerror: ({ message }) => console.error(`plannotator mcp: ${message}`) })
  await transport.closed
  await acknowledged
}
