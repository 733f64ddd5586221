export default {
  workspaces: {
    // turbo is started by tooling/run.mjs, where knip cannot see it.
    ".": { ignoreDependencies: ["turbo"] },
    // A config names the shop's agent by its built path.
    examples: {
      entry: ["*/main.ts!", "shopping/agent.ts!"],
      project: ["**/*.ts!", "!testing/**!"],
    },
  },
};
