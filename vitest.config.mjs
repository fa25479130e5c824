import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The real agents, the other browsers and wine are large downloads, so they have commands of their own.
    exclude: ["test/agents/**", "test/engines/**", "test/windows/**"],
    globalSetup: ["test/support/holdDefaultPort.ts"],
    pool: "forks",
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } }
  }
})
