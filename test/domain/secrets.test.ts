import { generateKeyPairSync } from "node:crypto"
import { expect, test } from "vitest"
import { hasSecretName, holdsPrivateKey } from "../../src/domain/targets/secrets.ts"

test.each([
  [true, ".env api/.ENV.production prod.env .envrc id_rsa keys/id_ed25519_deploy .ssh/work tls/site.key app.p12"],
  [true, ".npmrc .aws/credentials C:\\app\\secrets.yaml client_secret_1.json terraform.tfstate .kube/config"],
  [false, ".env.example .env.local.sample example.env.template id_rsa.pub .ssh/config src/env.ts .environment"],
  [false, "secrets.ts docs/credentials.md secrets/README.md id_rsa_parser.py keymap.json monkey"]
])("a secret's name: %s", (isSecret, names) => {
  for (const name of names.split(" ")) expect(hasSecretName(name), name).toBe(isSecret)
})

test("a private key is found in a diff and in JSON, and code that names one is none", () => {
  const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString()
  expect([key.replace(/^/gm, "+"), JSON.stringify({ key })].map(holdsPrivateKey)).toEqual([true, true])
  expect(holdsPrivateKey(`if (text.startsWith("${key.split("\n")[0]}")) return parse(text)`)).toBe(false)
})
