import { texts } from "@underway/testkit";
import { expect, test } from "vitest";
import { toMessage } from "./inbound.ts";
import { ANN, world } from "./testing/world.ts";

/** Ann sends files to a bot that replies to every message that is not just text. */
async function send(text, files, options) {
  const requests = [];
  const results = [];
  const { clock, sim, dm } = await world(options, {}, (bot, live) =>
    bot.on("message:file", (context) => void results.push(live.reply(context, agent))),
  );
  async function* agent(request) {
    requests.push(request);
    yield { type: "text_delta", text: "Seen." };
  }
  dm.say(text, { from: ANN, files });
  await sim.idle();
  await clock.until(Promise.all(results));
  await clock.advance(3000);
  return { requests, dm };
}

test("an album is one request with one answer", async () => {
  const { requests, dm } = await send("Compare", [
    { name: "a.jpg", mimeType: "image/jpeg", data: "one" },
    { name: "b.pdf", mimeType: "application/pdf", data: "two" },
  ]);
  const attachments = [
    { mediaType: "image/jpeg", data: btoa("one") },
    { name: "b.pdf", mediaType: "application/pdf", data: btoa("two") },
  ];
  expect(requests).toMatchObject([{ text: "Compare", attachments }]);
  expect(texts(dm)).toEqual(["Seen."]);
});

test("a notice names Telegram's own size limit where that is the lower one", async () => {
  const big = { name: "big.zip", data: new Uint8Array(20 * 2 ** 20 + 1) };
  const { dm } = await send("", [big], { maxFileBytes: 2 ** 26 });
  expect(texts(dm)).toEqual(["⚠️ big.zip was left out: it is over the size limit of 20 MB."]);
});

test.each(["video", "sticker", "video_note", "animation"])(
  "a %s is heard, with nothing to fetch",
  (kind) => {
    const from = { id: 1, first_name: "Ann" };
    const message = {
      message_id: 1,
      chat: { id: 1, type: "private" },
      from,
      [kind]: { file_id: "x" },
    };
    const { files } = toMessage({ update: { message }, me: { id: 2, username: "bot" } });
    expect(files.map(({ name, ref }) => [name, ref])).toEqual([
      [kind.replace("_", " "), undefined],
    ]);
  },
);
