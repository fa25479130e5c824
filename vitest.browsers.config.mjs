import { defineConfig } from "vitest/config"
import ordinary from "./vitest.config.mjs"

export default defineConfig({
  test: {
    ...ordinary.test,
    include: ["test/engines/**/*.test.ts"],
    exclude: [],
    testTimeout: 120_000,
    hookTimeout: 120_000
  }
})
