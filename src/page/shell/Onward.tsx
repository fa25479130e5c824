import { Bell } from "lucide-preact"
import { useState } from "preact/hooks"
import { goToNextReview, homeLink } from "../state/homeLink.ts"
import { askForNotifications, canOfferNotifications } from "../state/notifications.ts"
import { view } from "../state/review.ts"
import { withStorage } from "../state/storage.ts"
import { Button } from "../ui/Button.tsx"

const OFFERED = "plannotator-notifications-offered"

const isFirstOffer = (): boolean =>
  withStorage("localStorage", (storage) => {
    const isFirst = storage.getItem(OFFERED) === null
    storage.setItem(OFFERED, "yes")
    return isFirst
  }) ?? false

const NotificationOffer = () => {
  const [isOffered] = useState(isFirstOffer)
  return isOffered ? <Button label="Notify me of my turn" icon={Bell} onClick={askForNotifications} /> : null
}

/** What the person can do once they have given their verdict. */
export const Onward = () => {
  const { outcome, concluded, uncollected } = view.value
  if (!outcome) return null
  const isWithAgent = outcome.decision === "annotated" && !concluded && !uncollected
  return (
    <>
      {isWithAgent && canOfferNotifications() && <NotificationOffer />}
      {homeLink.value && (
        <button type="button" aria-label="Next review" aria-keyshortcuts="Shift+W" onClick={goToNextReview}>
          Next review <kbd class="wide-only">W</kbd>
        </button>
      )}
    </>
  )
}
