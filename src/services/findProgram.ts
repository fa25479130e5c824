import { accessSync, constants, statSync } from "node:fs"
import * as path from "node:path"
import { programFiles } from "../domain/machine/programs.ts"
import type { Variables } from "../domain/machine/variables.ts"

export const isProgram = (file: string): boolean => {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false
    accessSync(file, constants.X_OK)
    return true
  } catch {
    return false
  }
}

/** The program's file on the PATH. */
export const findProgram = (name: string, variables: Variables): string | undefined =>
  programFiles(name, { variables, platform: process.platform }, path).find(isProgram)
