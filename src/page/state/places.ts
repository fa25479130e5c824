import { keep, recall } from "./kept.ts"

/** Where the reader is: a place in the source, and how far down the window it stands. */
export interface ReadingPlace {
  readonly offset: number
  readonly top: number
}

/** The text of a document that was last on the screen. It has no place if it was left at its top. */
export interface LastRead {
  readonly hash: string
  readonly place: ReadingPlace | undefined
}

/** Adds an entry to the tab's history, so that Back returns to where the reader is now. */
export const startVisit = (address = location.href): void => history.pushState({ visit: Math.random() }, "", address)

const nameInVisit = (path: string): string => `visit ${history.state?.visit ?? "first"} ${path}`

export const noteRead = (path: string, read: LastRead): void => {
  keep(nameInVisit(path), read)
  keep(`document ${path}`, read)
}

/** In this entry of the history, or else anywhere in the tab. */
export const lastRead = (path: string): LastRead | undefined => recall(nameInVisit(path)) ?? recall(`document ${path}`)
