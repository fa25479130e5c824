import { hasInvisible } from "../text/invisible.ts"

const OTHER_SCHEME = /^(?!https?:|mailto:|data:image\/)[a-z][a-z\d+.-]*:/i

/** Whether a link or picture can stand for its target: one that the page follows, and that holds no sentence. */
export const isPlainTarget = (reference: string, written: string): boolean =>
  !OTHER_SCHEME.test(reference) && !/%20.*%20/.test(reference.slice(0, 2000)) && !hasInvisible(written)
