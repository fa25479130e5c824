import { isAbsolute, join } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { NotInProject } from "../../domain/errors/review.ts"
import { editorUrlOf } from "../../domain/project/editor.ts"
import { type CodeFile, lineCountOf, type ProjectListing } from "../../domain/project/files.ts"
import { hitsIn, type Occurrences, ranked } from "../../domain/project/occurrences.ts"
import type { Review } from "../../domain/review/review.ts"
import type { Lineage } from "../../domain/revisions/lineage.ts"
import { decodeText } from "../../domain/targets/decode.ts"
import { holdsPrivateKey } from "../../domain/targets/secrets.ts"
import { pathFrom } from "../pathFrom.ts"
import { makeProjectDisk } from "../sources/projectDisk.ts"
import type { Project } from "../sources/ReviewSource.ts"
import { Sources } from "../sources/Sources.ts"
import { Callers } from "../store/Callers.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { Vcs } from "../vcs/Vcs.ts"

/** A list of the files on disk serves this long. Only names go stale: every read asks again. */
const LISTING_MILLIS = 3000
const MOST_FOLLOWED = 1000

type Rooted = Project & { readonly root: string }

const textOf = (path: string, content: Uint8Array | string | undefined): Either.Either<string, NotInProject> => {
  const refused = (reason: NotInProject["reason"]) => Either.left(new NotInProject({ path, reason }))
  if (content === undefined) return refused("absent")
  const text = typeof content === "string" ? content : Either.getOrUndefined(decodeText(content, path))
  return text === undefined ? refused("binary") : holdsPrivateKey(text) ? refused("secret") : Either.right(text)
}

/**
 * Reads the project around a review, for the code view. Nothing here enters the review's log, so reading a file adds
 * no revision and no approval covers it.
 */
