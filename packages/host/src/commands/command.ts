import type { AgentControls, AgentOption, Logger, Strings } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { EnabledAccount } from "../config/types.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { Controls } from "../conversation/controls.ts";
import type { Memories } from "../conversation/memories.ts";
import type { Notices } from "../conversation/notices.ts";
import type { Selections } from "../conversation/selections.ts";
import type { Job } from "../job/job.ts";
import type { Records } from "../store/records.ts";
import type { ChatChoices } from "./chat-choices.ts";
import type { Menus } from "./menus.ts";

/** What the commands of one account work with. */
export interface CommandContext {
  readonly account: EnabledAccount;
  readonly choices: ChatChoices;
  readonly selections: Selections;
  readonly memories: Memories;
  readonly controls: Controls;
  readonly menus: Menus;
  readonly notices: Notices;
  /** Takes the secrets out of a text that is going to be shortened. */
  readonly mask: (text: string) => string;
  readonly logger: Logger;
  readonly records: Records;
  readonly scheduler: SchedulerLike;
}

/** One use of a command. */
export interface CommandCall extends CommandContext {
  readonly job: Job;
  readonly conversation: Conversation;
  /** Whatever follows the name. */
  readonly argument: string;
  /** Its sender may ask the agent. */
  readonly isMember: boolean;
  /** It was written without the slash by somebody who may ask, so it may be a request after all. */
  readonly mayBeRequest: boolean;
}

/**
 * Nothing, if that is the end of the message. Otherwise the message goes on to its
 * conversation: as any request would (`receive`), or straight into the queue (`enqueue`).
 */
export type Onward = "receive" | "enqueue" | void;

/** Work that intake does not wait for. Its message stays stored until it is done. */
export interface Later {
  readonly later: Promise<Onward>;
}

export type CommandHandler = (call: CommandCall) => Promise<Onward | Later> | Later | void;

/** What there is for commands to act on in a chat. */
export interface Offer {
  /** The agents that may answer there. */
  readonly agents: readonly string[];
  /** Those of the agent that does. */
  readonly controls: AgentControls | undefined;
  /** That agent's options, if it has been asked for them. */
  readonly options?: readonly AgentOption[];
}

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
  /** Whether it has something to act on. If not, it is an ordinary request. By default it has. */
  readonly isOffered?: (offer: Offer) => boolean;
  readonly handler: CommandHandler;
}
