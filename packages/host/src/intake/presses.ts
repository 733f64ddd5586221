import type { Address, InboundPress, InboundStop } from "@underway/delivery";
import type { HostedLive } from "@underway/delivery/internal";
import type { Menus } from "../commands/menus.ts";
import { type AccessContext, admit } from "./access.ts";

interface PressContext extends AccessContext {
  readonly live: HostedLive;
  readonly menus: Menus;
}

/**
 * Passes a press, or a platform's own Stop, to its run or menu, unless it is a stranger's. If the
 * store cannot say who is paired, it still reaches a run, which checks by itself who may decide.
 */
export async function takePress(
  inbound: InboundPress | InboundStop,
  context: PressContext,
): Promise<void> {
  const { live, menus } = context;
  if (inbound.type === "stop") {
    const { role } = await admit(inbound.user, inbound.address, context);
    if (role !== "stranger") live.handle(inbound);
    return;
  }
  const menuAt = menus.addressOf(inbound);
  if (menuAt) return pressMenu(inbound, menuAt, context);
  const { role } = await admit(inbound.user, live.addressOf(inbound), context, inbound);
  if (role === "stranger") live.refuse(inbound);
  else live.handle(inbound);
  // A platform that keeps a press until it is confirmed then offers it again after a crash.
  await live.stored(inbound);
}

async function pressMenu(
  press: InboundPress,
  address: Address,
  context: PressContext,
): Promise<void> {
  const { live, menus } = context;
  const { role, approvers } = await admit(press.user, address, context, press);
  if (role === "stranger" || role === "unknown") return live.refuse(press);
  const ids = [press.user.id, ...(press.aliases ?? [])];
  menus.press(press, { ids, isApprover: ids.some((id) => approvers.includes(id)) });
}
