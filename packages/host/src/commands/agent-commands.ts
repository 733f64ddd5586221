// `/agent`, `/model`, `/options` and `/sessions`. Each shows a menu, or takes an item's name.
import type { AgentOption } from "@underway/core";
import type { CommandCall, CommandHandler, Onward } from "./command.ts";
import { type Menu, type MenuItem, senderOf } from "./menus.ts";

/** Makes a command's menu. Without one, the command has nothing to act on. */
type MenuMaker = (call: CommandCall, agent: string) => Promise<MenuBody | undefined>;
type MenuBody = Pick<Menu, "heading" | "items">;

export async function chooseAgent(call: CommandCall): Promise<Onward> {
  const { job, selections, notices } = call;
  const { address } = job.message;
  const mayChoose = approversInGroups(call);
  if (!mayChoose(senderOf(job))) return refuse(call);
  const current = await selections.agentAt(address);
  const title = job.settings.strings.menuAgent;
  const items = selections.offeredAt(address).map((name): MenuItem => ({
    id: name,
    name,
    isCurrent: name === current,
    async choose() {
      await selections.chooseAgent(address, name);
      return notices.text(job, "menuChosen", { title, name });
    },
  }));
  return answer(call, { heading: headed(title), command: "agent", items, mayChoose });
}

export const chooseModel = controlCommand("model", approversInGroups, async (call, agent) => {
  const model = (await optionsOf(call, agent)).find(({ kind }) => kind === "model");
  return model && choicesOf(call, agent, model, call.job.settings.strings.menuModel);
});

export const chooseOption = controlCommand("options", approversOnly, async (call, agent) => {
  const options = (await optionsOf(call, agent)).filter(({ kind }) => kind !== "model");
  const items = options.map((option): MenuItem => ({
    id: option.id,
    name: option.name,
    description: option.choices.find(({ id }) => id === option.current)?.name,
    choose: async () => ({
      ...choicesOf(call, agent, option, option.name),
      command: `options ${option.id}`,
      mayChoose: approversOnly(),
      inTurn: (choose) => call.controls.inTurn(call.job, choose),
    }),
  }));
  if (items.length === 0) return undefined;
  return { heading: headed(call.job.settings.strings.menuOptions), items };
});

export const chooseSession = controlCommand("sessions", approversOnly, async (call, agent) => {
  const { job, controls, notices } = call;
  const { menuSession: title, noSessions, sessionBusy } = job.settings.strings;
  const sessions = await controls.list(job, agent, (it, at) => it.sessions?.(at));
  const items = sessions.map(({ id, name, description }): MenuItem => ({
    id,
    name,
    description,
    choose: async () =>
      (await controls.openSession(job, agent, id))
        ? notices.text(job, "menuChosen", { title, name })
        : sessionBusy,
  }));
  return { heading: items.length > 0 ? headed(title) : [{ text: noSessions }], items };
});

function approversInGroups({ job }: CommandCall): Menu["mayChoose"] {
  return ({ isApprover }) => isApprover || !job.message.address.isGroup;
}

/** In a direct chat too, since a mode can turn approvals off and a session may be somebody else's. */
function approversOnly(): Menu["mayChoose"] {
  return ({ isApprover }) => isApprover;
}

/** A command that calls the agent, which may be slow. So intake does not wait for it. */
function controlCommand(
  command: string,
  rule: (call: CommandCall) => Menu["mayChoose"],
  makeMenu: MenuMaker,
): CommandHandler {
  return async (call) => {
    const { job, argument, controls, selections, notices, logger } = call;
    const mayChoose = rule(call);
    if (!mayChoose(senderOf(job))) return refuse(call);
    const agent = await selections.agentOf(job);
    const inTurn: Menu["inTurn"] = (choose) => controls.inTurn(job, choose);
    const work = async (): Promise<Onward> => {
      try {
        const body = await makeMenu(call, agent);
        if (!body) return call.isMember ? "receive" : undefined;
        return await answer(call, { ...body, command, mayChoose, inTurn });
      } catch (error) {
        logger.warn({ agent, command, error }, "An agent's control failed");
        return notices.tell(job, "controlFailed");
      }
    };
    // A typed choice takes its turn at once, so that it applies to the very next message.
    return { later: argument === "" ? work() : controls.inTurn(job, work) };
  };
}

function refuse({ job, notices, argument, mayBeRequest }: CommandCall): Onward {
  return mayBeRequest && argument !== "" ? "receive" : notices.tell(job, "approversOnly");
}

/** Shows the menu, or makes the choice that follows the command. */
async function answer(call: CommandCall, menu: Menu, words = call.argument): Promise<Onward> {
  const { job, menus, mayBeRequest } = call;
  if (words === "") return menus.show(job, menu);
  const item = menus.find(menu, words);
  if (item) return menus.show(job, await item.choose());

  // `/options OPTION CHOICE` goes through two menus.
  const spaces = menu.command === "options" ? [...words.matchAll(/\s+/g)] : [];
  for (const { index } of spaces) {
    const inner = await menus.find(menu, words.slice(0, index))?.choose();
    if (typeof inner === "object") return answer(call, inner, words.slice(index).trim());
  }
  // "model trains" names no model, so it was meant for the agent.
  return mayBeRequest ? "receive" : menus.show(job, menus.withoutMatch(job, menu, words));
}

/** The agent's options, with what its next run will use as `current`. */
async function optionsOf({ job, controls }: CommandCall, agent: string): Promise<AgentOption[]> {
  const options = await controls.list(job, agent, (it, at) => it.options?.(at));
  const pending = await controls.pendingOptions(job, agent);
  return options.map((it) => ({ ...it, current: pending.get(it.id) ?? it.current }));
}

function choicesOf(call: CommandCall, agent: string, option: AgentOption, title: string): MenuBody {
  const { job, controls, notices } = call;
  const items = option.choices.map(({ id, name, description }): MenuItem => ({
    id,
    name,
    description,
    isCurrent: id === option.current,
    async choose() {
      const when = await controls.setOption(job, agent, option.id, id);
      return notices.text(job, when === "now" ? "menuChosen" : "menuChosenLater", { title, name });
    },
  }));
  return { heading: headed(title), items };
}

function headed(text: string): Menu["heading"] {
  return [{ text, style: "strong" }];
}
