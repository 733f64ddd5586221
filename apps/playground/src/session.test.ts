import { describe, it } from "vitest";
import { call, PATIENCE, playground, SECRET, underway, visit } from "./testing/served.ts";

const jsonl = (...events) => events.map((event) => JSON.stringify(event)).join("\n");

async function open(test) {
  const served = await playground(test);
  return { ...served, page: await visit(test, served.url) };
}

describe.concurrent("one conversation in three panes", { timeout: 180_000 }, () => {
  it("lets the first of two decisions win, and shows it in every pane", async (test) => {
    const { page, endSearch } = await open(test);
    await endSearch();
    await page.say("search");
    await page.expectEverywhere("[Deny]");
    await Promise.all([page.press("slack", "Deny"), page.press("telegram", "Approve")]);
    await page.expectEverywhere("ordered.");
    const denied = page.chats()[0].includes("Nothing was ordered.");
    await page.expectEverywhere(denied ? "Nothing was ordered." : "The tea is ordered.");
    await page.expectEverywhere(denied ? "denied by" : "approved by");
    test.expect(page.chats().join()).not.toContain(denied ? "approved by" : "denied by");
  });

  it("takes a second press for a risky call, and answers by button or by typing", async (test) => {
    const { page, runs } = await open(test);
    await page.say("risky");
    await page.expectEverywhere("[Approve]");
    await page.press("slack", "Details");
    await test.expect.poll(() => page.chats()[2], PATIENCE).toContain("[Dismiss]");
    await page.press("discord", "Approve");
    await test.expect.poll(() => page.chats()[1], PATIENCE).toContain("[Yes, run it]");
    await page.press("discord", "Yes, run it");
    await page.expectEverywhere("Allowed: true");

    await page.say("ask");
    await page.expectEverywhere("[Black]");
    await page.press("slack", "Black");
    await page.expectEverywhere("You chose Black.");
    await page.say("ask again");
    await page.expectEverywhere("[Black]");
    await page.say("white");
    await page.expectEverywhere("You chose white.");
    test.expect(await runs()).toEqual(["risky", "ask", "ask again"]);
  });

  it("fails, retries and stops the one run from any pane", async (test) => {
    const { page, runs } = await open(test);
    await page.say("search");
    await page.expectEverywhere("[Stop]");
    await page.send({ type: "inject", trouble: "agent-failure" });
    await page.expectEverywhere("[Retry]");
    await page.press("discord", "Retry");
    await page.expectEverywhere("[Stop]");
    await test.expect.poll(() => page.chats().join(), PATIENCE).not.toContain("[Retry]");
    await page.press("slack", "Stop");
    await page.expectEverywhere("Stopped");
    await page.send({ type: "choose", choices: { nativeStreaming: true } });
    await page.say("draft");
    await test.expect.poll(() => page.snapshot().panes[0].canStop, PATIENCE).toBe(true);
    await page.send({ type: "native-stop", platform: "telegram" });
    await page.say("next");
    await page.expectEverywhere("turns: next");
    test.expect(await runs()).toEqual(["search", "search", "draft", "next"]);
  });

  it("treats a crash as a real failure, whose reference leads to the stack", async (test) => {
    const { expect } = test;
    const { page, log } = await open(test);
    await page.say("draft");
    await page.expectEverywhere("The start of an answer.");
    await page.send({ type: "inject", trouble: "agent-failure" });
    await page.say("recall");
    await page.expectEverywhere("History:");
    expect(page.chats()[0].split("History:")[1]).not.toContain("The start of an answer.");

    await page.say("throw");
    const failures = () => log().filter(({ level }) => level === "error");
    await expect.poll(failures, PATIENCE).toHaveLength(2);
    const { runId, detail } = failures()[1];
    expect(detail.stack).toContain("agent.mjs");
    await page.expectEverywhere(runId);
    expect(failures()).toHaveLength(2);
  });

  it("presses the button that was meant, of two long options", async (test) => {
    const { page } = await open(test);
    await page.say("paths");
    await page.expectEverywhere("Which file?");
    const { id, buttons } = page.messages("slack").find(({ buttons }) => buttons.length > 1);
    const [first, second] = buttons;
    const press = { type: "press", platform: "slack", messageId: id };
    const stale = await page.send({ ...press, label: second.label, data: "of another prompt" });
    test.expect(stale.status).toBe(409);
    await page.send({ ...press, label: first.label, data: first.data });
    await page.expectEverywhere("You chose a.ts");
  });

  it("takes commands as the platforms do, and leaves their calls out of the timeline", async (test) => {
    const { expect } = test;
    const { page, runs } = await open(test);
    const choices = () => page.snapshot().choices;
    await page.say("/mode off");
    await expect.poll(choices, PATIENCE).toMatchObject({ streamMode: "off", level: "normal" });
    await page.send({ type: "choose", choices: { level: "verbose" } });
    await page.say("/level");
    await page.expectEverywhere("Level: verbose");
    await page.say("level default");
    await expect.poll(choices, PATIENCE).toMatchObject({ streamMode: "off", level: "normal" });

    await page.say("search");
    await expect.poll(runs, PATIENCE).toEqual(["search"]);
    await page.say("stop");
    await page.expectEverywhere("Stopped");
    await page.say("hello");
    await page.expectEverywhere("turns: hello");
    await page.say("/help");
    await page.expectEverywhere("watch me work");
    expect(await runs()).toEqual(["search", "hello"]);
    expect(page.chats().map((chat) => /^\/?stop /m.exec(chat)[0])).toEqual([
      "/stop ",
      "stop ",
      "stop ",
    ]);
    const sends = page
      .snapshot()
      .timeline.map(({ moments }) => moments.filter(({ name }) => name.endsWith("Message")).length);
    expect(sends).toEqual([0, 1, 1, 1]);
  });

  it("marks the message that a lost reply leaves behind", async (test) => {
    const { page, endSearch } = await open(test);
    await page.send({ type: "inject", trouble: "lost-reply" });
    await page.say("search");
    await page.expectEverywhere("Searching");
    await endSearch();
    await page.expectEverywhere("[Deny]");
    const marked = page
      .snapshot()
      .panes.map(({ messages }) => messages.flatMap((it, index) => (it.isOrphan ? index : [])));
    test
      .expect(marked)
      .toEqual([[1], [], [page.messages("slack").findIndex((it) => it.author.bot)]]);
  });

  it("answers once after a 429, in the chosen mode, and offers that config", async (test) => {
    const { expect } = test;
    const { page } = await open(test);
    await page.send({ type: "choose", choices: { streamMode: "off", level: "verbose" } });
    await page.send({ type: "inject", trouble: "rate-limit" });
    await page.say("hello");
    await page.expectEverywhere("hello");
    expect(page.chats()).toEqual(Array(3).fill("Heard after 0 turns: hello"));
    const { timeline, config } = page.snapshot();
    expect(timeline.map(({ failed }) => failed)).toEqual([0, 1, 1, 1]);
    expect(timeline[0].moments.at(-1)).toMatchObject({ name: "run_end", detail: "completed" });

    const env = {
      TELEGRAM_BOT_TOKEN: "1:telegram",
      DISCORD_BOT_TOKEN: "discord",
      SLACK_BOT_TOKEN: "xoxb-1",
      SLACK_APP_TOKEN: "xapp-1",
    };
    const files = { "config.json": config };
    const check = await underway(test, ["config", "check", "--json"], { files, env });
    expect(JSON.parse((await check.exited).stdout).accounts).toMatchObject(
      Array(3).fill({ streamMode: "off", progress: { level: "verbose" } }),
    );
  });

  it("keeps the config's secrets and accounts out, and serves files as downloads", async (test) => {
    const { expect } = test;
    const { page, url, realCalls } = await open(test);
    await page.send({ type: "choose", choices: { level: "verbose", streamMode: "block" } });
    await page.say("leak");
    await page.expectEverywhere("The end.");
    expect(page.received()).not.toContain(SECRET.slice(-16));
    expect(realCalls).toEqual([]);

    await page.say("file");
    await page.expectEverywhere("page.html");
    for (const { messages } of page.snapshot().panes) {
      const [file] = messages.flatMap(({ files }) => files);
      expect(await call(url + file.url)).toMatchObject({
        text: "<b>Hi</b>",
        headers: { "content-type": "application/octet-stream" },
      });
    }
  });

  it("plays a recording, and names the line of a bad one", async (test) => {
    const { expect } = test;
    const { page } = await open(test);
    const text = { type: "text_delta", text: "From the recording." };
    for (const [body, cause] of [
      [`${jsonl(text)}\noops`, "run.jsonl:2: this is not JSON"],
      [jsonl({ type: "text_delta" }), "run.jsonl:1: this is not an event"],
      [Buffer.from([0xc3, 0x28]), "run.jsonl cannot be read"],
      ["", "run.jsonl holds no events"],
    ]) {
      expect(await page.load(body)).toMatchObject({
        status: 422,
        text: expect.stringContaining(cause),
      });
    }
    const asked = { type: "approval_request", callId: "1", toolName: "order" };
    const settled = { type: "approval_resolved", callId: "1", decision: "allow", by: "Reader" };
    await page.load(jsonl(asked, settled, text));
    await page.expectEverywhere("From the recording.");
    await page.expectEverywhere("approved by Reader");

    await page.load(jsonl(asked, { ...settled, at: 3_600_000 }, text));
    await page.expectEverywhere("[Deny]");
    expect(await page.press("slack", "Deny")).toMatchObject({
      status: 409,
      text: expect.stringContaining("makes its own decisions"),
    });
    await page.say("/stop");
    await page.expectEverywhere("Stopped");
    expect(page.chats().join()).not.toMatch(/denied/i);
  });
});
