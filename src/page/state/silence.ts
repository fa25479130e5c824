import { signal } from "@preact/signals"

const PATIENCE_MILLIS = 4000

/** A frozen server keeps its connections open, so no request to it ever fails. */
export const isServerSilent = signal(false)

const ifOverdue = <A>(answer: Promise<A>, act: () => void): Promise<A> => {
  const timer = setTimeout(act, PATIENCE_MILLIS)
  return answer.finally(() => {
    clearTimeout(timer)
    isServerSilent.value = false
  })
}

/** Some calls take long on a healthy server, so a request that needs no work tells the two apart. */
const probe = (): void =>
  void ifOverdue(fetch("live"), () => {
    isServerSilent.value = true
  }).catch(() => {})

export const watchForSilence = (response: Promise<Response>): Promise<Response> => ifOverdue(response, probe)
