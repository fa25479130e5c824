import { useSignal } from "@preact/signals"
import { useLayoutEffect } from "preact/hooks"
import { messageOf } from "../../../domain/text/text.ts"

export interface Answer<A> {
  readonly value?: A
  readonly problem?: string
}

/** Asks again whenever `inputs` change. It is empty until the answer to the latest of them has come. */
export const useAnswer = <A>(ask: () => Promise<A>, inputs: ReadonlyArray<string | number | undefined>): Answer<A> => {
  const key = JSON.stringify(inputs)
  const answer = useSignal<Answer<A> & { readonly key?: string }>({})
  useLayoutEffect(() => {
    let isLatest = true
    const accept = (next: Answer<A>): void => {
      if (isLatest) answer.value = { ...next, key }
    }
    ask().then(
      (value) => accept({ value }),
      (error) => accept({ problem: messageOf(error) })
    )
    return () => {
      isLatest = false
    }
  }, [key])
  return answer.value.key === key ? answer.value : {}
}
