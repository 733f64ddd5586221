import type { Logger, User } from "@underway/core";
import { shorten } from "@underway/core/internal";
import type { Approval } from "@underway/core/state";
import type { Redactor } from "../gate/secrets.ts";
import { cleanValue } from "../gate/values.ts";

const MAX_LOGGED_ARGS_CHARS = 2000;

/** How one call was decided. */
export interface Decided extends Pick<Approval, "callId" | "toolName" | "args" | "decision"> {
  readonly risk?: Approval["risk"];
  /** Who decided, or gave the grant. Missing if nobody did. */
  readonly user?: User;
  /** An earlier "Always allow" covered the call, so nobody was asked. */
  readonly byGrant?: boolean;
}

interface Place {
  readonly runId: string;
  readonly conversation: string;
  readonly now: number;
}

export function logDecision(
  { callId, toolName, args, risk = "high", decision, user, byGrant = false }: Decided,
  { runId, conversation, now }: Place,
  { logger, redactor }: { readonly logger: Logger; readonly redactor: Redactor },
): void {
  // Secrets are taken out first, since one that has been cut cannot be recognised.
  const json = args === undefined ? undefined : JSON.stringify(cleanValue(args, redactor));
  logger.info(
    {
      runId,
      conversation,
      callId,
      tool: toolName,
      args: json && shorten(json, MAX_LOGGED_ARGS_CHARS),
      risk,
      decision,
      byGrant,
      user: user?.id,
      userName: user?.name,
      decidedAt: new Date(now).toISOString(),
    },
    "Approval decided",
  );
}
