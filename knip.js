import { readManifest, SCOPE } from "./tooling/workspace.mjs";

const strict = process.argv.includes("--strict");
// vitest has OpenTelemetry's API as a peer.
const IMPORTED_BY_TOOLING = ["jsonc-parser", "markdown-it", "rxjs", "@opentelemetry/api"];
// The root's dependencies serve the bundle, and tooling/check-deps.mjs checks them. A strict run
// must see them, to find a package that imports one without declaring it.
const ofBundle = Object.keys(readManifest(".").dependencies).filter(
  (name) => !strict && !IMPORTED_BY_TOOLING.includes(name),
);

export default {
  // Programs of the system that tests and fixtures use. .ci/run installs them.
  ignoreBinaries: ["redis-cli", "tinyproxy", "openssl", "unshare", "mount", "umount"],
  workspaces: {
    ".": {
      // The peer tests have a vitest config of their own, and start scripts by name.
      entry: ["tooling/peers/{vitest.config.mjs,setup.ts,mcp-client.mjs,without-glob.mjs}"],
      // The install test copies this program into a project of its own.
      ignore: ["tooling/install/fixtures/**"],
      // turbo is started by tooling/run.mjs, where knip cannot see it.
      ignoreDependencies: ["turbo", ...ofBundle],
    },
    // The script that made a fixture is run by hand, and otel.mjs is preloaded.
    "apps/cli": { entry: ["src/main.ts!", "fixtures/make-stores.mjs", "fixtures/otel.mjs"] },
    // The page is built into static files, so what it imports is needed only to build it.
    "apps/playground": {
      project: ["src/**/*.ts!", "!src/testing/**!", "page/**/*.{ts,tsx}"],
      ignoreDependencies: strict ? ["preact"] : [],
      ignoreUnresolved: ["/main.js"],
    },
    // These are started by their built paths.
    "apps/chaos": {
      entry: ["src/{main,agent,stepped-clock}.ts!", "src/soak/{subject,command-agent}.ts!"],
    },
    // All that it uses is a development dependency, so none of it is marked as production code.
    "apps/bench": {
      entry: [
        "src/main.ts",
        "src/subjects/{probe,underway,chat-sdk,chat-sdk-slack,grammy-stream,baseline,discord,slack}.ts",
        "src/subjects/growth-agent.ts",
      ],
      project: ["src/**/*.ts"],
    },
    "tooling/released": {
      entry: ["**/*.test.ts", "types/*.test-d.ts"],
      // The tests start these by their built paths.
      ignoreDependencies: ["cli", "telegram", "discord", "slack"].map((app) => SCOPE + app),
    },
    // A config names the shop's agent by its built path.
    examples: {
      entry: ["*/main.ts!", "shopping/agent.ts!"],
      // The frameworks' examples are installed apart from the workspace.
      project: ["**/*.ts!", "!testing/**!", "!frameworks/**"],
    },
  },
};
