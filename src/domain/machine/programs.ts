import type { Variables } from "./variables.ts"

/** Where `setup` puts an agent's launcher, under its plugin's folder. */
export const launcherFile = (isWindows: boolean): string => (isWindows ? "bin/plannotator.cmd" : "bin/plannotator")

interface PathRules {
  readonly isAbsolute: (path: string) => boolean
  readonly join: (folder: string, name: string) => string
}

/** Windows ignores the case of a variable's name, but a copy of the environment does not. */
const valueIn = (variables: Variables, name: RegExp): string | undefined =>
  Object.entries(variables).find(([found]) => name.test(found))?.[1]

/**
 * The files that a program's name may stand for, in the order that a shell tries them. The working directory is never
 * among them, since it may be the repository under review.
 */
export const programFiles = (
  name: string,
  { variables, platform }: { readonly variables: Variables; readonly platform: string },
  path: PathRules
): ReadonlyArray<string> => {
  const isWindows = platform === "win32"
  const folders = isWindows
    ? valueIn(variables, /^PATH$/i)
        ?.replaceAll('"', "")
        .split(";")
    : variables.PATH?.split(":")
  const endings = isWindows ? (valueIn(variables, /^PATHEXT$/i) ?? ".COM;.EXE;.BAT;.CMD").split(/;+/) : [""]
  return (folders ?? [])
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .filter((file) => !isWindows || /\.(com|exe|bat|cmd)$/i.test(file))
}
