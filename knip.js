export default {
  workspaces: {
    // turbo is started by tooling/run.mjs, where knip cannot see it.
    ".": { ignoreDependencies: ["turbo"] },
    // The script that made a fixture is run by hand.
    "apps/cli": { entry: ["src/main.ts!", "fixtures/*/make.mjs"] },
    // These are started by their built paths.
    "apps/chaos": { entry: ["src/{main,agent}.ts!", "src/soak/{subject,command-agent}.ts!"] },
    // A config names the shop's agent by its built path.
    examples: {
      entry: ["*/main.ts!", "shopping/agent.ts!"],
      project: ["**/*.ts!", "!testing/**!"],
    },
  },
};
