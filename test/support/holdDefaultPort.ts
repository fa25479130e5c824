import { createServer } from "node:net"
import { DEFAULT_PORT, LOOPBACK } from "../../src/domain/machine/network.ts"

/** While one test's server is down, another's could take the default port, and the first one's tab would never come back. */
export default () => {
  const holder = createServer((socket) => socket.destroy()).on("error", () => {})
  holder.listen(DEFAULT_PORT, LOOPBACK).unref()
  return () => void holder.close()
}
