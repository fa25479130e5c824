import { configHome } from "../../../machine/hostHomes.ts"
import type { Wiring } from "../Wiring.ts"

export const amp: Wiring = {
  name: "amp",
  title: "Amp",
  programs: ["amp"],
  folder: (machine) => `${configHome(machine)}/amp`,
  copies: { plannotator: "amp" },
  // Amp loads the TypeScript files of this folder.
  files: () => ({ "plugins/plannotator.ts": 'export { default } from "../plannotator/index.mjs"\n' }),
  next: 'Restart Amp, and choose "Plannotator: Annotate" in its command palette.'
}
