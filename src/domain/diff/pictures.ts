import { extensionOf } from "../targets/fileTypes.ts"
import { SUBMODULE, SYMBOLIC_LINK } from "./gitOutput.ts"
import type { ChangedFile } from "./model.ts"

export const hasPictureName = (path: string): boolean =>
  /^\.(png|jpe?g|gif|webp|avif|bmp|ico|svg)$/.test(extensionOf(path))

/** Whether a changed file can be shown as a picture. A link or a secret with a picture's name cannot. */
export const isPicture = ({ path, secret, oldMode, newMode }: ChangedFile): boolean =>
  hasPictureName(path) && !secret && ![oldMode, newMode].some((mode) => mode === SYMBOLIC_LINK || mode === SUBMODULE)
