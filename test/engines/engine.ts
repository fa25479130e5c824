export interface Point {
  readonly x: number
  readonly y: number
}

/** The little that Firefox's and WebKit's drivers have in common. The input is real, and so trusted by the page. */
export interface Engine {
  readonly goTo: (url: string) => Promise<unknown>
  /** Gives the value of an expression in the page, or in the page's one frame. */
  readonly evaluate: (expression: string, where: "page" | "frame") => Promise<unknown>
  /** Presses the mouse's button at the first point and lets go at the last. */
  readonly drag: (from: Point, to: Point) => Promise<unknown>
  /** Holds the keys down in order, then lets go. */
  readonly press: (...keys: Array<string>) => Promise<unknown>
  readonly wheel: (at: Point, deltaY: number) => Promise<unknown>
  readonly close: () => Promise<unknown>
}

/** `home` is an empty folder for the browser's files. It must send all but loopback requests to `proxyPort`. */
export type Launch = (options: { readonly home: string; readonly proxyPort: number }) => Promise<Engine>

export const WINDOW = { width: 1400, height: 900 }
