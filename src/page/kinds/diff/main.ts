import "../../main.tsx"
import { diffPage } from "../../state/diffPage.ts"
import { ChangedFiles } from "./ChangedFiles.tsx"
import { DiffView } from "./DiffView.tsx"
import "./seeking.ts"
import "./toolbar.css"
import "./files.css"
import "./rows.css"
import "./rounds.css"

diffPage.value = { ChangedFiles, DiffView }
