import type { Strings } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { EnabledAccount } from "../config/types.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { Notices } from "../conversation/notices.ts";
import type { Job } from "../job/job.ts";
import type { Records } from "../store/records.ts";
import type { ChatChoices } from "./chat-choices.ts";

/** What the commands of one account work with. */
export interface CommandContext {
  readonly account: EnabledAccount;
  readonly choices: ChatChoices;
  readonly notices: Notices;
  readonly records: Records;
  readonly scheduler: SchedulerLike;
}

/** One use of a command. */
export interface CommandCall extends CommandContext {
  readonly job: Job;
  readonly conversation: Conversation;
  /** Whatever follows the name. */
  readonly argument: string;
  /** It was written without the slash by somebody who may ask, so it may be a request after all. */
  readonly mayBeRequest: boolean;
}

/**
 * Returns nothing if that is the end of the message. Otherwise the message goes on to its
 * conversation: as any request would (`receive`), or straight into the queue (`enqueue`).
 */
export type CommandHandler = (call: CommandCall) => Promise<"receive" | "enqueue" | void> | void;

export interface Command {
  readonly name: string;
  /** Another name, which counts only after a slash. */
  readonly alias?: string;
  /** Its line in `/help` and in the platform's menu. Without one it is not listed. */
  readonly description?: keyof Strings;
  /** Its reply concerns only whoever used it. */
  readonly isPrivate?: boolean;
  /**
   * `members` are those who may ask the agent. A command for `members and approvers` asks nothing
   * of the agent, so it is also obeyed while the store fails. In a group a handler may narrow this.
   */
  readonly who: "members" | "members and approvers";
  /** What may follow its name. Without the slash, anything else makes it an ordinary request. */
  readonly argument?: "optional word" | "word" | "request";
  readonly handler: CommandHandler;
}
