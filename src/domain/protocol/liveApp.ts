import { LOOPBACK } from "../machine/network.ts"
import { hasCredentials, pageOf, parseUrl } from "../targets/urls.ts"
import type { Material } from "./serverProtocol.ts"

/** The names under which a review page can frame an app. A content security policy cannot name an IPv6 address. */
export const APP_HOSTS: ReadonlyArray<string> = ["localhost", LOOPBACK]

// Dev servers print 0.0.0.0 as their address, and it leads to this machine.
const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/

/** A URL at which a live app may run. It goes by the name alone, so no answer from DNS can make a proxy lead elsewhere. */
export const appAddress = (location: string): URL | undefined => {
  const url = parseUrl(location)
  return url?.protocol === "http:" && THIS_MACHINE.test(url.hostname) && !hasCredentials(url) ? url : undefined
}

/** The app is shown as it runs, so its one document has no text. */
export const appMaterial = (url: URL): Material => {
  const target = pageOf(url)
  return {
    subject: { kind: "app", title: url.host, target },
    identity: ["app", target],
    contents: [{ path: target, format: "html", onDisk: false, text: "" }]
  }
}
