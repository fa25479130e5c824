import * as Effect from "effect/Effect"
import { isSecret } from "../../domain/diff/secretFiles.ts"
import type { FileChange } from "../../domain/diff/snapshot.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import type { Input } from "../../domain/protocol/serverProtocol.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import type { Checkout } from "../vcs/Vcs.ts"

interface Caller extends Pick<Input<"open">, "variables" | "agentVariables" | "readAt" | "fetchedWith"> {
  /** With their lines, since a piped patch cannot be read again. */
  readonly secrets?: ReadonlyArray<FileChange> | undefined
}

/** What each review's latest opening handed over that is never stored. A restart forgets it. */
export class Callers extends Effect.Service<Callers>()("Callers", {
  sync: () => {
    const callers = new Map<ReviewId, Caller>()

    const remember = (id: ReviewId, { variables, agentVariables, readAt, fetchedWith, comparison }: Input<"open">) => {
      callers.set(id, { variables, agentVariables, readAt, fetchedWith, secrets: comparison?.files.filter(isSecret) })
    }

    const of = (id: ReviewId): Caller => callers.get(id) ?? {}

    /** After a restart, git and the forges' programs get the server's own. */
    const variablesOf = (id: ReviewId): Variables => of(id).variables ?? process.env

    const checkout = (id: ReviewId, root: string): Checkout => ({ root, variables: variablesOf(id) })

    return { remember, of, variablesOf, checkout }
  }
}) {}
