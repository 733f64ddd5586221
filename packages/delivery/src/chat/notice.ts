import type { Line, View } from "@underway/core/view";
import type { Address } from "../contract/address.ts";
import type { Button } from "../contract/message.ts";
import { type ButtonData, Layout } from "../writer/layout.ts";
import type { Outbox } from "./outbox.ts";

export type NoticeButton = Pick<Button, "label" | "data">;

/** A notice that belongs to no run. Whoever shows it takes the presses of its buttons. */
export interface Notice {
  readonly lines: readonly Line[];
  readonly buttons: readonly NoticeButton[];
  /** The id of a message to turn into this one. If that cannot be done, a new one is posted. */
  readonly replaces?: string;
}

/** Resolves to the id of the notice's last message, if it arrived. It never rejects. */
export async function showNotice(
  outbox: Outbox,
  address: Address,
  { lines, buttons, replaces }: Notice,
): Promise<string | undefined> {
  const { transport } = outbox.account;
  const choices = buttons.map(({ label }, option) => ({
    label,
    action: { verb: "answer", entry: 0, option } as const,
  }));
  const view: View = [
    { kind: "notice", key: "only", alert: false, tone: "neutral", lines, choices },
  ];
  const buttonData: ButtonData = (action) =>
    action.verb === "answer" ? buttons[action.option]?.data : undefined;

  if (replaces !== undefined) {
    const [only, ...more] = new Layout(transport, address, buttonData).arrange(view);
    if (only && more.length === 0 && transport.edit) {
      const isEdited = await outbox.call(address, "edit", async (call) =>
        transport.edit?.(replaces, transport.render(only.message, address), call),
      );
      if (isEdited) return replaces;
    }
    if (transport.removeButtons)
      void outbox.call(address, "edit", async (call) => transport.removeButtons?.(replaces, call));
  }
  const writer = outbox.write(
    { address, buttonData, frame: () => ({ view, activity: "idle" }) },
    () => true,
  );
  await writer.done;
  return writer.record().messages.at(-1)?.id;
}
