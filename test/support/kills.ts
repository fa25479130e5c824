export const KILLS = Number(process.env.KILLS ?? 16)

/** It fixes the choices, though not how the processes interleave. */
export const SEED = Number(process.env.SEED ?? 1)

/** A refusal has a tag. Anything else is a lost connection, after which the call may or may not have counted. */
export const unlessCut = <A>(call: Promise<A>): Promise<A | undefined> =>
  call.catch((error) => {
    if (error.tag) throw error
    return undefined
  })
