import { setTimeout as pause } from "node:timers/promises"
import { beforeAll, describe, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { codeReviewer } from "../support/codeReviewer.ts"
import { KILLS, SEED, unlessCut } from "../support/kills.ts"
import { randomFrom } from "../support/random.ts"
import { HEAD, URLS } from "./mockForge.ts"
import { PATH, postingReviewer } from "./postingReviewer.ts"

// A kill costs several runs of `gh` or `glab`, and may cost the wait for a lost request, so each has a twentieth.
const POSTS = Math.ceil(KILLS / 20)

describe.each(["gh", "glab"] as const)("%s", (program) => {
  let path = ""
  beforeAll(() => {
    path = hostProgram(program)
  })

  test(`${POSTS} kills during a post lose nothing and post nothing twice`, {
    timeout: 60_000 + POSTS * 60_000
  }, async () => {
    const { box, reviewer, preview, post, posted, request, talk } = await postingReviewer(program, path)
    const { below } = randomFrom(SEED + program.length)
    const counts = { kills: 0, cut: 0, sentAgain: 0 }
    const expected: Array<string> = []

    for (let n = 0; n < POSTS; n++) {
      await reviewer.save({ kind: "comment", body: `File ${n}`, anchor: { type: "file", path: PATH } })
      await reviewer.commentOn(PATH, "FIVE", `Line ${n}`)
      await reviewer.save({ kind: "general", body: `All ${n}` })
      expected.push(`file: File ${n}`, `new 5-5: Line ${n}`, `body: All ${n}`)
      const verdict = n % 2 ? "requestChanges" : "approve"
      const shown = await preview()

      // The server dies as one of the post's requests reaches the forge, or a moment after that has been answered.
      const [isDuring, millis] = [below(2) === 0, below(100)]
      let writesLeft = below(program === "gh" ? 2 : 4)
      const killed = new Promise<void>((dead) => {
        request.onWrite = async (take) => {
          if (writesLeft-- !== 0) return take()
          if (isDuring) dead(await box.killServer())
          else dead(pause(millis).then(box.killServer))
          return take()
        }
      })
      const [answer] = await Promise.all([unlessCut(post(shown, verdict)), killed])
      counts.kills++
      if (!answer) counts.cut++

      // The person runs the command again, since the login has gone with the server, and clicks in the old preview.
      await codeReviewer(box, [URLS[program], "--no-wait"])
      await reviewer.reload()
      await post(shown, verdict).catch(async ({ message }) => {
        expect(message).toMatch(/got no answer and may still arrive/)
        counts.sentAgain++
        const again = await preview()
        await post(again, verdict, again.unanswered?.at)
      })
      expect(posted().sort()).toEqual(expected.toSorted())
      expect(talk.verdicts.slice(n)).toEqual([{ verdict, commit: HEAD }])
    }
    expect(await preview()).toMatchObject({ offers: [], posted: expected.length })
    if (process.env.KILLS) console.log(counts)
  })
})
