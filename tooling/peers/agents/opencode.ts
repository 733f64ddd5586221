import { join } from "node:path";
import { INSTALLED, type Peer } from "../peer.ts";

// These are the builds that the package `opencode-ai` chooses from, in an install script.
const BUILD = process.arch === "x64" ? "x64-baseline" : process.arch;
const DISABLED = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE"];

export default {
  name: "OpenCode",
  api: "openai-chat",
  platforms: ["telegram", "discord", "slack"],
  runsUnasked: [],
  agent: ({ project }) => ({
    type: "acp",
    command: join(INSTALLED, `opencode-linux-${BUILD}`, "bin", "opencode"),
    args: ["acp"],
    cwd: project,
    env: {
      ...Object.fromEntries(DISABLED.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      npm_config_offline: "true",
    },
  }),
  homeFiles: ({ modelUrl }) => ({
    ".config/opencode/opencode.json": {
      provider: {
        loopback: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${modelUrl}/v1` },
          models: { scripted: {}, thorough: {} },
        },
      },
      model: "loopback/scripted",
      small_model: "loopback/scripted",
      autoupdate: false,
      // Without this it asks for nothing.
      permission: { edit: "ask", bash: "ask" },
    },
  }),
  tools: {
    plan: (steps) => ({
      name: "todowrite",
      args: { todos: steps.map((content) => ({ content, status: "pending", priority: "high" })) },
    }),
    read: (filePath) => ({ name: "read", args: { filePath } }),
    shell: (command) => ({ name: "bash", args: { command, description: `Runs ${command}` } }),
    edit: (filePath, oldString, newString) => ({
      name: "edit",
      args: { filePath, oldString, newString },
    }),
  },
} satisfies Peer;
