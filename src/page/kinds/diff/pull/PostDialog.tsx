import { GitPullRequest } from "lucide-preact"
import { useEffect } from "preact/hooks"
import type { Offer, Preview } from "../../../../domain/forge/preview.ts"
import type { PullVerdict } from "../../../../domain/review/posts.ts"
import { joined, oneLine, plural } from "../../../../domain/text/text.ts"
import { dialog } from "../../../state/layout.ts"
import { Banner } from "../../../ui/Banner.tsx"
import { Button } from "../../../ui/Button.tsx"
import {
  chosen,
  isChosen,
  isOutcomeOwed,
  isPosting,
  loadPreview,
  mayRepeat,
  post,
  postProblem,
  preview,
  previewProblem,
  startPreview,
  ticks,
  verdict,
  wantedVerdict,
  whyNot,
  wouldRepeat
} from "./posting.ts"

const VERDICTS: Record<PullVerdict, { readonly choice: string; readonly action: string }> = {
  comment: { choice: "Comment", action: "" },
  approve: { choice: "Approval", action: "an approval" },
  requestChanges: { choice: "Request for changes", action: "a request for changes" }
}

interface Closable {
  readonly close: () => void
}

const OfferView = ({ offer }: { readonly offer: Offer }) => {
  const { key, n, where, text, choice, remark } = offer
  return (
    <li data-chosen={isChosen(offer)}>
      <label>
        <input
          type="checkbox"
          checked={isChosen(offer)}
          disabled={choice === "barred" || isPosting.value}
          onChange={({ currentTarget }) => {
            ticks.value = { ...ticks.peek(), [key]: currentTarget.checked }
          }}
        />
        <span>
          <strong>{n}.</strong> {choice === "barred" ? "Not posted" : oneLine(where)}
        </span>
      </label>
      {remark && <p class="quiet">{remark}</p>}
      {text && <pre dir="auto">{text}</pre>}
    </li>
  )
}

const Verdicts = ({ shown }: { readonly shown: Preview }) => (
  <fieldset disabled={isPosting.value}>
    <legend>Post as</legend>
    {Object.entries(VERDICTS).map(([name, { choice }]) => {
      const one = name as PullVerdict
      const reason = whyNot(shown, one)
      return (
        <label key={name}>
          <input
            type="radio"
            name="pull-verdict"
            checked={verdict.value === one}
            disabled={reason !== undefined}
            onChange={() => {
              wantedVerdict.value = one
            }}
          />
          {choice} {reason && <span class="quiet">{reason}</span>}
        </label>
      )
    })}
  </fieldset>
)

const Repeat = ({ host }: Pick<Preview, "host">) => (
  <Banner tone="warning">
    <p>Some of this was sent before and got no answer. It is not on {host} now, but it may still arrive.</p>
    <label>
      <input
        type="checkbox"
        checked={mayRepeat.value}
        disabled={isPosting.value}
        onChange={({ currentTarget }) => {
          mayRepeat.value = currentTarget.checked
        }}
      />
      Send it again
    </label>
    <Button label="Look again" disabled={isPosting.value} onClick={loadPreview} />
  </Banner>
)

const PreviewView = ({ shown, close }: Closable & { readonly shown: Preview }) => {
  const { name, host, account, commit, isBehind, offers, posted, unsaved, failure } = shown
  const count = chosen.value.length
  const what = joined(" and ", [count > 0 && plural(count, "comment"), VERDICTS[verdict.value].action])
  const canPost = what !== "" && (mayRepeat.value || !wouldRepeat.value)
  return (
    <>
      {failure && !postProblem.value && !isPosting.value && (
        <Banner tone="danger">The last post did not go through. {failure}</Banner>
      )}
      <p>
        To <strong>{name}</strong> on {host}, as <strong>{account}</strong>, against commit{" "}
        <code>{commit.slice(0, 7)}</code>.
      </p>
      {isBehind && <Banner tone="warning">There has been a push since this commit.</Banner>}
      {unsaved > 0 && (
        <Banner tone="warning">Not posted until you save: {plural(unsaved, "comment")} that you are typing.</Banner>
      )}
      <Verdicts shown={shown} />
      {posted > 0 && <p class="quiet">Posted already: {plural(posted, "comment")}.</p>}
      {offers.length > 0 && (
        <ol>
          {offers.map((offer) => (
            <OfferView key={offer.key} offer={offer} />
          ))}
        </ol>
      )}
      {count > 0 && (
        <p class="quiet">
          {chosen.value.filter(({ target }) => target.type === "body").length > 1 &&
            "In the review's body, a rule stands between the comments. "}
          Each text also hides an id, so that it is not posted twice.
        </p>
      )}
      <div class="post-actions">
        {wouldRepeat.value && <Repeat host={host} />}
        <Button label="Cancel" class="plain" disabled={isPosting.value} onClick={close} />
        <button
          type="button"
          class="primary"
          aria-disabled={isPosting.value || !canPost}
          onClick={({ detail }) => canPost && detail < 2 && post(close)}
        >
          {isPosting.value ? "Posting…" : what ? `Post ${what}` : "Nothing to post"}
        </button>
      </div>
    </>
  )
}

const PostDialog = ({ close }: Closable) => (
  <div class="post-preview">
    {postProblem.value && <Banner tone="danger">{postProblem.value}</Banner>}
    {previewProblem.value ? (
      <Banner tone="danger">
        {previewProblem.value}
        <Button label="Try again" onClick={loadPreview} />
      </Banner>
    ) : preview.value ? (
      <PreviewView shown={preview.value} close={close} />
    ) : (
      <p role="status">Checking what is on the pull request…</p>
    )}
  </div>
)

const TITLE = "Post to pull request"

const openPreview = (): void => {
  startPreview()
  dialog.value = { kind: "own", title: TITLE, Body: PostDialog }
}

export const PostButton = () => {
  useEffect(() => {
    if (isOutcomeOwed.peek() && !isPosting.peek()) openPreview()
  }, [])
  return <Button label={TITLE} icon={GitPullRequest} aria-haspopup="dialog" onClick={openPreview} />
}
