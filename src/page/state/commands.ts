/** Something that a key does, as it is listed under "?". */
export interface Command {
  readonly label: string
  readonly keys: ReadonlyArray<string>
  readonly run: () => void
  /** Absent for a command that is always there. */
  readonly isOffered?: () => boolean
}

export const offered = <A extends Command>(commands: ReadonlyArray<A>): ReadonlyArray<A> =>
  commands.filter(({ isOffered }) => isOffered?.() ?? true)
