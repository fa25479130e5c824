import { signal } from "@preact/signals"
import type { Preferences } from "../../domain/protocol/pageProtocol.ts"
import { call } from "./call.ts"
import { boot } from "./review.ts"
import { complain } from "./toasts.ts"

export const preferences = signal<Preferences>(boot.preferences)

export const prefer = (changes: Preferences): void => {
  preferences.value = { ...preferences.peek(), ...changes }
  call("preferences", changes).catch(complain)
}
