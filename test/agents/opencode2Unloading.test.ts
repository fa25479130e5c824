import { expect, test } from "vitest"
import { asks } from "../support/asking.ts"
import { listeners } from "./support/hostEnvironment.ts"
import { sending } from "./support/obedient.ts"
import { stageFor } from "./support/opencodeStage.ts"

// A file of its own, since the host looks for idle directories only once a minute.
const stage = stageFor(2, { experimental: { location_idle_timeout: "5 seconds" } })

test("Ask and the verdict still arrive after OpenCode has unloaded the idle directory", async () => {
  const { session, reader } = await stage.reviewing()
  await expect.poll(stage.host.log, { timeout: 150_000, interval: 500 }).toContain("location services evicted")
  await expect.poll(() => listeners(stage.box)).toEqual([])
  await expect.poll(() => listeners(stage.box)).not.toEqual([])
  expect((await (await asks(reader, "session", "Why at dawn?")).until()).text).toBe("Because of the tide.")
  await sending(reader, "batch A")
  await stage.heardOnce(reader, "batch A")

  await session.type("Think hard")
  await stage.model.hears("Think hard")
  await session.command("annotate", "gone.md")
  await expect.poll(() => stage.host.toasts).toMatchObject([{ variant: "error" }])
}, 240_000)
