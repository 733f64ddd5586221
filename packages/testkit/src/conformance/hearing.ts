import assert from "node:assert/strict";
import { conversationKey } from "@underway/delivery";
import { toolCall } from "../script.ts";
import type { Rule } from "./stage.ts";

/**
 * What the channel hands to intake. To show that something was not passed on, a rule says one more
 * thing in the same chat, and looks once that has been heard.
 */
export const hearing: readonly Rule[] = [
  {
    name: "a message is heard with its words, its author and its place",
    async check(stage) {
      const group = stage.group();
      group.chat.say("Lunch, anyone?", { from: stage.bystander });
      const direct = await stage.say(stage.dm());
      const first = await stage.say(group);
      const second = await stage.say(group, stage.bystander);

      for (const { text, inbound } of [direct, first, second]) {
        assert.equal(inbound.text, text, `"${text}" was heard as "${inbound.text}"`);
        assert.ok(inbound.addressed, "A direct message or a mention did not count as addressed");
        assert.ok(
          !inbound.edited && !inbound.mayContinue && !inbound.forwarded?.length,
          "A short new message was heard as an edit, a forward or part of a longer text",
        );
      }
      const chatter = stage.messagesHeard().find(({ text }) => text.includes("Lunch"));
      assert.ok(!chatter?.addressed, "Talk between people counted as addressed to the bot");
      const [dm, ann, bob] = [direct.inbound, first.inbound, second.inbound];
      assert.ok(!dm.address.isGroup && ann.address.isGroup, "isGroup is wrong");
      assert.ok(dm.user.id === ann.user.id, "One person has two ids");
      assert.ok(ann.user.id !== bob.user.id, "Two people have one id");
      assert.ok(ann.id !== bob.id, "Two messages in one chat have one id");
      assert.ok(
        conversationKey(dm.address) !== conversationKey(ann.address),
        "Two chats have one address",
      );
    },
  },
  {
    name: "a message that is delivered again keeps its id",
    applies: (driver) => driver.redeliver !== undefined,
    async check(stage) {
      const group = stage.group();
      const { text } = await stage.say(group);
      stage.driver.redeliver?.(group.chat, stage.platform);
      await stage.say(group);
      const copies = stage.messagesHeard().filter((it) => it.text.includes(text));
      const ids = new Set(copies.map(({ address, id }) => `${address.chat}/${id}`));
      assert.ok(ids.size === 1, `One message was heard as ${[...ids].join(" and ")}`);
    },
  },
  {
    name: "the webhook refuses a request that has no proof of its sender",
    applies: (driver) => driver.webhook === true,
    async check({ webhookUrl = "" }) {
      const headers = { "content-type": "application/json" };
      const { status } = await fetch(webhookUrl, { method: "POST", headers, body: "{}" });
      assert.ok(status === 401, `A stranger's request was answered with ${status}, and not 401`);
    },
  },
  {
    name: "the bot's own posts and edits start nothing",
    async check(stage) {
      for (const place of [stage.dm(), stage.group()]) {
        const steps = [toolCall("grep", 3000), "One,", 5000, " two."];
        await (await stage.ask(place, "partial", steps)).done();
        await stage.say(place);
      }
      const echo = stage.messagesHeard().find(({ text }) => !/Question \d/.test(text));
      assert.ok(!echo, `The bot heard itself say "${echo?.text}"`);
    },
  },
];
