import { mayBeSecretName } from "@underway/core/internal";
import { agentSchemaOf, readDefaults } from "./accounts.ts";
import { readChatSettings } from "./chat-settings.ts";
import type { Context } from "./context.ts";
import { Faults, WHOLE_FILE } from "./faults.ts";
import { read } from "./read.ts";
import { suggest } from "./suggestions.ts";
import { type Node, type ObjectNode, pick, quote } from "./tree.ts";
import type { EnabledAccount, ImplicitAccount } from "./types.ts";
import { expand } from "./variables.ts";

/** Makes the one account from `defaults`. Gives none after reporting its faults. */
export function readImplicitAccount(
  root: ObjectNode,
  implicit: ImplicitAccount,
  agentNames: readonly string[],
  context: Context,
): EnabledAccount[] {
  const channels = root.entries.get("channels");
  if (channels) gatherSecrets(channels, { ...context, faults: new Faults("") });

  const defaults = readDefaults(root, context);
  const chats = readChatSettings(defaults, agentNames, context);
  const agent =
    implicit.agent ?? read(pick(defaults, ["agent"]), agentSchemaOf(agentNames), context)?.agent;
  if (agent === undefined) return [];
  if (!agentNames.includes(agent)) {
    const advice = suggest(agent, agentNames);
    context.faults.add(WHOLE_FILE, `There is no agent called ${quote(agent)}. ${advice}`);
    return [];
  }
  if (!chats) return [];
  const channel = implicit.channel(chats.settings);
  const identity = { id: `${channel.id}/default`, channelId: channel.id, name: "default" };
  return [{ ...identity, enabled: true, channel, options: {}, agent, ...chats }];
}

/** The file's accounts are not used, but an agent could still read their tokens and show them. */
function gatherSecrets(node: Node, context: Context): void {
  if (node.kind === "object") {
    for (const child of node.entries.values()) gatherSecrets(child, context);
  } else if (node.kind === "string" && mayBeSecretName(String(node.path.at(-1)))) {
    context.secrets.addGuess(node.path, expand(node, context)?.text.trim() ?? "");
  }
}
