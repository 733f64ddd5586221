import { existsSync } from "node:fs";
import type { Logger } from "@underway/core";
import { printable } from "@underway/core/internal";
import { handOver, type HandOverResult, loadStateConfig } from "@underway/host";
import { openStore, UsageError } from "@underway/runtime";
import { chosenAccounts } from "./chosen-accounts.ts";

interface WaitOptions {
  /** `channel/account`, or a channel that has one account. */
  readonly account: string;
  readonly chat: string;
  readonly thread?: string;
  readonly extra?: Readonly<Record<string, string>>;
  readonly text: string;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** Hands a job to the running host, prints its answer, and sets the exit status by its outcome. */
export async function sendAndWait(file: string, options: WaitOptions): Promise<void> {
  if (options.chat.trim() === "") throw new UsageError("--chat needs the id of a chat.");
  const config = await loadStateConfig(file, process.env);
  const ids = chosenAccounts(config.accountIds, options.account);
  const [account] = ids;
  if (account === undefined || ids.length > 1) {
    throw new UsageError(`Name one account to send from: ${ids.join(", ")}.`);
  }

  let result: HandOverResult = { outcome: "withdrawn" };
  if (config.store || existsSync(config.stateDir)) {
    const store = await openStore(config, { guest: true });
    result = await handOver({ ...options, account, store }).finally(() => store.close());
  }
  if ("text" in result && result.text !== "") process.stdout.write(`${printable(result.text)}\n`);
  const [status, complaint] = verdictOn(result, account, options.signal.aborted);
  if (complaint !== undefined) process.stderr.write(`${complaint}\n`);
  process.exitCode = status;
}

function verdictOn(
  result: HandOverResult,
  account: string,
  gaveUp: boolean,
): [status: number, complaint?: string] {
  switch (result.outcome) {
    case "completed":
      return result.delivered ? [0] : [1, "The answer was not delivered. The host's log says why."];
    case "failed":
      return [1, "The run failed. The host's log says why."];
    case "stopped":
      return [3, "The job was stopped."];
    case "interrupted":
      return [4, "The run was interrupted, as its host stopped or restarted."];
    case "refused":
      return [5, "The host could not start the job, so nothing was done. The chat says why."];
    case "withdrawn": {
      const cause = gaveUp ? "The job was withdrawn" : `No running host serves ${account}`;
      return [5, `${cause}, so nothing was done.`];
    }
    case "unknown": {
      const cause = gaveUp ? "The wait was ended" : "The host or its store has not come back";
      return [6, `${cause}. The job may still finish in its chat, so do not send it again.`];
    }
  }
}
