import { type KeyInput, launch } from "puppeteer-core"
import { onPath } from "../../scripts/programs.mjs"
import { type Launch, WINDOW } from "./engine.ts"

const SWITCHED_OFF = [
  "app.normandy.enabled",
  "app.update.enabled",
  "browser.region.update.enabled",
  "browser.safebrowsing.downloads.enabled",
  "browser.safebrowsing.malware.enabled",
  "browser.safebrowsing.phishing.enabled",
  "datareporting.healthreport.uploadEnabled",
  "datareporting.policy.dataSubmissionEnabled",
  "datareporting.usage.uploadEnabled",
  "dom.push.connection.enabled",
  "extensions.getAddons.cache.enabled",
  "extensions.systemAddon.update.enabled",
  "extensions.update.enabled",
  "media.gmp-manager.updateEnabled",
  "network.captive-portal-service.enabled",
  "network.connectivity-service.enabled",
  "network.proxy.failover_direct",
  "network.proxy.allow_bypass",
  "toolkit.telemetry.enabled"
]

export const launchFirefox: Launch = async ({ home, proxyPort }) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    defaultViewport: WINDOW,
    // Without the second variable, a release build ignores the address for its remote settings.
    env: { PATH: process.env.PATH, HOME: home, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
    extraPrefsFirefox: {
      ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, false])),
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "browser.region.network.url": "",
      "network.trr.mode": 5,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort
    }
  })
  const page = await browser.newPage()
  const { mouse, keyboard } = page
  return {
    goTo: (url) => page.goto(url),
    evaluate: (expression, where) => page.frames()[where === "page" ? 0 : 1].evaluate(expression),
    drag: async (from, to) => {
      await mouse.move(from.x, from.y)
      await mouse.down()
      await mouse.move(to.x, to.y, { steps: 3 })
      await mouse.up()
    },
    press: async (...keys) => {
      for (const key of keys) await keyboard.down(key as KeyInput)
      for (const key of keys.toReversed()) await keyboard.up(key as KeyInput)
    },
    wheel: async ({ x, y }, deltaY) => {
      await mouse.move(x, y)
      await mouse.wheel({ deltaY })
    },
    close: () => browser.close()
  }
}
