import type { Logger, User } from "@underway/core";
import type { Address } from "@underway/delivery";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";
import type { JobRecord } from "../store/job-record.ts";
import type { Pairings } from "./pairings.ts";

const ANYONE = "*";

/** What somebody may do in one chat. */
export interface Admission {
  /**
   * A `member` may ask the agent. An `approver` who is no member may only press buttons, deny
   * in words, and use the commands that control a run. `unknown` is a stranger, unless the store,
   * which could not be read, has them as paired.
   */
  readonly role: "member" | "approver" | "stranger" | "unknown";
  readonly settings: ChatSettings;
  /** Who decides this person's approvals. Somebody who was let in without being named never does. */
  readonly approvers: readonly string[];
  /** Whether a pairing would let them in here. */
  readonly mayPair: boolean;
}

export interface AccessContext {
  readonly account: EnabledAccount;
  readonly pairings: Pairings;
  readonly logger: Logger;
}

/**
 * The one place that decides who is let in, asked once for each message, press and retry. The
 * store is not asked about somebody whom the config names. A press counts for its
 * `aliases` too. It never rejects.
 */
export async function admit(
  user: User,
  address: Address,
  { account, pairings, logger }: AccessContext,
  { aliases = [], viaApp = false }: { aliases?: readonly string[]; viaApp?: boolean } = {},
): Promise<Admission> {
  const ids = [user.id, ...aliases];
  const isIn = (list: readonly string[]): boolean => ids.some((id) => list.includes(id));
  const chat = { id: address.chat, thread: address.thread, isGroup: address.isGroup };
  const settings = account.settingsFor(chat);
  // Pairing adds to the account's `allowFrom`, and so not to a chat that has a list of its own.
  const mayPair = !account.hasOwnAllowFrom?.(chat);
  let isNamed = account.channel.guardsItself === true || isIn(settings.allowFrom);
  let role: Admission["role"] = "stranger";
  try {
    for (const id of ids) isNamed ||= mayPair && (await pairings.isPaired(id));
  } catch (error) {
    logger.error({ user: user.id, error }, "Who is paired could not be read");
    role = "unknown";
  }
  const isOpen = settings.allowFrom.includes(ANYONE) || settings.allowChats.includes(chat.id);
  // An app's post may be another bot's, and two bots would answer each other for ever.
  if (isNamed || (isOpen && !viaApp)) {
    role = "member";
  } else if (isIn(settings.approvers)) {
    role = "approver";
  }
  const approvers = settings.approvers.length === 0 && isNamed ? [user.id] : settings.approvers;
  return { role, settings, approvers, mayPair };
}

/**
 * As `admit`, for a job. One from `send --wait` is always let in. Unless its chat has `approvers`,
 * all who are let in there by name decide for it. It never rejects.
 */
export async function admitJob(
  { message, sendId }: JobRecord,
  context: AccessContext,
): Promise<Admission> {
  if (sendId === undefined) return admit(message.user, message.address, context, message);
  const { account, pairings, logger } = context;
  const chat = { ...message.address, id: message.address.chat };
  const settings = account.settingsFor(chat);
  const admission = { role: "member", settings, mayPair: false } as const;
  if (settings.approvers.length > 0) return { ...admission, approvers: settings.approvers };
  const approvers = settings.allowFrom.filter((id) => id !== ANYONE);
  try {
    const paired = account.hasOwnAllowFrom?.(chat) ? [] : await pairings.people();
    approvers.push(...paired.map(({ id }) => id));
  } catch (error) {
    logger.error({ error }, "Who is paired could not be read");
  }
  return { ...admission, approvers };
}
