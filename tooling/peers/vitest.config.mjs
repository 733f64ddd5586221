import { defineConfig } from "vitest/config";

// Apart from the root's projects, so that a plain `vitest` never starts a peer.
export default defineConfig({
  test: {
    include: ["*.test.ts"],
    setupFiles: ["setup.ts"],
    reporters: ["verbose"],
    // Only a guard against hangs: no test measures time.
    testTimeout: 300_000,
    hookTimeout: 60_000,
  },
});
