// What a reload makes of the differences between two versions of an account.
import { isDeepStrictEqual } from "node:util";
import { agentsOfAccount } from "../config/account-agents.ts";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";
import type { HostContext } from "./context.ts";

/** An account, with the agents and the other shared parts that it is served with. */
export interface Setup {
  readonly account: EnabledAccount;
  readonly context: HostContext;
}

type Access = Pick<ChatSettings, "allowFrom" | "allowChats" | "approvers">;

const NOBODY: Access = { allowFrom: [], allowChats: [], approvers: [] };

/** The account, except that who is let in and who approves follow its `latest` version. */
export function withLatestAccess(
  account: EnabledAccount,
  latest: () => EnabledAccount,
): EnabledAccount {
  return {
    ...account,
    hasOwnAllowFrom: (chat) => latest().hasOwnAllowFrom?.(chat) === true,
    settingsFor(chat) {
      const settings = account.settingsFor(chat);
      if (latest() === account) return settings;
      const { allowFrom, allowChats, approvers } = latest().settingsFor(chat);
      return { ...settings, allowFrom, allowChats, approvers };
    },
  };
}

/** Whether the two differ in anything but who is let in and who approves. */
export function needsRestart(before: Setup, after: Setup): boolean {
  const accounts = [before.account, after.account];
  // No chat has an empty id, so it stands for those that the config does not name.
  const chats = ["", ...accounts.flatMap(({ overrides }) => Object.keys(overrides?.chats ?? {}))];
  const valuesOf = ({ account, context }: Setup): unknown[] => [
    account.agent,
    context.transcription,
    chats.flatMap((id) =>
      [false, true].map((isGroup) => ({ ...account.settingsFor({ id, isGroup }), ...NOBODY })),
    ),
  ];
  const isReplaced = (name: string): boolean =>
    before.context.agents.get(name) !== after.context.agents.get(name);
  return (
    signsInDifferently(before.account, after.account) ||
    agentsOfAccount(after.account).some(isReplaced) ||
    !isDeepStrictEqual(valuesOf(before), valuesOf(after))
  );
}

export function signsInDifferently(before: EnabledAccount, after: EnabledAccount): boolean {
  return before.channel !== after.channel || !isDeepStrictEqual(before.options, after.options);
}

/** The account's tokens, each with its key. Two accounts that have one in common are the same bot. */
export function tokensOf({ channel, options }: EnabledAccount): string[] {
  return Object.keys(channel.secrets ?? {}).flatMap((key) =>
    options[key] === undefined ? [] : JSON.stringify([key, options[key]]),
  );
}
