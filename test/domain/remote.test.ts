import { expect, test } from "vitest"
import { forwardingCommand } from "../../src/domain/machine/forwarding.ts"
import { freePort } from "../../src/domain/review/tailnet.ts"

test.each([
  ["http://127.0.0.1:9/", "127.0.0.1", { SSH_CONNECTION: "::1 5 fe80::1%eth0 22" }, "9:127.0.0.1:9 -N fe80::1%eth0"],
  ["http://localhost:8080/", "0.0.0.0", { LOGNAME: "dev" }, "8080:127.0.0.1:9 -N dev@box"],
  ["http://[::1]:9/", "::1", { USER: "CORP\\o'neil" }, "'9:[::1]:9' -N 'CORP\\o'\\''neil@box'"],
  ["http://box.test:9/", "0.0.0.0", {}, undefined]
])("the forward for %s", (link, bind, variables, expected) => {
  const command = forwardingCommand(link, { bind, port: 9 }, { variables, hostName: "box" })
  expect(command).toBe(expected && `ssh -L ${expected}`)
})

test("a tailnet port is free of every setting, in the background or another command's", () => {
  expect(freePort(null)).toBe(19443)
  expect(freePort({ Web: { "a:19443": {} }, Foreground: { other: { TCP: { 19444: {} } } } })).toBe(19445)
  expect(freePort({ AllowFunnel: { "a:20000": true } }, 20000)).toBe(20001)
})
