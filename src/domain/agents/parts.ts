/** One block of a message, in the shape that every host's API gives it. */
export interface Part {
  readonly type: string
  readonly text?: string
}

/** What a message says, without its tool calls, thoughts and images. */
export const textOfParts = (parts: ReadonlyArray<Part>): string =>
  parts.flatMap(({ type, text }) => (type === "text" && text) || []).join("\n\n")
