import type { Logger } from "@underway/core";
import {
  type CommandInfo,
  conversationKey,
  type Inbound,
  type InboundMessage,
} from "@underway/delivery/channel";
import type { Account } from "./account.ts";
import type { ClientFor } from "./client.ts";
import { suggestPrompts } from "./commands.ts";
import { describeFiles, undescribedFiles } from "./files.ts";
import { beginsWithMention, toMessage, toOpened, toPress, toStop } from "./inbound.ts";
import type { Names } from "./names.ts";
import { followThreads } from "./threads.ts";

export interface DecoderContext {
  readonly account: Account;
  readonly clientFor: ClientFor;
  readonly botUser: string;
  readonly names: Names;
  readonly commands: () => readonly CommandInfo[];
  readonly logger: Logger;
}

/** Turns what Slack sends, by socket or by HTTP, into what the host hears. */
export function createDecoder({
  account,
  clientFor,
  botUser,
  names,
  commands,
  logger,
}: DecoderContext): (body: unknown) => Promise<Inbound | undefined> {
  const withThread = followThreads(clientFor, botUser, logger);
  /** By conversation, the latest message that waits for Slack to describe a file. */
  const waiting = new Map<string, Promise<unknown>>();

  /** Later messages wait too, so that a `stop` cannot overtake the message that it is meant for. */
  async function withFiles(message: InboundMessage): Promise<InboundMessage> {
    const key = conversationKey(message.address);
    if (!waiting.has(key) && undescribedFiles(message).length === 0) return message;
    const turn = Promise.all([describeFiles([message], clientFor), waiting.get(key)]);
    waiting.set(key, turn);
    const [[described = message]] = await turn;
    if (waiting.get(key) === turn) waiting.delete(key);
    return described;
  }

  function welcome(chat: string, user: string): void {
    void names.learn(user);
    if (!account.suggestedPrompts) return;
    suggestPrompts(clientFor, chat, commands()).catch((error: unknown) => {
      logger.warn({ error }, "The commands could not be suggested as prompts");
    });
  }

  return async (body) => {
    const opened = toOpened(body);
    if (opened) welcome(opened.channel, opened.user);
    const message = toMessage(body, botUser, account.directThreads);
    if (!message) return toPress(body) ?? toStop(body);
    const isForOthers = !message.addressed && beginsWithMention(body);
    return withFiles(isForOthers ? message : await withThread(message));
  };
}
