import type { PageCall, Payload, Result } from "../../domain/protocol/pageCalls.ts"
import { watchForSilence } from "./silence.ts"
import { withdrawComplaint } from "./toasts.ts"

class NoServer extends Error {}

export const noteThatServerAnswers = (): void => withdrawComplaint((cause) => cause instanceof NoServer)

/** The server understood, and said no. `tag` is the failure's. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly tag: string,
    readonly url: string
  ) {
    super(message)
  }
}

const NO_SERVER =
  "The Plannotator server is not answering. Any plannotator command, such as `plannotator sessions`, starts it again."

export const reach = (address: string, request?: RequestInit): Promise<Response> =>
  watchForSilence(fetch(address, request)).catch(() => Promise.reject(new NoServer(NO_SERVER)))

const answerIn = async <A>(response: Response): Promise<A> => {
  if (response.ok) return (await response.json()).ok
  if (response.status !== 422) throw new Refusal(await response.text(), "Refused", response.url)
  const { error, message } = await response.json()
  throw new Refusal(message, error._tag, response.url)
}

export const post = async <A>(name: string, input: unknown): Promise<A> => {
  const response = await reach(`api/${name}`, { method: "POST", body: JSON.stringify(input) })
  noteThatServerAnswers()
  const answer = await answerIn<A>(response)
  // A refusal is over when the same call has gone through.
  withdrawComplaint((cause) => cause instanceof Refusal && cause.url === response.url && cause.tag !== "CommentChanged")
  return answer
}

export const call = <Name extends PageCall>(name: Name, input: Payload<Name>): Promise<Result<Name>> =>
  post(name, input)
