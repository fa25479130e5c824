import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Sandbox } from "./sandbox.ts"

/** The text of every file in the data directory. */
export const everythingStored = (box: Sandbox): string =>
  readdirSync(box.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))
    .join()
