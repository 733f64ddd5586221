export { allowCommandsSchema, judgeCommand } from "./commands.ts";
export { followLinks, isWithin, runsByItself } from "./paths.ts";
export { applyPolicy, covers, type Judgement, type Policy, policySchema } from "./policy.ts";
