import type { Finding, Logger } from "@underway/core";
import { monotonicScheduler, toFailure } from "@underway/core/internal";
import { type ChatCheckOptions, checkChat } from "@underway/delivery/internal";
import type { Config, EnabledAccount } from "@underway/host";
import { UsageError } from "@underway/runtime";

/** The account that `--chat` posts from. Throws unless there is exactly one. */
export function accountForChat({ accounts }: Config, chat: string): EnabledAccount {
  if (chat.trim() === "") throw new UsageError("--chat needs the id of a chat.");
  const enabled = accounts.filter((account) => account.enabled);
  const [account] = enabled;
  if (!account) throw new UsageError("--chat needs an enabled account.");
  if (enabled.length === 1) return account;
  const ids = enabled.map(({ id }) => id).join(", ");
  throw new UsageError(`--chat needs one account. Name one of ${ids}.`);
}

/** Writes a short series in the chat, with no intake, and deletes it again. It never rejects. */
export async function diagnoseChat(
  { channel, options }: EnabledAccount,
  chat: string,
  context: Partial<ChatCheckOptions> & { readonly logger: Logger; readonly signal: AbortSignal },
): Promise<Finding[]> {
  const { logger, signal, scheduler = monotonicScheduler() } = context;
  // The signal may end the connecting, but an open connection must outlast it in order to delete.
  const unwanted = new AbortController();
  const giveUp = (): void => unwanted.abort();
  try {
    signal.throwIfAborted();
    signal.addEventListener("abort", giveUp);
    const connection = await channel
      .connect(options, { logger, signal: unwanted.signal })
      .finally(() => signal.removeEventListener("abort", giveUp));
    // If the channel cannot tell, assume a group, whose limits are stricter.
    const address = { chat, isGroup: channel.isDirect?.(chat) !== true };
    const findings: Finding[] = connection.transport
      ? await checkChat(connection.transport, address, { scheduler, signal })
      : [{ level: "failure", message: "This channel has no chats to post in" }];
    await connection
      .stopListening()
      .then(() => connection.close?.())
      .catch((error: unknown) => logger.warn({ error }, "The connection did not close cleanly"));
    return findings;
  } catch (error) {
    return [{ level: "failure", message: `Nothing was posted: ${toFailure(error).message}` }];
  } finally {
    giveUp();
  }
}
