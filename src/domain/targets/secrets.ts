const NAMES = [
  /\.env(rc|~|[._-].+)?|.+\.env|\.dev\.vars(\..+)?/,
  /id_(rsa|dsa|ecdsa|ed25519)([_-][^.]+)?(\.(bak|old))?|ssh_host_\w+_key|\.ssh\/(?!config$|known_hosts|authorized_keys)[^/]+/,
  /.+\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|tfvars|tfvars\.json|tfstate|tfstate\.backup|kubeconfig)/,
  /[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|git-credentials|my\.cnf|s3cfg|vault-token|dockercfg)/,
  /kubeconfig|\.kube\/config|\.docker\/config\.json/,
  /\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|properties|txt))?/,
  /(client_secret|service[-_]?account)[^/]*\.json/
]

const SECRET_NAME = new RegExp(`(^|/)(${NAMES.map(({ source }) => source).join("|")})$`, "i")
const MEANT_TO_BE_SHARED = /[._-](example|sample|template|dist|pub)(\.\w+)?$/i

/** Whether files of this name usually hold passwords, tokens or private keys. */
export const hasSecretName = (path: string): boolean =>
  SECRET_NAME.test(path.replaceAll("\\", "/")) && !MEANT_TO_BE_SHARED.test(path)

// Code that only mentions the first line has no key after it. In JSON, the line ends are escapes.
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[\s\S]{0,200}?[A-Za-z0-9+/]{60}/

export const holdsPrivateKey = (text: string): boolean => text.includes("PRIVATE KEY") && PRIVATE_KEY.test(text)
