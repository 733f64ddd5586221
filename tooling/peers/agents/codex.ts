import { join } from "node:path";
import { INSTALLED, type Peer } from "../peer.ts";

export default {
  name: "Codex",
  api: "openai-responses",
  platforms: ["telegram"],
  // It runs them in a read-only sandbox of its own.
  runsUnasked: ["node test.js", "git status --short"],
  agent: ({ project }) => ({
    type: "acp",
    command: join(INSTALLED, ".bin", "codex-acp"),
    cwd: project,
    // In its default mode it edits the project unasked, whatever config.toml says.
    env: { OPENAI_API_KEY: "unused", INITIAL_AGENT_MODE: "read-only" },
  }),
  homeFiles: ({ modelUrl }) => ({
    ".codex/config.toml": `
model = "gpt-5.5"
model_provider = "loopback"
tools.update_plan.enabled = true
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.loopback]
name = "Loopback"
base_url = "${modelUrl}/v1"
wire_api = "responses"
env_key = "OPENAI_API_KEY"
`,
  }),
  tools: {
    plan: (steps) => ({
      name: "update_plan",
      args: { plan: steps.map((step) => ({ step, status: "pending" })) },
    }),
    read: (path) => ({ name: "exec_command", args: { cmd: `cat ${path}` } }),
    shell: (cmd) => ({ name: "exec_command", args: { cmd } }),
    edit: (path, before, after) => ({
      name: "apply_patch",
      args: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n`,
    }),
  },
} satisfies Peer;
