import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createOwnBot } from "../live/own-bot.ts";
import { ANN, world } from "../testing/world.ts";
import { MAX_AUDIO_BYTES } from "./transcription.ts";

const KEY = "a-key-for-the-ears";

/** A bot of one's own is sent a piece of audio. */
async function send(size, { isVoice = true } = {}) {
  const posts = [];
  const server = createServer((request, response) => {
    posts.push([request.url, request.headers.authorization]);
    void buffer(request).then(() => response.end(JSON.stringify({ text: "Hello" })));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const { clock, platform, dm } = world();
  const transport = {
    ...platform.transport(),
    download: async () => Readable.from([Buffer.alloc(size)]),
  };
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const transcription = { baseUrl, model: "ears", apiKey: KEY };
  const bot = createOwnBot(
    transport,
    { scheduler: clock, maxFileBytes: 2 ** 26, transcription },
    {},
  );
  const requests = [];
  async function* agent(request) {
    requests.push(request);
    yield { type: "text_delta", text: "Answered." };
  }
  const files = [{ name: "note", mediaType: "audio/ogg", ref: "note", isVoice }];
  const message = { type: "message", id: "1", address: dm.address, user: ANN, text: "", files };
  let result;
  void bot.reply({ ...message, addressed: true }, agent).then((it) => (result = it));
  // The server takes real time, so the clock must not run on to the attempt's time limit.
  await vi.waitUntil(() => clock.advance(100).then(() => result), {
    timeout: 30_000,
    interval: 20,
  });
  await clock.advance(5000);
  return { posts, requests, shown: JSON.stringify(dm.messages) };
}

describe("the library's transcription option", { timeout: 60_000 }, () => {
  it("turns a voice note of the largest size into text", async () => {
    const { posts, requests, shown } = await send(MAX_AUDIO_BYTES);
    expect(posts).toEqual([["/v1/audio/transcriptions", `Bearer ${KEY}`]]);
    expect(requests).toMatchObject([{ text: "Hello", attachments: [] }]);
    expect(shown).toContain("🎤 Hello");
  });

  it("names the limit for a larger voice note", async () => {
    const { posts, requests, shown } = await send(MAX_AUDIO_BYTES + 1);
    expect([posts, requests]).toEqual([[], []]);
    expect(shown).toContain("note was left out: it is over the size limit of 25");
  });

  it("gives a larger audio file to the agent without a transcript", async () => {
    const { posts, requests } = await send(MAX_AUDIO_BYTES + 1, { isVoice: false });
    expect([posts, requests[0].text, requests[0].attachments.length]).toEqual([[], "", 1]);
  });
});
