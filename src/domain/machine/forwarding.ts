import { forShell } from "../text/text.ts"
import { authority, isLocalName, localAddress } from "./network.ts"
import type { Variables } from "./variables.ts"

/** The command that makes a link work on the person's own machine. A link with another host's name needs none. */
export const forwardingCommand = (
  link: string,
  server: { readonly bind: string; readonly port: number },
  { variables, hostName }: { readonly variables: Variables; readonly hostName: string }
): string | undefined => {
  const { hostname, port } = new URL(link)
  if (!isLocalName(hostname)) return undefined
  // The client's address and port, and then ours.
  const [, , address = hostName, sshPort = "22"] = variables.SSH_CONNECTION?.trim().split(/\s+/) ?? []
  const user = variables.USER || variables.LOGNAME || variables.USERNAME
  return [
    ...["ssh", "-L", `${port || 80}:${authority(localAddress(server.bind), server.port)}`, "-N"],
    ...(sshPort === "22" ? [] : ["-p", sshPort]),
    user ? `${user}@${address}` : address
  ]
    .map(forShell)
    .join(" ")
}
