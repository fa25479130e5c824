// A version manager keeps global commands for each Node, so `plannotator` can leave the PATH at any time. Each agent's
// wiring therefore starts a small script, the launcher, which also knows the installation that wrote it.

import { notReviewed } from "../plan/hookHost.ts"
import type { Writer } from "./Receipt.ts"

/** Where an agent's launcher is. */
export interface Launcher {
  readonly path: string
  readonly home: string
  readonly isWindows: boolean
}

/** Answers whether Plannotator can be started, by its exit code alone. */
const CHECK = "--can-start"

export const CANNOT_START =
  "Plannotator cannot be started: it, or the Node that it needs, is no longer installed. Install it again and run `plannotator setup`."

const underHome = (path: string, home: string): string | undefined =>
  path.startsWith(home) && /^[\\/]/.test(path.slice(home.length)) ? path.slice(home.length) : undefined

const forSh = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`
const forPowerShell = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`

/** A batch file is read in the console's code page, which would garble the letters of a user's name. */
const forBatch = (path: string, home: string): string => {
  const rest = underHome(path, home)
  return `"${rest ? "%USERPROFILE%" : ""}${(rest ?? path).replaceAll("%", "%%")}"`
}

const shScript = ({ node, script }: Writer): string => `#!/bin/sh
# Written by \`plannotator setup\`. Starts Plannotator even when it is not on the PATH.
node=${forSh(node)}
script=${forSh(script)}

# The command on the PATH may be a launcher too, or a version manager's stand-in that has nothing to run.
[ -z "$PLANNOTATOR_PROBE" ] || exit 127
starts() { PLANNOTATOR_PROBE=1 "$@" --version </dev/null >/dev/null 2>&1; }

first=$1
found=$(command -v plannotator)
if [ -n "$found" ] && ! [ "$found" -ef "$script" ] && starts "$found"; then
  set -- "$found" "$@"
elif [ -x "$node" ] && [ -f "$script" ]; then
  set -- "$node" "$script" "$@"
elif starts node "$script"; then
  set -- node "$script" "$@"
else
  echo ${forSh(CANNOT_START)} >&2
  exit 127
fi
[ "$first" = ${CHECK} ] || exec "$@"
`

/** Each way ends in the program itself, so that its exit code is the script's. */
const batchScript = (writer: Writer, home: string): string => {
  const [node, script] = [forBatch(writer.node, home), forBatch(writer.script, home)]
  return `@echo off
rem Written by plannotator setup. Starts Plannotator even when it is not on the PATH.
setlocal
for %%F in (plannotator.cmd) do set "PLANNOTATOR_FOUND=%%~$PATH:F"
if /i "%PLANNOTATOR_FOUND%"=="%~f0" set "PLANNOTATOR_FOUND="
if defined PLANNOTATOR_FOUND goto start
if exist ${node} if exist ${script} goto start
echo ${CANNOT_START} 1>&2
exit /b 1
:start
if "%~1"=="${CHECK}" exit /b 0
if not defined PLANNOTATOR_FOUND goto recorded
"%PLANNOTATOR_FOUND%" %*
exit /b %errorlevel%
:recorded
${node} ${script} %*
`.replaceAll("\n", "\r\n")
}

export const launcherScript = ({ isWindows, home }: Launcher, writer: Writer): string =>
  isWindows ? batchScript(writer, home) : shScript(writer)

/** The launcher as the first word of a command, in PowerShell on Windows. `$HOME` lets machines share their settings. */
export const launcherWord = ({ path, home, isWindows }: Launcher): string => {
  if (isWindows) return `& ${forPowerShell(path)}`
  const rest = underHome(path, home)
  return rest && /^[\w ./-]+$/.test(rest) ? `"$HOME${rest}"` : forSh(path)
}

export interface Hook {
  readonly args?: string
  /** The hook's answer when Plannotator cannot be started. Without one it does nothing then. */
  readonly otherwise?: string
  /** That answer is only for an event that this script of `sh` reads and succeeds on. */
  readonly onlyIf?: string
  /** The host's shell on Windows. Without this it may be Git Bash, PowerShell or cmd. */
  readonly windowsShell?: "powershell"
}

/** A hook's command that never fails for want of Plannotator: some hosts take that as a refusal of whatever the agent did. */
export const hookCommand = (launcher: Launcher, { args, otherwise, onlyIf, windowsShell }: Hook): string => {
  const word = launcherWord(launcher)
  const withArgs = (program: string): string => (args ? `${program} ${args}` : program)
  if (!launcher.isWindows) {
    // No `if`, since the shell may be fish.
    const condition = onlyIf ? `sh -c ${forSh(onlyIf)} 2>/dev/null && ` : ""
    const answer = otherwise ? `${condition}printf %s ${forSh(otherwise)} || ` : ""
    return `${word} ${CHECK} 2>/dev/null && exec ${withArgs(word)} || ${answer}true`
  }
  if (windowsShell) {
    const canStart = `(Test-Path -LiteralPath ${forPowerShell(launcher.path)}) -and $(${word} ${CHECK} 2>$null; $LASTEXITCODE -eq 0)`
    return `if (${canStart}) { ${withArgs(word)}; exit $LASTEXITCODE }; ${otherwise ? `${forPowerShell(otherwise)}; ` : ""}exit 0`
  }
  // The three shells share no way to quote a program. PowerShell would take a bare name for npm's blocked `.ps1`.
  const path = launcher.path.replaceAll("\\", "/")
  return withArgs(/^[\p{L}\p{N}_:./-]+$/u.test(path) ? path : "plannotator.cmd")
}

export const PLAN_NOT_REVIEWED = notReviewed(CANNOT_START)
