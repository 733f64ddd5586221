import type { Agent } from "@underway/core";
import type { Run } from "@underway/delivery";
import type { EnabledAccount } from "../config/types.ts";

/** Starts a run by `start`, which must use the agent that it is given, and traces it to its end. */
export type Tracer = <Started extends Run>(
  agent: Agent,
  start: (agent: Agent) => Started,
  isResumed?: boolean,
) => Started;

export type TracerFor = (account: Pick<EnabledAccount, "id" | "agent">) => Tracer;
