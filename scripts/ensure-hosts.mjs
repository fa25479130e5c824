// The real programs that `npm run test:hosts` drives, each installed on first use, outside the repository.
// `node scripts/ensure-hosts.mjs [NAME...]` installs ahead of time and prints the paths.
import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs"
import { homedir } from "node:os"
import { join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { onPath } from "./programs.mjs"

/**
 * By name, which is the `program`'s unless two share it. It comes from the `npm` or the `conda` package at `version`. With `anyVersion`, one on
 * the PATH will do, and so will the `debian` package where there is no micromamba.
 */
const HOSTS = {
  claude: { npm: "@anthropic-ai/claude-code", version: "2.1.358" },
  codex: { npm: "@openai/codex", version: "0.169.0" },
  copilot: { npm: "@github/copilot", version: "1.0.102" },
  gemini: { npm: "@google/gemini-cli", version: "0.61.0" },
  inspector: { npm: "@modelcontextprotocol/inspector", version: "2.19.0", program: "mcp-inspector" },
  opencode2: { npm: "@opencode/cli", version: "2.2.5", program: "opencode" },
  opencode1: { npm: "opencode-ai", version: "1.19.5", program: "opencode" },
  pi: { npm: "@earendil-works/pi-coding-agent", version: "1.10.0" },
  // Pi does not start on Node 20.
  node: { conda: "nodejs", version: "22.22.3" },
  sshd: { conda: "openssh", version: "10.5p1" },
  jj: { conda: "jujutsu", version: "0.40.0" },
  tmux: { conda: "tmux", version: "3.5a", anyVersion: true },
  gh: { conda: "gh", version: "2.102.0", anyVersion: true, debian: "gh" },
  glab: { conda: "glab", version: "1.91.0", anyVersion: true, debian: "glab" }
}

export const CACHE = resolve(process.env.PLANNOTATOR_HOSTS_DIR || join(homedir(), ".cache", "plannotator-hosts"))

const run = (folder, program, ...args) => {
  console.error(`> ${program} ${args.join(" ")}`)
  return spawnSync(program, args, { cwd: folder, stdio: ["ignore", 2, 2] }).status === 0
}

const SOURCES = {
  npm: {
    bin: "node_modules/.bin",
    install: (folder, { npm, version }) =>
      run(folder, "npm", "install", "--prefix", folder, "--no-audit", "--no-fund", `${npm}@${version}`)
  },
  // The environment is moved once made, which suits self-contained programs only.
  conda: {
    bin: "env/bin",
    install: (folder, { conda, version }) =>
      run(
        folder,
        "micromamba",
        "create",
        "-qy",
        "-p",
        join(folder, "env"),
        "--override-channels",
        "-c",
        "conda-forge",
        `${conda}=${version}`
      )
  },
  // Unpacked and not installed, so it needs no root.
  debian: {
    bin: "usr/bin",
    install: (folder, { debian }) =>
      run(folder, "apt-get", "download", debian) && run(folder, "sh", "-c", "dpkg-deb -x ./*.deb .")
  }
}

const sourceOf = (host) => {
  if (host.npm) return "npm"
  if (onPath("micromamba")) return "conda"
  return host.anyVersion && host.debian && onPath("apt-get") ? "debian" : undefined
}

/** The absolute path of one of the programs above, which is installed if need be. */
export const hostProgram = (name) => {
  const host = HOSTS[name]
  if (!host) throw new Error(`Unknown host program: ${name}. Known: ${Object.keys(HOSTS).join(", ")}`)
  const folderFor = (source) => join(CACHE, `${name}-${source === "debian" ? source : host.version}`)
  const pathFor = (source) => join(folderFor(source), SOURCES[source].bin, host.program ?? name)
  const source = sourceOf(host)
  const present =
    (host.anyVersion && onPath(name)) ||
    [host.npm ? "npm" : "conda", source].filter(Boolean).map(pathFor).find(existsSync)
  if (present) return present

  if (source) {
    mkdirSync(CACHE, { recursive: true })
    // The folder gets its name only when whole, since an install can be cut short or run twice at once.
    const unfinished = mkdtempSync(join(CACHE, ".installing-"))
    try {
      if (SOURCES[source].install(unfinished, host)) renameSync(unfinished, folderFor(source))
    } catch (error) {
      if (!existsSync(pathFor(source))) throw error
    } finally {
      rmSync(unfinished, { recursive: true, force: true })
    }
    if (existsSync(pathFor(source))) return pathFor(source)
  }
  const remedies = [
    source && "see the installer's message above",
    !host.npm && source !== "conda" && "install micromamba (https://mamba.readthedocs.io)",
    host.anyVersion && `put ${name} on the PATH`
  ]
  throw new Error(`Could not install ${name} ${host.version}: ${remedies.filter(Boolean).join(", or ")}.`)
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(HOSTS)
  try {
    for (const name of names) console.log(hostProgram(name))
  } catch (error) {
    console.error(error.message)
    process.exitCode = 1
  }
}
