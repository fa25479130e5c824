import type { Variables } from "./variables.ts"

/** An empty string stands for none. */
export interface Proxies {
  readonly httpProxy: string
  readonly httpsProxy: string
  readonly noProxy: string
}

export const NO_PROXIES: Proxies = { httpProxy: "", httpsProxy: "", noProxy: "" }

/** As curl reads them: the lower-case name wins, and a proxy with no scheme speaks HTTP. */
export const proxiesIn = (variables: Variables): Proxies => {
  const value = (name: string): string => variables[name]?.trim() || variables[name.toUpperCase()]?.trim() || ""
  const proxy = (name: string): string => value(name).replace(/^(?!\w+:\/\/)(?=.)/, "http://")
  return { httpProxy: proxy("http_proxy"), httpsProxy: proxy("https_proxy"), noProxy: value("no_proxy") }
}