export class ProjectFiles extends Effect.Service<ProjectFiles>()("ProjectFiles", {
  effect: Effect.gen(function* () {
    const sources = yield* Sources
    const contents = yield* ContentStore
    const vcs = yield* Vcs
    const { checkout } = yield* Callers
    const disk = yield* makeProjectDisk
    let lastListed: { key: string; until: number; listing: ProjectListing } | undefined
    const followed = new Map<string, string | null>()

    const projectOf = (review: Review) =>
      Effect.map(
        sources.of(review).project(review),
        (project): Rooted | undefined =>
          project && {
            ...project,
            root: (!project.revision && disk.repositoryAround(project.folder)) || project.folder
          }
      )

    /** A comment names a file by its absolute path, except in a code review. */
    const pathIn = ({ root }: Rooted, name: string): string => (isAbsolute(name) && pathFrom(root, name)) || name

    const list = Effect.fn("ProjectFiles.list")(function* (review: Review) {
      const project = yield* projectOf(review)
      if (!project) return null
      const { root, revision: { stamp, commit, changed = new Map() } = {} } = project
      const key = `${stamp} ${root}`
      if (lastListed?.key === key && (commit || (yield* Clock.currentTimeMillis) < lastListed.until))
        return lastListed.listing
      const { files, cutShort } = commit
        ? { files: yield* vcs.filesInCommit(checkout(review.id, root), commit), cutShort: false }
        : yield* disk.list(review.id, root)
      const present = [
        ...files.filter((path) => !changed.has(path)),
        ...[...changed.keys()].filter((path) => changed.get(path))
      ]
      const listing = { root, files: present.filter(disk.servedUnder(root)), cutShort }
      lastListed = { key, until: (yield* Clock.currentTimeMillis) + LISTING_MILLIS, listing }
      return listing
    })

    /** The one way to a file's text. Gives a function from each of the paths to its text, or to why there is none. */
    const read = Effect.fn("ProjectFiles.read")(function* (
      { id }: Review,
      project: Rooted,
      paths: ReadonlyArray<string>
    ) {
      const { root, revision } = project
      const allowed = [...new Set(paths)].filter(disk.servedUnder(root))
      const unchanged = allowed.filter((path) => !revision?.changed.has(path))
      const found =
        unchanged.length === 0
          ? undefined
          : yield* revision?.commit
              ? vcs.contentsInCommit(checkout(id, root), revision.commit, unchanged)
              : disk.read(id, root, unchanged)
      const changed = new Map<string, string | undefined>()
      for (const path of allowed) changed.set(path, yield* revision?.changed.get(path) ?? Effect.succeed(undefined))
      return (path: string): Either.Either<string, NotInProject> => {
        const content = found?.get(path)
        return content === "tooLarge"
          ? Either.left(new NotInProject({ path, reason: "large" }))
          : textOf(path, content ?? changed.get(path))
      }
    })

    const readOne = Effect.fn("ProjectFiles.readOne")(function* (review: Review, name: string) {
      const project = (yield* projectOf(review)) ?? (yield* new NotInProject({ path: name, reason: "absent" }))
      const path = pathIn(project, name)
      return { project, path, text: yield* (yield* read(review, project, [path]))(path) }
    })

    const text = (review: Review, name: string) => Effect.map(readOne(review, name), (file) => file.text)

    /** The text is stored, so that a comment on it can be saved whatever has become of the file by then. */
    const open = Effect.fn("ProjectFiles.open")(function* (review: Review, name: string) {
      const { project, path, text } = yield* readOne(review, name)
      const location = join(project.root, path)
      return {
        path,
        anchorPath: project.revision ? path : location,
        text,
        hash: yield* contents.put(review.id, text),
        editorUrl: editorUrlOf(location, review.request.editor)
      } satisfies CodeFile
    })

    const lineCounts = Effect.fn("ProjectFiles.lineCounts")(function* (review: Review, paths: ReadonlyArray<string>) {
      const project = yield* projectOf(review)
      const textAt = project && (yield* read(review, project, paths))
      return paths.map((path) => (textAt ? Either.getOrNull(Either.map(textAt(path), lineCountOf)) : null))
    })

    const occurrences = Effect.fn("ProjectFiles.occurrences")(function* (review: Review, word: string) {
      const project = yield* projectOf(review)
      if (!project) return ranked([], word)
      const { root, revision: { commit, changed, mayHaveGained } = {} } = project
      const where = commit ? { commit } : disk.repositoryAround(root) ? "worktree" : "folder"
      const served = new Set((yield* list(review))?.files)
      const found = (yield* vcs.linesWith(checkout(review.id, root), word, where)).filter(({ path }) =>
        served.has(path)
      )
      const unchanged = found.filter(({ path }) => !changed?.has(path))
      // Git has searched a changed file's old text. Making the new one is slow, so that is done only where it may matter.
      const changedPaths = [
        ...new Set([...found.flatMap(({ path }) => (changed?.has(path) ? path : [])), ...(mayHaveGained?.(word) ?? [])])
      ]
      const changedText = yield* read(review, project, changedPaths)
      const inChanged = changedPaths.flatMap((path) =>
        hitsIn(
          path,
          Either.getOrElse(changedText(path), () => ""),
          word
        )
      )
      const { hits, hasMore } = ranked([...inChanged, ...unchanged], word)
      // Git has read more than may be served, such as a file that holds a key.
      const paths = [...new Set(hits.map(({ path }) => path))]
      const textAt = yield* read(review, project, paths)
      const readable = new Set(paths.filter((path) => Either.isRight(textAt(path))))
      return { hits: hits.filter(({ path }) => readable.has(path)), hasMore } satisfies Occurrences
    })

    /** Such a file has no revisions, so a comment is carried straight into its present text. */
    const lineage = Effect.fn("ProjectFiles.lineage")(function* (review: Review, name: string) {
      const project = yield* projectOf(review)
      const stamp = project && (project.revision?.stamp ?? disk.stampOf(project.root, pathIn(project, name)))
      // Comments are placed again with every letter that is typed.
      const key = `${review.id} ${stamp} ${name}`
      if (followed.size > MOST_FOLLOWED) followed.clear()
      const hash =
        followed.get(key) ??
        (yield* Effect.orElseSucceed(
          Effect.map(open(review, name), (file) => file.hash),
          () => null
        ))
      followed.set(key, hash)
      return {
        path: name,
        present: hash,
        versions: [{ hash, revision: review.revision, origin: "", isWhole: true }]
      } satisfies Lineage as Lineage
    })

    return { list, text, open, lineCounts, occurrences, lineage }
  })
}) {}
