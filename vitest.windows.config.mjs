import { defineConfig } from "vitest/config"
import ordinary from "./vitest.config.mjs"

export default defineConfig({
  test: {
    ...ordinary.test,
    include: ["test/windows/**/*.test.ts"],
    exclude: [],
    testTimeout: 240_000,
    hookTimeout: 600_000
  }
})
