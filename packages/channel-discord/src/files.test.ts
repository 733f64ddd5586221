import { Events } from "discord.js";
import { expect, test } from "vitest";
import { toMessage } from "./inbound.ts";
import { ANN, callsTo, world } from "./testing/world.ts";

test("a file's signed link is used while it is fresh, and never stored", async () => {
  const { clock, sim, client, live, dm, ask } = await world();
  await (await ask(dm, ["Hello."])).done();
  const heard = new Promise((resolve) =>
    client.on(Events.MessageCreate, (message) => message.author.bot || resolve(message)),
  );
  dm.say("", {
    from: ANN,
    files: [{ name: "a.txt", mimeType: "text/plain; charset=utf-8", data: "one" }],
  });
  const message = await heard;
  const result = live.reply(message, async function* ({ attachments: [{ mediaType, data }] }) {
    yield { type: "text_delta", text: `${mediaType} ${atob(data)}` };
  });
  expect((await clock.until(result)).text).toBe("text/plain one");
  expect(callsTo(sim, "getMessage")).toEqual([]);
  expect(JSON.stringify(toMessage(message, true))).not.toContain("http");
});
