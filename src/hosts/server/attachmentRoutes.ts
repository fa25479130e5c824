import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Effect from "effect/Effect"
import { Attachment } from "../../domain/protocol/pageProtocol.ts"
import { assetTypeOf } from "../../domain/protocol/serving.ts"
import { ATTACHMENT_NAME } from "../../domain/review/attachments.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { notFound } from "./guards.ts"
import { respond } from "./http.ts"
import { linkRoute, pageCall } from "./linkRoute.ts"

/** Images that the person adds to a comment. */
export const attachmentRoutes = HttpRouter.concatAll(
  pageCall("attach", Attachment, ({ id }, { name, base64 }) =>
    Effect.flatMap(ContentStore, (contents) => contents.putAs(id, name, Buffer.from(base64, "base64")))
  ),
  linkRoute(
    "GET",
    "attachment/:name",
    Effect.fn(function* ({ id }) {
      const { name = "" } = yield* HttpRouter.params
      const type = ATTACHMENT_NAME.test(name) && assetTypeOf(name)
      if (!type) return yield* notFound()
      return respond(yield* Effect.mapError((yield* ContentStore).bytes(id, name), notFound), type)
    })
  )
)
