// Who may import what.

/**
 * By package, where `*` ends a prefix. `ours` are the workspace packages that it may import,
 * `types` those whose types it may, and `tests` those that only its tests may. `others`, if given,
 * is all that it may import besides.
 */
export const RULES = {
  core: { ours: [], others: ["rxjs", "zod", "@exodus/bytes"] },
  markdown: { ours: [] },
  delivery: { ours: ["core", "markdown", "proxy"] },
  // It draws by itself, and needs a clock to fade cards and to tell keys that were typed ahead.
  "channel-terminal": { ours: ["core", "markdown", "delivery"] },
  // A server: it bounds its wait at closing, and is tested in a real host.
  "channel-a2a": { ours: ["core", "delivery"], tests: ["host"] },
  "channel-*": { ours: ["core", "markdown", "delivery", "proxy"], timers: false },
  proxy: { ours: [] },
  subprocess: { ours: [] },
  policy: { ours: ["core"] },
  "agent-*": { ours: ["core", "policy", "proxy", "subprocess"] },
  host: { ours: ["core", "delivery"] },
  "store-*": { ours: [], types: ["host"] },
  runtime: { ours: ["core", "delivery", "host", "agent-*", "store-*"] },
  simulator: { ours: [] },
  testkit: { ours: ["core", "delivery"] },
};
/** The examples use only what a program of one's own would. */
export const EXAMPLES_RULE = {
  ours: ["core", "channel-*", "host", "store-*", "runtime"],
  internal: false,
};
export const FOR_TESTS = ["simulator", "testkit"];

/**
 * The folders in each package's `src`, lowest first. A folder may import only from those before it.
 * Folders that share a place, as `["a", "b"]`, may not import each other. A folder's own folders
 * count as part of it.
 */
export const FOLDER_ORDERS = {
  "packages/agent-acp": ["worktrees"],
  "packages/agent-llm": ["tools", ["loop", "mcp"], ["builtins", "providers"], "demo"],
  "packages/channel-terminal": ["interactive"],
  "packages/core": [["locales", "secrets"], "state", "view", "operators", ["managers", "readers"]],
  "packages/delivery": ["contract", ["gate", "budget", "journal"], "run", "writer", "chat", "live"],
  "packages/host": [
    ["timing", "config", "store"],
    "http",
    ["recording", "telemetry"],
    ["webhooks", "cluster"],
    "job",
    "conversation",
    "commands",
    "intake",
    "account",
  ],
  "packages/simulator": [["discord", "models", "slack", "telegram"]],
  "packages/testkit": ["conformance", "fake"],
  "apps/bench": ["subjects", "scaling", "report"],
  "apps/chaos": [["cluster", "incidents", "soak"]],
  "apps/cli": [["chat", "demo", "doctor", "init"]],
};
