import { outlineOf } from "../../domain/markdown/outline.ts"
import { referencesOf } from "../../domain/markdown/references.ts"
import { follower } from "../../domain/revisions/follower.ts"
import type { Span } from "../../domain/text/lines.ts"

const html = () => import("../../domain/html/htmlPage.lazy.ts")

/** All the work whose time grows with a text. Arguments and answers are plain data, since they may cross to a thread. */
export const JOBS = {
  outline: outlineOf,
  references: referencesOf,
  follow: (before: string, after: string, spans: ReadonlyArray<Span>) => spans.map(follower(before, after)),
  links: async (source: string) => (await html()).linksOf(source),
  unshown: async (source: string) => (await html()).unshownIn(source),
  assets: async (source: string, prefix: string) => (await html()).assetsOf(source, prefix),
  frame: async (source: string, prefix: string, bridge: string) => (await html()).framePage(source, prefix, bridge),
  convert: async (source: string, url: string | undefined) =>
    (await import("../../domain/html/conversion/htmlToMarkdown.lazy.ts")).htmlToMarkdown(source, url)
}

export type Job = keyof typeof JOBS
export type Input<J extends Job> = Parameters<(typeof JOBS)[J]>
export type Answer<J extends Job> = Awaited<ReturnType<(typeof JOBS)[J]>>

export const runJob = async <J extends Job>(job: J, input: Input<J>): Promise<Answer<J>> =>
  (JOBS[job] as (...input: Input<J>) => unknown)(...input) as Answer<J>
