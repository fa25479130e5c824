import { createServer } from "vite"
import { expect, it, onTestFinished } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { send, thread, visit } from "../support/browser.ts"
import { comment, dragOver, framed, marked, pick } from "../support/frame.ts"
import { ownPort } from "../support/network.ts"
import { sandbox } from "../support/sandbox.ts"

const greeting = (text: string) =>
  `document.querySelector("#greeting").textContent = "${text}"; if (import.meta.hot) import.meta.hot.accept()`

const APP = {
  "index.html": `<!doctype html><h1 id="greeting"></h1><img src="/flag.svg" alt="Flag"><a href="/berths.html?free=1">Berths</a>
    <input aria-label="Boat"><script type="module" src="/main.js"></script>`,
  "berths.html": `<!doctype html><button onclick="history.pushState(null, '', '/berths.html#booked')">Book</button>`,
  "main.js": 'import "./style.css"; import "./greeting.js"',
  "greeting.js": greeting("Ahoy there"),
  "style.css": "h1 { color: rgb(0, 0, 128) }",
  "public/flag.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
}

it("annotates a Vite app in place, through navigation, hot reload and a restart of the server", async () => {
  const box = sandbox(APP, { env: await ownPort() })
  const port = Number((await ownPort()).PLANNOTATOR_PORT)
  const vite = await createServer({ root: box.root, configFile: false, logLevel: "silent", server: { port } })
  onTestFinished(() => vite.close())
  const [url] = (await vite.listen()).resolvedUrls.local
  const opened = await box.open(["annotate", url])
  const page = await visit(opened)
  const app = framed(page)

  await dragOver(page, "h1", "Ahoy")
  await comment(page, "Say hello.")
  expect(await app.locator("h1").evaluate((h1) => getComputedStyle(h1).color)).toBe("rgb(0, 0, 128)")
  expect(await app.locator("img").evaluate((image) => image.naturalWidth)).toBe(30)
  expect(await app.locator("body").evaluate(() => location.origin)).not.toBe(new URL(opened.url).origin)

  await app.getByLabel("Boat").pressSequentially("gjp")
  box.write("greeting.js", greeting("Well, Ahoy again"))
  await app.getByText("Well, Ahoy again").waitFor()
  expect(await app.getByLabel("Boat").inputValue()).toBe("gjp")
  await expect.poll(() => marked(page)).toEqual(["Ahoy"])

  await app.getByRole("link", { name: "Berths" }).click()
  await page.getByText("/berths.html?free=1").waitFor()
  await app.getByRole("button").click()
  await pick(page, "button")
  await comment(page, "Confirm first.")
  await expectAccessible(page, "iframe")
  await page.reload()
  await expect.poll(() => marked(page)).toEqual(["<button>"])
  await thread(page, 1).click()
  await app.getByText("Well, Ahoy again").waitFor()

  await box.killServer()
  box.write("greeting.js", greeting("Ahoy once more"))
  await app.getByText("Ahoy once more").waitFor()
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toContain(`Live app: ${url}\n`)
  expect(stdout).toContain("Route: /\nSelector: h1#greeting\nVisible text: Ahoy\n\n> Say hello.")
  expect(stdout).toContain("Route: /berths.html#booked\nSelector: button\nVisible text: Book\n\n> Confirm first.")
})

const shop = (...fruits: Array<string>) =>
  `document.querySelector("ul").innerHTML = ${JSON.stringify(fruits)}
    .map((fruit) => \`<li><button class="add">Add \${fruit}</button> <button class="drop">Drop</button></li>\`).join("")
  import.meta.hot.accept()`

it("a thread stays with its own row of a list, and goes with it", async () => {
  const index = '<!doctype html><ul></ul><script type="module" src="/shop.js"></script>'
  const box = sandbox({ "index.html": index, "shop.js": shop("Apples", "Bananas", "Cherries") })
  const port = Number((await ownPort()).PLANNOTATOR_PORT)
  const vite = await createServer({ root: box.root, configFile: false, logLevel: "silent", server: { port } })
  onTestFinished(() => vite.close())
  const opened = await box.open(["annotate", (await vite.listen()).resolvedUrls.local[0]])
  const page = await visit(opened)
  const markedRows = () =>
    framed(page)
      .locator("button")
      .evaluateAll((buttons) =>
        buttons
          .filter((one) => getComputedStyle(one).outlineStyle === "solid")
          .map((one) => one.parentElement.firstChild.textContent)
      )
  for (const name of ["add", "drop"]) {
    await pick(page, `li:nth-child(2) .${name}`)
    await comment(page, "Larger")
  }

  box.write("shop.js", shop("Figs", "Dates", "Apples", "Bananas", "Cherries"))
  await framed(page).getByText("Figs").waitFor()
  await expect.poll(markedRows).toEqual(["Add Bananas", "Add Bananas"])
  box.write("shop.js", shop("Apples", "Cherries"))
  await expect.poll(() => page.getByText("Not found on the page now").count()).toBe(2)
  expect(await markedRows()).toEqual([])
  await send(page)
  expect((await opened.done).stdout).toContain("Visible text: Drop\nWithin: Add Bananas Drop")
})
