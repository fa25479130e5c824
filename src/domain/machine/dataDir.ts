import { expandPath } from "../targets/words.ts"
import type { Surroundings } from "./hostHomes.ts"

/** Where the data directory is: at `preferred`, or at `otherwise` if there is one and `preferred` does not exist. */
export const dataDirIn = (system: Surroundings): { readonly preferred: string; readonly otherwise?: string } => {
  const { variables, cwd, home, resolve } = system
  const chosen = variables.PLANNOTATOR_DATA_DIR?.trim()
  if (chosen) return { preferred: resolve(cwd, expandPath(chosen, system)) }
  const preferred = resolve(home, ".plannotator")
  const xdg = variables.XDG_DATA_HOME
  return xdg && /^([a-z]:)?[\\/]/i.test(xdg) ? { preferred, otherwise: resolve(xdg, "plannotator") } : { preferred }
}
