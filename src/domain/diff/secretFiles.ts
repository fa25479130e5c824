import { hasSecretName, holdsPrivateKey } from "../targets/secrets.ts"
import { some } from "../text/text.ts"
import { SUBMODULE, SYMBOLIC_LINK } from "./gitOutput.ts"
import type { ChangedFile } from "./model.ts"
import type { FileChange } from "./snapshot.ts"

/** A link or a submodule shows only where it leads. */
const hasContent = ({ oldMode, newMode }: FileChange): boolean =>
  (!oldMode && !newMode) || [oldMode, newMode].some((mode) => mode && mode !== SYMBOLIC_LINK && mode !== SUBMODULE)

/** Whether a file's lines stay out of the store until the person asks for them, and out of Ask for good. */
export const isSecret = (file: FileChange): boolean =>
  file.secret === true ||
  holdsPrivateKey(file.patch) ||
  ((hasSecretName(file.path) || hasSecretName(file.oldPath ?? "")) && hasContent(file))

/** Whether its lines are read, stored and shown only once the person asks for them. */
export const isWithheld = ({ secret, stub }: Pick<ChangedFile, "secret" | "stub">): boolean =>
  secret === true && stub?.reason === "unavailable"

/** What is stored of such a file. A digest stands in for its lines, so that a change to them is still noticed. */
export const withoutSecret = (file: FileChange, digest: (text: string) => string): FileChange =>
  isSecret(file)
    ? {
        ...file,
        secret: true,
        stub: file.stub ?? { reason: "unavailable" },
        patch: "",
        oldText: undefined,
        newId: file.patch ? digest(`${file.newId} ${file.patch}`) : file.newId
      }
    : file

export const secretNotices = (files: ReadonlyArray<FileChange>): ReadonlyArray<string> => {
  const secrets = files.filter((file) => file.status !== "deleted" && !file.hidden && isSecret(file))
  const paths = (isUntracked: boolean) =>
    secrets.flatMap(({ path, untracked = false }) => (untracked === isUntracked ? path : []))
  const [untracked, tracked] = [paths(true), paths(false)]
  return [
    untracked.length > 0 &&
      `May hold secrets, and would be committed, since git does not ignore them: ${some(untracked)}`,
    tracked.length > 0 && `May hold secrets, and would be committed with this change: ${some(tracked)}`
  ].flatMap((notice) => notice || [])
}
