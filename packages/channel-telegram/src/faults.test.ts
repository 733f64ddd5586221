import { labels, numberedWords, texts, tokens, toolCall, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";

const LONG = numberedWords(1800);
const refuse = (description) => ({ type: "refuse", code: 400, description });

describe("Telegram's errors are understood, so the answer arrives whole and once", () => {
  const edit = { method: "editMessageText" };
  const lastEdit = {
    ...edit,
    when: ({ params }) => !params.reply_markup && params.text.endsWith("w1800"),
  };
  const always = (when) => ({ when, times: Infinity });

  it.each([
    ["a 429", lastEdit, { type: "rate-limit", retryAfterMs: 7000 }],
    ["an edit that was applied, and is then not modified", lastEdit, { type: "reset-after" }],
    ["an edit that hangs", edit, { type: "hang" }],
    ["a 502", { method: "sendMessage", skip: 1, times: 4 }, { type: "server-error" }],
    ["a lower limit", always((it) => it.params.text?.length > 1500), { type: "too-long" }],
    ["refused entities", always((it) => it.params.entities?.length > 0), { type: "bad-format" }],
    ["refused edits", { ...edit, times: Infinity }, refuse("Bad Request: message can't be edited")],
  ])("%s", async (_, match, fault) => {
    const { dm, run, sim, clock } = await world();
    sim.inject(match, fault);
    const steps = [tokens(LONG.replaceAll(/w\d*50\b/g, "**$&**"), 120, 200), 5000];
    expect(await run(dm, steps)).toMatchObject({ delivered: true, unconfirmedSends: 0 });
    expect([words(dm), labels(dm), clock.pending]).toEqual([LONG, [], 0]);
    expect(sim.calls.some((it) => it.injected)).toBe(true);
  });

  it("a preview and a question that were deleted", async () => {
    const { dm, ask, clock } = await world();
    const run = await ask(dm, ["One", 5000, " two."]);
    await clock.advance(3000);
    for (const { id } of dm.messages()) dm.deleteMessage(id);
    await run.done();
    expect(texts(dm)).toEqual(["One two."]);
  });
});

it("blanks a status that Telegram will not delete", async () => {
  const { dm, run, sim } = await world({ streamMode: "progress" });
  sim.inject({ method: "deleteMessage" }, refuse("Bad Request: message can't be deleted"));
  await run(dm, [toolCall("bash", 2000), "Done."]);
  expect([texts(dm), labels(dm)]).toEqual([["…", "Done."], []]);
});

it("sends a status silently, and previews no link", async () => {
  const { dm, run } = await world();
  await run(dm, [
    toolCall("fetch", 3000, { args: { url: "https://a.example/" } }),
    "See https://a.example/",
  ]);
  const sends = dm.history().filter((it) => it.change === "send");
  expect(sends.map((it) => it.silent)).toEqual([true, false]);
  expect(dm.history().some((it) => it.linkPreview)).toBe(false);
});

it("takes reports that are cut within an emoji, or end in half of one", async () => {
  const { dm, run, sim } = await world({ streamMode: "progress" });
  const report = (message) => [{ type: "agent_update", message }, 3000];
  await run(dm, [report(`Step ${"👨‍👩‍👧‍👦🇳🇴".repeat(20)}\uD83D`), report("Step \uD83D"), "Done."]);
  expect([dm.history()[0].text, sim.refused()]).toEqual([expect.stringContaining("Step"), []]);
});
