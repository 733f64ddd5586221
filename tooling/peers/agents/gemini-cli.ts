import { join } from "node:path";
import { INSTALLED, type Peer } from "../peer.ts";

export default {
  name: "Gemini CLI",
  api: "google",
  platforms: ["slack"],
  runsUnasked: [],
  forgetsStoppedRequest: true,
  agent: ({ project, modelUrl }) => ({
    type: "acp",
    command: join(INSTALLED, ".bin", "gemini"),
    args: ["--acp"],
    cwd: project,
    env: { GEMINI_API_KEY: "unused", GOOGLE_GEMINI_BASE_URL: modelUrl },
  }),
  homeFiles: () => ({
    ".gemini/settings.json": {
      model: { name: "gemini-2.5-flash" },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
    },
  }),
  tools: {
    plan: (steps) => ({
      name: "write_todos",
      args: { todos: steps.map((description) => ({ description, status: "pending" })) },
    }),
    read: (file_path) => ({ name: "read_file", args: { file_path } }),
    shell: (command) => ({ name: "run_shell_command", args: { command } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      args: { file_path, old_string, new_string, instruction: "Fix the bug" },
    }),
  },
} satisfies Peer;
