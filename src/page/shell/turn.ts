import { effect } from "@preact/signals"
import { reviewLabel } from "../../domain/review/reviewLabel.ts"
import { watchHomeLink } from "../state/homeLink.ts"
import { connection } from "../state/live.ts"
import { announceInView, notifyOfTurn } from "../state/notifications.ts"
import { view } from "../state/review.ts"
import { labelTab } from "../ui/tabLabel.ts"

/** Shows from outside the tab which review this is, and when it needs the person. */
export const showTurn = (): void => {
  let wasPersonsTurn = true
  watchHomeLink()
  announceInView(view.peek().id)
  effect(() => {
    const { id, subject, origin, request, outcome } = view.value
    const isPersonsTurn = !outcome && connection.value !== "forgotten"
    labelTab({ title: reviewLabel(subject.title, origin), project: origin.project, isPersonsTurn })
    if (isPersonsTurn && !wasPersonsTurn)
      void notifyOfTurn({ ...origin, id, request: request.id, round: request.round, title: subject.title }, () => {})
    wasPersonsTurn = isPersonsTurn
  })
}
