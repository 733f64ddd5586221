import type { Finding } from "@underway/core";
import type { ConnectContext } from "@underway/delivery";
import type { EnabledAccount } from "@underway/host";

/** Signs in as `send` does, with no intake, and then lets the channel look further. */
export async function* diagnoseAccount(
  { channel, options }: EnabledAccount,
  context: ConnectContext,
): AsyncGenerator<Finding> {
  const connection = await channel.connect(options, context);
  await connection.stopListening();
  await connection.close?.();
  yield { level: "ok", message: `Ready as ${connection.name}` };
  for (const message of connection.warnings ?? []) yield { level: "warning", message };
  yield* channel.diagnose?.(options, context) ?? [];
}
