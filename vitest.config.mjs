import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The real agents, the other browsers and wine are large downloads, so they have commands of their own.
    exclude: ["test/agents/**", "test/engines/**", "test/windows/**"],
    globalSetup: ["test/support/holdDefaultPort.ts", "test/support/sharedStores.ts"],
    pool: "forks",
    // Loading Effect, Playwright and Chromium anew for each file would take a sixth of the time.
    isolate: false,
    // Without isolation, vitest may end a worker beyond the minimum twice, and then fails a run that has passed.
    minWorkers: 2,
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } }
  }
})
