import * as NodePath from "@effect/platform-node/NodePath"
import * as Layer from "effect/Layer"
import { AgentClis } from "../../services/ask/AgentClis.ts"
import { AskAnswers } from "../../services/ask/AskAnswers.ts"
import { SideQuestions } from "../../services/ask/SideQuestions.ts"
import { Directory } from "../../services/Directory.ts"
import { diskLayer } from "../../services/diskLayer.ts"
import { FileWrites } from "../../services/fixes/FileWrites.ts"
import { Forge } from "../../services/forge/Forge.ts"
import { Installation } from "../../services/Installation.ts"
import { inOrder } from "../../services/inOrder.ts"
import { ApprovedPlans } from "../../services/plans/ApprovedPlans.ts"
import { ProjectFiles } from "../../services/project/ProjectFiles.ts"
import { PullPosts } from "../../services/pulls/PullPosts.ts"
import { PullThreads } from "../../services/pulls/PullThreads.ts"
import { AgentActions } from "../../services/review/AgentActions.ts"
import { AnchorLocator } from "../../services/review/AnchorLocator.ts"
import { Deliveries } from "../../services/review/Deliveries.ts"
import { Home } from "../../services/review/Home.ts"
import { Intake } from "../../services/review/Intake.ts"
import { PlacedThreads } from "../../services/review/PlacedThreads.ts"
import { PlanViews } from "../../services/review/PlanViews.ts"
import { QuickFixes } from "../../services/review/QuickFixes.ts"
import { ReviewerActions } from "../../services/review/ReviewerActions.ts"
import { Tabs } from "../../services/review/Tabs.ts"
import { Activity } from "../../services/serving/Activity.ts"
import { ServerFolder } from "../../services/serving/ServerFolder.ts"
import { ServerLock } from "../../services/serving/ServerLock.ts"
import { ServerLog } from "../../services/serving/ServerLog.ts"
import { Tailnet } from "../../services/serving/Tailnet.ts"
import { DiffChanges } from "../../services/sources/diff/DiffChanges.ts"
import { DiffTexts } from "../../services/sources/diff/DiffTexts.ts"
import { RevisionDiffs } from "../../services/sources/diff/RevisionDiffs.ts"
import { Assets } from "../../services/sources/documents/Assets.ts"
import { DocumentChanges } from "../../services/sources/documents/DocumentChanges.ts"
import { DocumentReader } from "../../services/sources/documents/DocumentReader.ts"
import { FramedPages } from "../../services/sources/documents/FramedPages.ts"
import { Inventories } from "../../services/sources/documents/Inventories.ts"
import { Renames } from "../../services/sources/documents/Renames.ts"
import { ReviewFiles } from "../../services/sources/documents/ReviewFiles.ts"
import { Surveys } from "../../services/sources/documents/Surveys.ts"
import { Sources } from "../../services/sources/Sources.ts"
import { Callers } from "../../services/store/Callers.ts"
import { Checkpoints } from "../../services/store/Checkpoints.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { DiffStore } from "../../services/store/DiffStore.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { ReviewStore } from "../../services/store/ReviewStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { vcsLayer } from "../../services/vcs/layer.ts"
import { SharesThread } from "../../services/work/work.ts"
import { AppProxies } from "./AppProxies.ts"

/** The review logic. It needs only a file system and a data directory, so tests run it in memory. */
export const ReviewLayer = inOrder(
  ReviewStore.Default,
  DocumentReader.Default,
  vcsLayer,
  Forge.Default,
  Callers.Default,
  Reviews.Default,
  ContentStore.Default,
  Checkpoints.Default,
  PreferenceStore.Default,
  DiffStore.Default,
  DiffTexts.Default,
  DiffChanges.Default,
  RevisionDiffs.Default,
  FramedPages.Default,
  Assets.Default,
  Surveys.Default,
  Inventories.Default,
  Renames.Default,
  DocumentChanges.Default,
  ReviewFiles.Default,
  Sources.Default,
  ProjectFiles.Default,
  Tabs.Default,
  Home.Default,
  AnchorLocator.Default,
  PlacedThreads.Default,
  Activity.Default,
  Intake.Default,
  ApprovedPlans.Default,
  PlanViews.Default,
  PullThreads.Default,
  PullPosts.Default,
  FileWrites.Default,
  QuickFixes.Default,
  ReviewerActions.Default,
  Deliveries.Default,
  AskAnswers.Default,
  AgentClis.Default,
  SideQuestions.Default,
  AgentActions.Default
)

export const ServerLayer = inOrder(
  diskLayer,
  Layer.succeed(SharesThread, true),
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
