declare module "@joplin/turndown-plugin-gfm" {
  import type { Plugin } from "turndown"
  export const strikethrough: Plugin
  export const taskListItems: Plugin
}

// Its own types are declared under the name that it was forked from.
declare module "@mixmark-io/domino" {
  export const createDocument: (html: string, force: true) => Document
}
