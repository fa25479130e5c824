import type { Page } from "playwright-core"

export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="

/** Pastes or drops a file named `shot` on whatever has the focus. */
export const give = (page: Page, how: "paste" | "drop", type = "image/png", base64 = PIXEL): Promise<void> =>
  page.evaluate(
    ({ how, type, base64 }) => {
      const data = new DataTransfer()
      data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "shot", { type }))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      document.activeElement?.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init))
    },
    { how, type, base64 }
  )
