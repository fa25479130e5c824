import { signal } from "@preact/signals"
import { del, getMany, set } from "idb-keyval"
import { ATTACHMENT_EXTENSIONS, ATTACHMENT_MEGABYTES, ATTACHMENT_TYPES } from "../../domain/review/attachments.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { call, Refusal, reach } from "./call.ts"

/** Images that the server does not have yet, as data URLs by name. The browser's database holds a second copy. */
const waiting = signal<Readonly<Record<string, string>>>({})

export const imageAddress = (name: string): string => waiting.value[name] ?? `attachment/${name}`

// As with `withStorage`, the page goes on without a database that is switched off or full.
const withDatabase = <A>(use: () => Promise<A>): Promise<A | undefined> =>
  Promise.resolve()
    .then(use)
    .catch(() => undefined)

export const dataUrlOf = (file: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })

export const newImageName = (type: keyof typeof ATTACHMENT_EXTENSIONS): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("") +
  ATTACHMENT_EXTENSIONS[type]

export const upload = (name: string, dataUrl: string): Promise<void> =>
  call("attach", { name, base64: dataUrl.slice(dataUrl.indexOf(",") + 1) })

/** Takes in an image and gives its name. It needs no server: the image goes there with the comment that names it. */
export const keepImage = async (file: File): Promise<string> => {
  const refusal = (reason: string): Error => new Error(`${file.name} was not attached: ${reason}.`)
  const type = ATTACHMENT_TYPES.find((known) => known === file.type)
  if (!type) throw refusal("only PNG, JPEG, GIF and WebP images can be")
  if (file.size > ATTACHMENT_MEGABYTES * MEGABYTE) throw refusal(`an image may have ${ATTACHMENT_MEGABYTES}MB at most`)
  const picture = await createImageBitmap(file).catch(() => undefined)
  if (!picture) throw refusal(file.size === 0 ? "the file is empty" : "it cannot be read as an image")
  picture.close()

  const name = newImageName(type)
  const dataUrl = await dataUrlOf(file)
  await withDatabase(() => set(name, dataUrl))
  waiting.value = { ...waiting.peek(), [name]: dataUrl }
  return name
}

/** Images of another page's edits that are not in the database. That page either uploaded them or took them with it. */
const unaccounted = new Set<string>()

const LOST = "The browser could not keep an image of this comment. Remove that image, and attach it again."

const accountFor = async (name: string): Promise<void> => {
  const { ok, url } = await reach(`attachment/${name}`)
  if (!ok) throw new Refusal(LOST, "ImageLost", url)
  unaccounted.delete(name)
}

export const uploadImages = async (names: ReadonlyArray<string>): Promise<void> => {
  for (const name of names) {
    if (unaccounted.has(name)) await accountFor(name)
    const dataUrl = waiting.peek()[name]
    if (!dataUrl) continue
    await upload(name, dataUrl)
    const { [name]: _, ...others } = waiting.peek()
    waiting.value = others
    void withDatabase(() => del(name))
  }
}

/** Finds those of the images that an earlier page could not upload. */
export const restoreImages = async (names: Array<string>): Promise<void> => {
  const found = (await withDatabase(() => getMany<string | undefined>(names))) ?? []
  for (const [index, name] of names.entries()) {
    const dataUrl = found[index] ?? waiting.peek()[name]
    if (dataUrl) waiting.value = { ...waiting.peek(), [name]: dataUrl }
    else unaccounted.add(name)
  }
}
