import { parentPort, workerData } from "node:worker_threads"
import { htmlToMarkdown } from "../../../domain/html/conversion/htmlToMarkdown.ts"
import type { Conversion } from "./convertHtml.ts"

const { html, url }: Conversion = workerData
parentPort?.postMessage(htmlToMarkdown(html, url))
