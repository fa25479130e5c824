import { Terminal } from "@effect/platform/Terminal"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { DataDir } from "../../services/DataDir.ts"
import { Directory } from "../../services/Directory.ts"
import { diskLayer } from "../../services/diskLayer.ts"
import { Environment } from "../../services/Environment.ts"
import { Installation } from "../../services/Installation.ts"
import { inOrder } from "../../services/inOrder.ts"
import { Settings } from "../../services/Settings.ts"
import { StrictGate } from "../../services/StrictGate.ts"
import { Browser } from "../../services/serving/Browser.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { ReviewOpener } from "../../services/serving/ReviewOpener.ts"
import { ServerFolder } from "../../services/serving/ServerFolder.ts"
import { ServerLauncher } from "../../services/serving/ServerLauncher.ts"
import { ServerLock } from "../../services/serving/ServerLock.ts"
import { DocumentReader } from "../../services/sources/documents/DocumentReader.ts"
import { NameLookup } from "../../services/sources/web/NameLookup.ts"
import { TargetResolver } from "../../services/TargetResolver.ts"

const prompting = Effect.dieMessage("No command prompts.")

/** `@effect/cli` wants one for its wizard, which the argv check keeps out. The real one is slow to make. */
const NO_TERMINAL: Terminal = {
  columns: Effect.succeed(80),
  rows: Effect.succeed(24),
  isTTY: Effect.succeed(false),
  readInput: prompting,
  readLine: prompting,
  display: () => prompting
}

export const AnnotateLayer = inOrder(DocumentReader.Default, TargetResolver.Default, NameLookup.layerSystem)

/** What every command may need. */
export const CliLayer = inOrder(
  Installation.layerBundle,
  Environment.layerProcess,
  Directory.layerNode,
  Layer.succeed(Terminal, NO_TERMINAL),
  NodePath.layer,
  diskLayer,
  Settings.Default,
  StrictGate.Default,
  Layer.effect(
    DataDir,
    Effect.map(Settings, ({ dataDir }) => dataDir)
  ),
  ServerFolder.Default,
  ServerLock.Default,
  ServerLauncher.Default,
  Browser.Default,
  ReviewClient.Default,
  ReviewOpener.Default
)
