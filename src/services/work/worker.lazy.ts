import { parentPort } from "node:worker_threads"
import type { Input, Job } from "./jobs.lazy.ts"

// A job that throws ends the thread, and its caller gets the error.
parentPort?.on("message", async ([job, input]: [Job, Input<Job>]) => {
  const answer = await (await import("./jobs.lazy.ts")).runJob(job, input)
  parentPort?.postMessage(answer, "body" in answer ? answer.body.map(({ buffer }) => buffer as ArrayBuffer) : [])
})
