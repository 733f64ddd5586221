import { MessageFlags } from "discord.js";
import type { ButtonInteraction } from "discord.js";
import { expect, test } from "vitest";
import { button, row, stage, verdict } from "../testing/discord.ts";

async function pressed(direct = false) {
  const staged = await stage();
  const { sim, send, login } = staged;
  const chat = direct ? sim.dm() : staged.chat;
  const { presses } = await login();
  const components = [row(button("Stop"), button("Off", { disabled: true }))];
  await send({ content: "working", components }, chat);
  const press = chat.press("Stop");
  await sim.idle();
  return { ...staged, chat, press, presses, interaction: presses[0] as ButtonInteraction };
}

test.each([true, false])("a press is acknowledged within 3 s (direct: %s)", async (direct) => {
  const { chat, clock, press, interaction } = await pressed(direct);
  expect(interaction).toMatchObject({ customId: "Stop", channelId: chat.id, user: { id: "1001" } });
  clock.advance(3000);
  await interaction.deferUpdate();
  expect(press).toEqual({ acknowledged: true, acknowledgedAt: clock.now() });
  expect(() => chat.press("Off")).toThrow('No button "Off"');
});

test("a late acknowledgement is refused", async () => {
  const { clock, press, interaction } = await pressed();
  clock.advance(3001);
  expect(await verdict(interaction.deferUpdate())).toBe(10062);
  expect(press.acknowledged).toBe(false);
});

test("a press that is delivered twice takes one answer", async () => {
  const { sim, chat, presses, interaction } = await pressed();
  chat.redeliver();
  await sim.idle();
  await interaction.deferUpdate();
  expect(await verdict((presses[1] as ButtonInteraction).deferUpdate())).toBe(40060);
});

test("an update edits the message, and pings users only", async () => {
  const { chat, interaction } = await pressed();
  await interaction.update({ content: "<@7> @everyone", components: [], withResponse: true });
  expect(chat.messages()).toMatchObject([{ buttons: [], pings: ["7"], edits: 1 }]);
});

test("ephemeral answers are notes, and others are messages", async () => {
  const { chat, press, interaction } = await pressed();
  await interaction.reply({ content: "**Not** yours", flags: MessageFlags.Ephemeral });
  expect(press.note).toBe("Not yours");
  await interaction.editReply("Still not");
  expect(press.note).toBe("Still not");
  await interaction.followUp("public");
  expect(chat.messages().map(({ text }) => text)).toEqual(["working", "public"]);
});

test("a deferred reply can be changed for 15 minutes", async () => {
  const { chat, clock, interaction } = await pressed();
  expect(await verdict(interaction.webhook.send("early"))).toBe(10015);
  await interaction.deferReply();
  clock.advance(15 * 60_000);
  await interaction.editReply("done");
  await interaction.deleteReply();
  expect(chat.history().at(-1)).toMatchObject({ change: "delete", text: "done" });
  clock.advance(1);
  expect(await verdict(interaction.followUp("late"))).toBe(50027);
});
