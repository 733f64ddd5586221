export default {
  workspaces: {
    // turbo is started by tooling/run.mjs, where knip cannot see it.
    ".": { ignoreDependencies: ["turbo"] },
  },
};
