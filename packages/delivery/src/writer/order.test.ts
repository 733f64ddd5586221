import { describe, expect, it } from "vitest";
import { numberedWords, shown, story, texts, toolCall, words, world } from "../testing/world.ts";

const approving = async function* (_, { confirm }) {
  const allowed = await confirm({ toolName: "deploy", risk: "low" });
  yield { type: "text_delta", text: `Allowed: ${allowed}` };
};

it("puts a run's answer below all of the answer before it", async () => {
  const { dm, ask, run, platform } = world({ streamMode: "off" });
  const when = (call) => call.text?.endsWith("w1200");
  platform.inject({ when, times: 3 }, { type: "server-error" });
  await ask(dm, [numberedWords(1200)]).ended;
  await run(dm, ["Next."]);
  expect(words(dm)).toBe(`${numberedWords(1200)} Next.`);
});

it("removes the status only once the answer is there", async () => {
  const { dm, run, platform } = world({ streamMode: "progress" });
  platform.inject({ method: "send", skip: 1, times: 5 }, { type: "server-error" });
  await run(dm, [toolCall("bash", 2000), "Done."]);
  expect(dm.history.map((it) => it.change)).toEqual(["send", "send", "delete"]);
});

it("alerts and quotes the question with only the first message of an answer", async () => {
  const { group, run } = world({ streamMode: "off" });
  await run({ address: { ...group.address, replyTo: "q" } }, [numberedWords(1200)]);
  expect(group.messages.map((it) => [it.silent, it.replyTo])).toEqual([
    [false, "q"],
    [true, undefined],
  ]);
});

it("sends no further preview where an edit is forbidden, since none could be finished", async () => {
  const { dm, run, platform } = world();
  platform.inject({ method: "edit", times: Infinity }, { type: "forbidden" });
  await run(dm, ["One", 3000, " two", 3000, " three", 3000, " four."]);
  expect(story(dm)).toEqual(["send One", "send One two three four.", "delete"]);
});

it("tries no further message in a chat that has refused one", async () => {
  const { dm, run, platform } = world({ streamMode: "off" });
  platform.inject({ method: "send", times: Infinity }, { type: "forbidden" });
  await run(dm, [numberedWords(1800)]);
  expect(platform.calls.filter((it) => it.method === "send")).toHaveLength(1);
});

it("waits longer after each failure, and goes on past ten minutes while writes succeed", async () => {
  const { dm, run, platform, clock } = world({ streamMode: "off" });
  const began = clock.now();
  const when = () => clock.now() - began < 400_000 * (dm.messages.length + 1);
  platform.inject({ method: "send", when, times: Infinity }, { type: "server-error" });
  expect(await run(dm, [numberedWords(1200)])).toMatchObject({ delivered: true });
  expect(platform.calls.length).toBeLessThan(80);
});

describe("an approval", () => {
  it("that cannot be shown is denied", async () => {
    const { dm, run, platform, clock } = world();
    platform.inject({ method: "send", times: 2 }, { type: "forbidden" });
    const began = clock.now();
    expect(await run(dm, approving)).toMatchObject({ text: "Allowed: false" });
    expect(clock.now() - began).toBeLessThan(5000);
  });

  it("shows its decision in a new message where nothing can be edited", async () => {
    const { dm, ask, press, clock } = world({}, { without: ["edit"] });
    const run = ask(dm, approving);
    await clock.advance(1000);
    await press(dm, "Approve");
    await run.done();
    expect(texts(dm).slice(1)).toEqual([expect.stringContaining("approved"), "Allowed: true"]);
  });
});

describe("an answer of too many messages", () => {
  const answer = numberedWords(2400);

  it("is cut, and follows whole as a file", async () => {
    const { dm, run } = world({ maxAnswerMessages: 2 });
    await run(dm, [answer]);
    expect(dm.messages.map((it) => it.file && Buffer.from(it.file.bytes).toString())).toEqual([
      undefined,
      undefined,
      answer,
    ]);
  });

  it.each(["forbidden", "server-error"])(
    "goes on in messages when the upload meets %s",
    async (type) => {
      const { dm, run, platform } = world({ maxAnswerMessages: 2 });
      platform.inject({ method: "upload", times: Infinity }, { type });
      expect(await run(dm, [answer])).toMatchObject({ delivered: true });
      expect(words(dm)).toBe(answer);
    },
  );
});

it("names a file that the platform refuses", async () => {
  const { dm, run, platform } = world();
  platform.inject({ method: "upload" }, { type: "too-long" });
  await run(dm, [{ type: "file", name: "a.txt", mediaType: "text/plain", data: "aGk=" }, "Enjoy."]);
  expect(shown(dm)).toMatch(/a\.txt[^]*Enjoy\./);
});

it("keeps the platform's own status true, and clears it after the answer", async () => {
  const { dm, ask, press, clock, platform } = world({}, { capabilities: { statusMs: 120_000 } });
  const run = ask(dm, async function* (...args) {
    await clock.sleep(1000);
    yield* approving(...args);
  });
  await clock.advance(500);
  expect(dm.status).toBe("working");
  await clock.advance(2000);
  expect(dm.status).toBe("waiting");
  await press(dm, "Approve");
  await run.done();
  const last = platform.calls.findLastIndex((it) => it.method === "setStatus");
  expect(last).toBeGreaterThan(platform.calls.findLastIndex((it) => it.text === "Allowed: true"));
  expect(dm.status).toBe("idle");
});
