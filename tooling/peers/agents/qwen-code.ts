import { join } from "node:path";
import { INSTALLED, type Peer } from "../peer.ts";

export default {
  name: "Qwen Code",
  api: "openai-chat",
  platforms: ["discord"],
  runsUnasked: ["git status --short"],
  agent: ({ project, modelUrl }) => ({
    type: "acp",
    command: join(INSTALLED, ".bin", "qwen"),
    args: ["--acp"],
    cwd: project,
    env: { OPENAI_BASE_URL: `${modelUrl}/v1`, OPENAI_API_KEY: "unused", OPENAI_MODEL: "scripted" },
  }),
  homeFiles: () => ({
    ".qwen/settings.json": {
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
    },
  }),
  tools: {
    plan: (steps) => ({
      name: "todo_write",
      args: { todos: steps.map((content, id) => ({ id: `${id}`, content, status: "pending" })) },
    }),
    read: (file_path) => ({ name: "read_file", args: { file_path } }),
    shell: (command) => ({ name: "run_shell_command", args: { command, is_background: false } }),
    edit: (file_path, old_string, new_string) => ({
      name: "edit",
      args: { file_path, old_string, new_string },
    }),
  },
} satisfies Peer;
