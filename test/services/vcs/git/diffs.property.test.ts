import fc from "fast-check"
import { it } from "vitest"
import { changes, expectDiffOf, textsOnDisk } from "../../../layers/diffProperty.ts"
import { repository } from "../../../support/repository.ts"

it("gives the old and new text that git and the disk hold, and leaves no change out", async () => {
  const types = fc.constantFrom("uncommitted", "staged", "unstaged", "last-commit" as const)
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(changes, changes, changes, changes),
      types,
      async ([first, second, staged, unstaged], type) => {
        const box = repository()
        box.commit(first)
        box.commit(second)
        box.change(staged)
        box.git("add", "--all")
        box.change(unstaged)
        const inGit = (...listing: Array<string>): Map<string, string> =>
          new Map(
            [...box.git(...listing, "-z").matchAll(/(\w{40})[^\t]*\t([^\0]*)\0/g)].map(([, id, path]) => [
              path,
              box.git("cat-file", "blob", id)
            ])
          )
        const tree = (name: string) => () => inGit("ls-tree", "-r", name)
        const index = () => inGit("ls-files", "--stage")
        const disk = () => textsOnDisk(box)
        const ends = {
          uncommitted: [tree("HEAD"), disk],
          staged: [tree("HEAD"), index],
          unstaged: [index, disk],
          "last-commit": [tree("HEAD^"), tree("HEAD")]
        }
        await expectDiffOf(
          box,
          type,
          ends[type].map((read) => read())
        )
      }
    ),
    { seed: 4, numRuns: 16 }
  )
}, 60_000)
