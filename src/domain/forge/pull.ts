import * as Either from "effect/Either"
import { InvalidPullUrl } from "../errors/forge.ts"
import { type Variables, variablesWhere } from "../machine/variables.ts"

/** A pull request on GitHub, or a merge request on GitLab. */
export interface Pull {
  readonly program: "gh" | "glab"
  readonly host: string
  /** `owner/repo`, or a project's path with all its groups. */
  readonly project: string
  readonly number: string
  /** The same for every tab of the request's page. */
  readonly url: string
}

const PATHS = [
  { program: "glab", marker: "-/merge_requests", form: /^\/((?:[\w.-]+\/)+?[\w.-]+)\/-\/merge_requests\/([1-9]\d*)/ },
  { program: "gh", marker: "pull", form: /^\/([\w.-]+\/[\w.-]+)\/pull\/([1-9]\d*)/ }
] as const

export const pullAt = (word: string): Either.Either<Pull, InvalidPullUrl> => {
  const url = /^https?:\/\/\w/i.test(word) && URL.canParse(word) ? new URL(word) : undefined
  for (const { program, marker, form } of PATHS) {
    const [matched, project, number] = form.exec(url?.pathname ?? "") ?? []
    if (!url || !matched || !project || !number || !/^(\/|(\.diff|\.patch)?$)/.test(url.pathname.slice(matched.length)))
      continue
    const host = url.host.replace(/^www\.(?=git(hub|lab)\.com$)/, "")
    return Either.right({
      program,
      host,
      project,
      number,
      url: `${url.protocol}//${host}/${project}/${marker}/${number}`
    })
  }
  return Either.left(new InvalidPullUrl({ url: word }))
}

/** As the forge writes it: `acme/shop#7` or `acme/shop!7`. */
export const pullName = ({ program, project, number }: Pull): string =>
  `${project}${program === "gh" ? "#" : "!"}${number}`

// Where the program, its settings and its keyring are, and how it reaches the network.
const SHARED =
  /^(PATH|HOME|USER|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|(HTTPS?|NO|ALL)_PROXY|SSL_CERT_(FILE|DIR))$/i
const OWN = {
  gh: /^(GH_(?!FORCE_TTY|DEBUG)\w+|GITHUB_(ENTERPRISE_)?TOKEN|DO_NOT_TRACK)$/,
  glab: /^((GITLAB|GLAB|GL)_(?!DEBUG)\w+|OAUTH_TOKEN|CI_JOB_TOKEN|CI_SERVER_\w+)$/
}

/** The caller's variables that this request's program needs, and none of its other secrets. */
export const variablesFor = (pull: Pull, all: Variables): Readonly<Record<string, string>> =>
  variablesWhere(all, (name) => SHARED.test(name) || OWN[pull.program].test(name))

/** The logins among them. A short value would be found in any text. */
export const tokensAmong = (variables: Variables): ReadonlyArray<string> =>
  Object.entries(variables).flatMap(([name, value = ""]) => (name.endsWith("_TOKEN") && value.length >= 8 ? value : []))
