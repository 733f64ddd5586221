import type { CommandInfo } from "@underway/delivery/channel";
import type { ClientFor } from "./client.ts";
import { MAX_PROMPTS } from "./limits.ts";

/** Slack has its own Stop, and choosing a prompt cannot add the word that these two take. */
const LEFT_OUT: ReadonlySet<string> = new Set(["stop", "mode", "level"]);

/** Offers the commands in one direct chat. Choosing a prompt sends its command as a message. */
export async function suggestPrompts(
  clientFor: ClientFor,
  chat: string,
  commands: readonly CommandInfo[],
): Promise<void> {
  const prompts = commands
    .filter(({ name }) => !LEFT_OUT.has(name))
    .slice(0, MAX_PROMPTS)
    .map(({ name, description }) => ({ title: description, message: name }));
  if (prompts.length === 0) return;
  await clientFor().assistant.threads.setSuggestedPrompts({ channel_id: chat, prompts });
}
