import { startPage } from "../../shell/start.tsx"
import { currentDocument, followHistory, shown } from "../../state/documents.ts"
import { holdsOpenBox, type Note, standOf } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { isOnShownDocument, stage } from "../../state/stage.ts"
import { Contents } from "./Contents.tsx"
import { CHANGE_COMMANDS, changesPage, loadChangesWhenNeeded } from "./changes/load.ts"
import { revealNote, scrollToDestinations } from "./destinations.ts"
import { Files, hasTree, openFile } from "./Files.tsx"
import { Messages } from "./Messages.tsx"
import { hasOwnFormat, ownViewOf } from "./ownViews.tsx"
import { PictureView } from "./pictures/load.tsx"
import { listFilesEarly } from "./references/load.ts"
import { showCurrentDocument } from "./shownText.ts"
import { TextView } from "./TextView.tsx"
import "../../ui/styles/index.css"
import "./questions/questions.css"

const hasPlace = (note: Note): boolean =>
  standOf(note) !== undefined ||
  view.value.documents.some(({ path, format }) => format === "picture" && path === note.anchor?.path)

/** A framed page reports its headings late, and keeps the panel so that it does not move when they come. */
const mayHaveHeadings = (): boolean => {
  const document = currentDocument.value
  if (document?.format === "markdown") return stage.value?.headings.length !== 0
  return !document || hasOwnFormat(document)
}

// A review of documents, shown one at a time: files, a folder, a URL, a plan or an agent's messages.
startPage({
  start: () => {
    followHistory()
    showCurrentDocument()
    scrollToDestinations()
    loadChangesWhenNeeded()
    listFilesEarly()
  },
  View: () => {
    const changes = changesPage.value
    const document = changes?.earlierShown.value ?? shown.value
    if (!document) return <p class="placeholder">{currentDocument.value ? "Loading…" : "Choose a file."}</p>
    if (document.format === "picture") return <PictureView document={document} />
    const View = (!changes?.showsMarks.value && ownViewOf(document)) || TextView
    return <View document={document} />
  },
  Navigation: () => (
    <>
      <Files />
      <Messages />
      <Contents />
    </>
  ),
  isNavigationEmpty: () => view.value.documents.length === 1 && !hasTree.value && !mayHaveHeadings(),
  Bar: () => changesPage.value && <changesPage.value.ChangesBar />,
  commands: CHANGE_COMMANDS,
  selectionKeys: [
    ["Next or previous block", "↓ ↑"],
    ["Next or previous word", "→ ←"],
    ["Extend it", "Shift+arrows"]
  ],
  hasMargin: true,
  location: () => {
    const { kind, target } = view.value.subject
    if (openFile.value) return { text: openFile.value, isOpenFile: true }
    return typeof target === "string" && kind !== "plan" ? { text: target } : undefined
  },
  changeNotice: () => (view.value.subject.kind === "url" ? "The page at this URL has changed." : undefined),
  paths: () => view.peek().documents.map(({ path }) => path),
  currentPath: () => shown.peek()?.path,
  reveal: revealNote,
  isElsewhere: (note) => hasPlace(note) && !isOnShownDocument(note) && !holdsOpenBox(note)
})
