// Installs what `npm run test:browsers` drives: Firefox, and WebKitGTK, which is Safari's engine and needs a display.
import { ensurePrograms } from "./programs.mjs"

ensurePrograms(
  { "firefox-esr": "firefox-esr", WebKitWebDriver: "webkit2gtk-driver", Xvfb: "xvfb" },
  "npm run test:browsers"
)
