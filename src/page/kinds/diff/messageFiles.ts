import { stepsIn } from "../../../domain/diff/commits.ts"
import { DESCRIPTION, messagePath, messagesIn } from "../../../domain/diff/messages.ts"
import type { Changes, SideText } from "../../../domain/diff/model.ts"
import { wholeHunk } from "../../../domain/diff/sides.ts"
import { holdsOpenBox } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { DiffFile } from "./DiffFile.ts"
import { notesByPath } from "./pins.ts"

/** The message of a commit that is shown alone is open. In the whole diff, so is one with an open thread. */
const shownAlone = (listed: Changes): string | undefined => {
  const { commits = [], run } = listed
  const origin = view.peek().subject.diff
  const isAboutCommits = origin?.type === "patch" || (origin?.type === "git" && origin.tip !== undefined)
  const [only, ...more] = commits.filter(({ id }) => (run ? stepsIn(listed, run).includes(id) : isAboutCommits))
  return only && more.length === 0 ? messagePath(only) : undefined
}

/** A diff's messages as files that did not change, so that their lines are picked and commented on as any are. */
export const messageFilesOf = (listed: Changes, side: (path: string) => Promise<SideText>): ReadonlyArray<DiffFile> => {
  const open = [shownAlone(listed), !listed.run && DESCRIPTION]
  return [...messagesIn(listed)].map(([path, text]) => {
    const patch = wholeHunk(text, "")
    const threads = notesByPath.peek().get(path) ?? []
    const change = { path, status: "modified", whole: "unchanged", version: "", additions: 0, deletions: 0 } as const
    return new DiffFile(change, patch, {
      isBetween: false,
      name: `${listed.run?.first} ${listed.run?.last} ${path}`,
      startsFolded: !open.includes(path) && !threads.some((note) => (listed.run ? holdsOpenBox(note) : !note.resolved)),
      hasContext: false,
      patch: () => Promise.resolve(patch),
      side: () => side(path)
    })
  })
}
