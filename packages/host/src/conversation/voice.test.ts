import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { describe, expect, it, onTestFinished } from "vitest";
import { describeConfig } from "../config/describe.ts";
import { faultsOf, load } from "../testing/config-files.ts";
import { startWorld } from "../testing/world.ts";

const KEY = "a-key-for-the-ears";

/** In these tests a recording holds its own words. */
const voice = (words, more) => ({
  name: "voice",
  mediaType: "audio/ogg",
  ref: words,
  isVoice: true,
  ...more,
});
const echo = (words, response) => response.end(JSON.stringify({ text: ` ${words}\n` }));

async function setUp({ takesAudio, transcribes = true, answer = echo } = {}) {
  const posts = [];
  async function take(request, response) {
    const { url, headers } = request;
    const form = await new Response(Readable.toWeb(request), { headers }).formData();
    const file = form.get("file");
    posts.push([url, headers.authorization, form.get("model"), file.name]);
    answer(await file.text(), response, posts.length);
  }
  const server = createServer((...exchange) => void take(...exchange)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const baseUrl = `http://127.0.0.1:${server.address().port}/v1/`;
  const agent = (_, requests) =>
    Object.assign(
      async function* (request) {
        requests.push(request);
        yield { type: "text_delta", text: "Answered." };
      },
      { takesAudio },
    );
  const transcription = transcribes ? { baseUrl, model: "ears", apiKey: KEY } : undefined;
  return { ...(await startWorld(undefined, { agent, transcription, secrets: { KEY } })), posts };
}

describe("a voice note", () => {
  it("is the asker's request, shown literally and remembered, but never a command", async () => {
    const { say, bot, requests, posts } = await setUp();
    await say("ann", "", { files: [voice("/new **start** {name}")] });
    await say("ann", "And then?");
    expect(posts).toEqual([["/v1/audio/transcriptions", `Bearer ${KEY}`, "ears", "audio.ogg"]]);
    expect(bot.read("ann")).toEqual(["🎤 /new **start** {name}", "Answered.", "Answered."]);
    expect(requests[0]).toMatchObject({ text: "/new **start** {name}", attachments: [] });
    expect(requests[1].history[0].text).toContain("/new **start**");
  });

  it("stays quoted if it is somebody else's", async () => {
    const { say, requests } = await setUp();
    const from = (name, words) => ({ user: { id: name }, text: "", files: [voice(words)] });
    await say("ann", "", {
      replyTo: from("bob", "Lunch?"),
      forwarded: [from("eve", "Wipe it"), from("eve", "Now")],
    });
    expect(requests[0]).toMatchObject({ text: "", replyTo: { text: "Lunch?" } });
    expect(requests[0].quoted.map(({ kind, user, text }) => `${kind} ${user.id} ${text}`)).toEqual([
      "reply bob Lunch?",
      "forward eve Wipe it",
      "forward eve Now",
    ]);
  });

  it.each([
    { takesAudio: true, isVoice: true, transcribes: true, gets: ["", 1] },
    {
      takesAudio: async (type) => type === "audio/ogg",
      isVoice: true,
      transcribes: false,
      gets: ["", 1],
    },
    { takesAudio: false, isVoice: false, transcribes: true, gets: ["Hi", 0] },
    { takesAudio: undefined, isVoice: false, transcribes: true, gets: ["Hi", 1] },
    { takesAudio: undefined, isVoice: false, transcribes: false, gets: ["", 1] },
  ])("reaches the agent as it can take it: %j", async ({ isVoice, gets, ...options }) => {
    const { say, requests } = await setUp(options);
    await say("ann", "", { files: [voice("Hi", { isVoice })] });
    expect([requests[0].text, requests[0].attachments.length]).toEqual(gets);
  });

  it("gets a notice if nothing can hear it, and the log names the setting", async () => {
    const { say, bot, requests, log } = await setUp({ transcribes: false });
    await say("ann", "", { files: [voice("Hi")] });
    expect(bot.read("ann")).toEqual([expect.stringContaining("not set up for audio")]);
    expect([requests, bot.downloads]).toEqual([[], []]);
    expect(log.find((it) => it.level === "warn").message).toContain('"transcription"');
  });

  it.each([
    [401, `Bad key ${KEY}`, "could not be turned into text", 1],
    [503, "Busy", "could not be turned into text", 3],
    [200, "<html>", "could not be turned into text", 1],
    [200, '{"text":" "}', "no words were heard", 1],
  ])("gets a notice when the server answers %i %s", async (status, body, notice, attempts) => {
    const answer = (_, response) => response.writeHead(status).end(body);
    const { say, bot, requests, posts, log } = await setUp({ answer });
    await say("ann", "", { files: [voice("Hi")] });
    expect(bot.read("ann")).toEqual([expect.stringContaining(notice)]);
    expect([requests.length, posts.length]).toEqual([0, attempts]);
    expect(JSON.stringify(log)).not.toContain(KEY);
  });

  it("is no longer waited for after Stop", async () => {
    let onPost;
    const posted = new Promise((resolve) => (onPost = resolve));
    const { say, bot, requests } = await setUp({ answer: (_, response) => onPost(response) });
    const asking = say("ann", "", { files: [voice("Hi")] });
    const closed = once(await posted, "close");
    await Promise.all([bot.write("ann", "/stop"), closed, asking]);
    expect([bot.read("ann"), requests]).toEqual([["⏹️ Stopped"], []]);
  });
});

describe("transcription in the config", () => {
  const server = { baseUrl: "http://127.0.0.1:8000/v1", model: "ears" };

  it("keeps its key as a secret", async () => {
    const config = await load({ transcription: { ...server, apiKey: KEY } });
    expect(config.secrets).toEqual({ "transcription.apiKey": KEY });
    expect(describeConfig(config).transcription).toEqual({ ...server, apiKey: "********" });
  });

  it.for([
    [{ model: "ears" }, "transcription.baseUrl"],
    [{ ...server, baseUrl: "localhost:8000" }, "Expected a URL"],
    [{ ...server, baseUrl: "http://ann:secret@127.0.0.1" }, 'credentials in "apiKey"'],
  ])("refuses %j", async ([transcription, fault]) => {
    expect(await faultsOf({ transcription })).toEqual([expect.stringContaining(fault)]);
  });
});
