import * as NodePath from "@effect/platform-node/NodePath"
import { AgentClis } from "../../services/ask/AgentClis.ts"
import { AskAnswers } from "../../services/ask/AskAnswers.ts"
import { SideQuestions } from "../../services/ask/SideQuestions.ts"
import { Directory } from "../../services/Directory.ts"
import { diskLayer } from "../../services/diskLayer.ts"
import { Git } from "../../services/git/Git.ts"
import { GitDiffs } from "../../services/git/GitDiffs.ts"
import { GitHistory } from "../../services/git/GitHistory.ts"
import { Installation } from "../../services/Installation.ts"
import { inOrder } from "../../services/inOrder.ts"
import { DocumentReader } from "../../services/loading/DocumentReader.ts"
import { FolderWalk } from "../../services/loading/FolderWalk.ts"
import { AgentActions } from "../../services/review/AgentActions.ts"
import { AnchorLocator } from "../../services/review/AnchorLocator.ts"
import { Assets } from "../../services/review/Assets.ts"
import { Deliveries } from "../../services/review/Deliveries.ts"
import { DiskChanges } from "../../services/review/DiskChanges.ts"
import { DocumentChanges } from "../../services/review/DocumentChanges.ts"
import { Fingerprints } from "../../services/review/Fingerprints.ts"
import { FramedPages } from "../../services/review/FramedPages.ts"
import { Intake } from "../../services/review/Intake.ts"
import { Inventories } from "../../services/review/Inventories.ts"
import { Lineages } from "../../services/review/Lineages.ts"
import { PageViews } from "../../services/review/PageViews.ts"
import { Renames } from "../../services/review/Renames.ts"
import { ReviewerActions } from "../../services/review/ReviewerActions.ts"
import { ReviewFiles } from "../../services/review/ReviewFiles.ts"
import { RevisionDiffs } from "../../services/review/RevisionDiffs.ts"
import { Surveys } from "../../services/review/Surveys.ts"
import { Tabs } from "../../services/review/Tabs.ts"
import { UrlChanges } from "../../services/review/UrlChanges.ts"
import { WorktreeChanges } from "../../services/review/WorktreeChanges.ts"
import { Activity } from "../../services/serving/Activity.ts"
import { ServerFolder } from "../../services/serving/ServerFolder.ts"
import { ServerLock } from "../../services/serving/ServerLock.ts"
import { ServerLog } from "../../services/serving/ServerLog.ts"
import { Tailnet } from "../../services/serving/Tailnet.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { DiffStore } from "../../services/store/DiffStore.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { ReviewStore } from "../../services/store/ReviewStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { AppProxies } from "./AppProxies.ts"

/** The review logic. It needs only a file system and a data directory, so tests run it in memory. */
export const ReviewLayer = inOrder(
  ReviewStore.Default,
  DocumentReader.Default,
  FolderWalk.Default,
  Git.Default,
  Reviews.Default,
  ContentStore.Default,
  PreferenceStore.Default,
  DiffStore.Default,
  GitHistory.Default,
  GitDiffs.Default,
  WorktreeChanges.Default,
  RevisionDiffs.Default,
  Lineages.Default,
  FramedPages.Default,
  Assets.Default,
  Fingerprints.Default,
  Surveys.Default,
  Inventories.Default,
  Renames.Default,
  DocumentChanges.Default,
  UrlChanges.Default,
  Tabs.Default,
  AnchorLocator.Default,
  DiskChanges.Default,
  Activity.Default,
  ReviewFiles.Default,
  Intake.Default,
  ReviewerActions.Default,
  Deliveries.Default,
  AskAnswers.Default,
  AgentClis.Default,
  SideQuestions.Default,
  PageViews.Default,
  AgentActions.Default
)

export const ServerLayer = inOrder(
  diskLayer,
  NodePath.layer,
  Directory.layerNode,
  Installation.layerBundle,
  ServerFolder.Default,
  ServerLock.Default,
  ServerLog.Default,
  ReviewLayer,
  AppProxies.Default,
  Tailnet.Default
)
