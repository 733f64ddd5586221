import { setTimeout as sleep } from "node:timers/promises";

const INTERVAL_MS = 1000;

export interface Outlet<Message> {
  readonly maxChars: number;
  send(text: string): Promise<Message>;
  edit(message: Message, text: string): Promise<unknown>;
}

/**
 * The baseline, as most bots do it: sends the first token, edits once a second in plain text and
 * once more at the end, and leaves retries to the SDK.
 */
export async function onceASecond<Message>(
  tokens: AsyncIterable<string>,
  outlet: Outlet<Message>,
): Promise<void> {
  const pages: { message: Message; text: string }[] = [];
  let answer = "";
  let previewing: Promise<void> | undefined;
  const ended = new AbortController();

  const write = async (): Promise<void> => {
    for (let index = 0; index * outlet.maxChars < answer.length; index++) {
      const text = answer.slice(index * outlet.maxChars, (index + 1) * outlet.maxChars).trim();
      const page = pages[index];
      if (!text || page?.text === text) continue;
      if (page) await outlet.edit(page.message, text);
      pages[index] = { message: page?.message ?? (await outlet.send(text)), text };
    }
  };
  const preview = async (): Promise<void> => {
    while (!ended.signal.aborted) {
      const pause = sleep(INTERVAL_MS, undefined, { signal: ended.signal });
      await Promise.allSettled([write(), pause]);
    }
  };

  try {
    for await (const token of tokens) {
      answer += token;
      previewing ??= preview();
    }
  } finally {
    ended.abort();
  }
  await previewing;
  await write();
}
