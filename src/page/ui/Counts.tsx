import { plural } from "../../domain/text/text.ts"

export const CommentCount = ({ count }: { readonly count: number | undefined }) =>
  count ? (
    <span class="count" title={plural(count, "comment")}>
      {count}
    </span>
  ) : null

export const ChangeCount = ({ count }: { readonly count: number | undefined }) =>
  count ? (
    <span class="count good" role="img" aria-label={plural(count, "change")} title={plural(count, "change")}>
      ±{count}
    </span>
  ) : null
