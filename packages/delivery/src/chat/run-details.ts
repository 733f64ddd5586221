import { causeOf, type LongText, runDetails, shorten } from "@underway/core/internal";
import type { InboundPress } from "../contract/inbound.ts";
import type { KnownRun } from "./known-runs.ts";
import type { Outbox } from "./outbox.ts";

/** How much of a long text is sent in messages, where it cannot be sent as a file. */
const MAX_UNATTACHED_CHARS = 20_000;

/** Posts a whole run's Details where the run is. Returns a note for the presser alone, if any. */
export function showRunDetails(
  { run, address, settings }: KnownRun,
  { user, aliases = [] }: InboundPress,
  outbox: Outbox,
): string | undefined {
  const state = run.snapshot();
  const cause = causeOf(state);
  const isApprover = [user.id, ...aliases].some((id) => run.isApprover(id));
  // In a group everybody would read a message, so there the cause goes in the private note.
  const postsCause = isApprover && !address.isGroup;
  const { panel, files } = runDetails(state, settings, postsCause ? cause : undefined);

  const attach = async ({ name, mediaType, text }: LongText): Promise<void> => {
    const data = Buffer.from(text).toString("base64");
    const file = { kind: "file", name, mediaType, data } as const;
    if (outbox.account.transport.upload && (await outbox.postFile(address, file))) return;
    const lines = [{ text: shorten(text, MAX_UNATTACHED_CHARS), style: "code" }] as const;
    await outbox.post(address, { ...panel, lines }, run.id);
  };
  if (panel.lines.length > 0) void outbox.post(address, panel, run.id);
  for (const file of files) void attach(file);

  if (cause === undefined || postsCause) return undefined;
  if (isApprover) return cause;
  return panel.lines.length > 0 ? undefined : settings.strings.causeForApprovers;
}
