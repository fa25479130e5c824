import { once } from "node:events"
import { chmodSync } from "node:fs"
import * as Http from "node:http"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { onTestFinished } from "vitest"
import { sandbox } from "../support/sandbox.ts"
import { answer, type Route, website } from "../support/website.ts"
import { newTalk, TALKS, type Talk } from "./mockTalk.ts"

export type Program = "gh" | "glab"

export const TOKEN = "token-of-the-test"
export const HEAD = "c0ffee".padEnd(40, "0")
export const URLS = {
  gh: "https://github.com/acme/shop/pull/7",
  glab: "https://gitlab.com/acme/web/shop/-/merge_requests/7"
}

export const SELF_HOSTED = { gh: "code.example.test", glab: "git.example.test:8443" }

export interface Row {
  path: string
  patch?: string
  more?: object
}

export interface Request {
  diff: string | Route
  head?: string
  rows?: ReadonlyArray<Row>
  count?: number | string
  /** Changed lines in all, as GitHub counts them. */
  lines?: number
  contents?: Record<string, string>
  description?: string
  /** Oldest first. Each is the child of the one before, and `rows` are its own changes. */
  commits?: ReadonlyArray<{ id: string; message: string; rows: ReadonlyArray<Row> }>
  /** Answers everything instead. */
  fault?: Route
  talk?: Partial<Talk>
  /** Stands between a write and the forge. `take` has the forge carry it out, and gives its answer. */
  onWrite?: (take: () => Route) => Route | Promise<Route>
}

const json =
  (value: unknown, status = 200): Route =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value))

export const refusal = (status: number, message: string): Route => json({ message }, status)

const FORGES = {
  gh: {
    request: /^(\/api\/v3)?\/repos\/acme\/shop\/pulls\/7/,
    contents: /\/repos\/acme\/shop\/contents\/(.*)/,
    summary: (count, lines, sha) => ({
      changed_files: count,
      additions: lines,
      deletions: 0,
      base: { sha: "ba5e", ref: "main" },
      head: { sha, ref: "cart" }
    }),
    row: ({ path, patch }: Row) => ({ filename: path, status: "modified", additions: 1, deletions: 1, patch })
  },
  glab: {
    request: /^\/api\/v4\/projects\/acme%2Fweb%2Fshop\/merge_requests\/7/,
    contents: /\/projects\/acme%2Fweb%2Fshop\/repository\/files\/([^/]*)\/raw/,
    summary: (count, _lines, sha) => ({
      changes_count: `${count}`,
      source_branch: "cart",
      target_branch: "main",
      diff_refs: { head_sha: sha }
    }),
    row: ({ path, patch = "" }: Row) => ({
      old_path: path,
      new_path: path,
      a_mode: "100644",
      b_mode: "100644",
      diff: patch
    })
  }
}

const historyRoute = (program: Program, { commits = [] }: Request, { pathname, searchParams }: URL) => {
  if (pathname.endsWith("7/commits"))
    return json(
      program === "gh"
        ? commits.map(({ id, message }, n) => ({
            sha: id,
            parents: [{ sha: commits[n - 1]?.id ?? "ba5e" }],
            commit: { message }
          }))
        : commits.map(({ id, message }) => ({ id, parent_ids: [], message })).reverse()
    )
  if (!pathname.includes("/compare")) return undefined
  const to = searchParams.get("to") ?? pathname.split("...")[1]
  const rows = commits.find(({ id }) => id === to)?.rows.map((row) => FORGES[program].row(row))
  return json(program === "gh" ? { files: rows } : { diffs: rows })
}

const routeOf = (program: Program, request: Request, talk: Talk, asked: Http.IncomingMessage, sent: string): Route => {
  const forge = FORGES[program]
  const { pathname, searchParams } = new URL(asked.url ?? "", "http://forge")
  const rest = pathname.replace(forge.request, "")
  if (request.fault) return request.fault
  if (!JSON.stringify(asked.headers).includes(TOKEN)) return refusal(401, "Bad credentials")
  if (sent && !asked.headers["content-type"]?.startsWith("application/json")) return refusal(415, "Unsupported type")
  const history = historyRoute(program, request, new URL(asked.url ?? "", "http://forge"))
  if (history) return history
  const head = request.head ?? HEAD
  if (typeof request.diff === "string" && !talk.diffs.has(head)) talk.diffs.set(head, request.diff)
  const talked = TALKS[program](talk, { path: rest, query: searchParams, json: sent && JSON.parse(sent), head })
  if (talked) return json(talked[1], talked[0])
  if (rest === "/raw_diffs" || (rest === "" && asked.headers.accept?.includes(".diff")))
    return typeof request.diff === "string" ? answer("text/plain; charset=utf-8", request.diff) : request.diff
  if (rest === "")
    return json({
      title: "Add a cart",
      [program === "gh" ? "body" : "description"]: request.description ?? null,
      ...forge.summary(request.count ?? request.rows?.length ?? 1, request.lines ?? 0, request.head ?? HEAD)
    })
  if (rest === "/files" || rest === "/diffs") {
    const [size, page] = ["per_page", "page"].map((name) => Number(searchParams.get(name)))
    if (program === "glab" && size > 30) return refusal(500, "Internal Server Error")
    return json(
      (request.rows ?? []).slice((page - 1) * size, page * size).map((row) => ({ ...forge.row(row), ...row.more }))
    )
  }
  const content = request.contents?.[decodeURIComponent(forge.contents.exec(pathname)?.[1] ?? "")]
  return content !== undefined && searchParams.get("ref") === (request.head ?? HEAD)
    ? answer("text/plain; charset=utf-8", content)
    : refusal(404, "Not Found")
}

/** A forge on loopback with one request, and a sandbox in whose home the program is set to ask nothing else. */
export const mockForge = async (program: Program, path: string, request: Request) => {
  const asked: Array<string> = []
  const writes: Array<string> = []
  const talk = newTalk(request.talk)
  const route: Route = async (response, incoming) => {
    asked.push(incoming.url ?? "")
    const sent = await text(incoming)
    const take = () => routeOf(program, request, talk, incoming, sent)
    const isWrite = incoming.method !== "GET" && !sent.startsWith('{"query":"query')
    if (isWrite) writes.push(sent)
    return (isWrite && request.onWrite ? await request.onWrite(take) : take())(response, incoming)
  }
  const { port } = await website({ "*": route })
  const env: Record<string, string> = {
    ...(program === "gh"
      ? { GH_TOKEN: TOKEN, GH_ENTERPRISE_TOKEN: TOKEN, GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" }
      : { GITLAB_TOKEN: TOKEN })
  }
  const box = sandbox({}, { env })
  box.write(`~/bin/${program}`, { symlink: path })
  env.PATH = join(box.home, "bin")
  if (program === "gh") {
    const socket = join(box.parent, "forge")
    const server = Http.createServer((incoming, response) => route(response, incoming))
    await once(server.listen(socket), "listening")
    onTestFinished(() => server.close().closeAllConnections())
    box.write("~/.config/gh/config.yml", `version: "1"\nhttp_unix_socket: ${socket}\n`)
  } else {
    const hosts = ["gitlab.com", SELF_HOSTED.glab].map(
      (host) => `  "${host}":\n    api_protocol: http\n    api_host: 127.0.0.1:${port}\n`
    )
    chmodSync(
      box.write("~/.config/glab-cli/config.yml", `check_update: false\ntelemetry: false\nhosts:\n${hosts.join("")}`),
      0o600
    )
  }
  return { box, asked, writes, request, talk }
}
