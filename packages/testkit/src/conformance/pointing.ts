import assert from "node:assert/strict";
import type { Rule } from "./stage.ts";

/** What a message points at. A rule here asks nothing of a transport that lacks the ability. */
export const pointing: readonly Rule[] = [
  {
    name: "a thread's history, if it can be read, has its words and authors in order",
    applies: (driver) => driver.threads === true,
    async check(stage) {
      if (!stage.transport.readHistory) return;
      const place = {
        kind: "thread",
        chat: stage.platform.group({ forum: true }).thread(),
      } as const;
      const first = await stage.say(place, stage.bystander);
      const second = await stage.say(place);
      const third = await stage.say(place, stage.bystander);
      const { inbound } = await stage.say(place);
      await stage.say(place);

      const read = async (after?: string): Promise<(string | undefined)[][]> => {
        const messages = await stage.readHistory(inbound.address, { after, before: inbound.id });
        return messages.flatMap(({ id, user, text }) => {
          const [question] = /Question \d+\./.exec(text) ?? [];
          return question ? [[id, user?.id, question]] : [];
        });
      };
      const said = [first, second, third].map((it) => [it.inbound.id, it.inbound.user.id, it.text]);
      assert.deepEqual(await read(), said, "The history is not what was said before the message");
      assert.deepEqual(await read(first.inbound.id), said.slice(1), "The history ignores `after`");
    },
  },
];
