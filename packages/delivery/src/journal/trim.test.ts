import { describe, expect, it } from "vitest";
import { memoryJournal, texts, toolCall, world } from "../testing/world.ts";

const BULK = "x".repeat(50_000);
const KEPT = BULK.slice(0, 600);
const REPORT = { type: "file", name: "report.txt", mediaType: "text/plain", data: btoa(BULK) };

async function savedEntries(script, settings) {
  const { dm, run } = world(settings);
  const journal = memoryJournal();
  await run(dm, script, { journal });
  return journal.records.at(-1).state.entries;
}

describe("a record", () => {
  it("keeps the start of a tool's large values, and small ones whole", async () => {
    const args = { path: "a.txt", lines: [1, 2], content: BULK, nested: { BULK } };
    const [start, ms, end] = toolCall("write", 100, { args, result: BULK, error: BULK });
    const update = { type: "tool_execution_update", callId: start.callId, output: BULK };
    const [tool] = await savedEntries([start, update, ms, end]);
    expect(tool).toMatchObject({
      args: { path: "a.txt", lines: [1, 2], content: KEPT },
      result: KEPT,
      error: KEPT,
      output: KEPT,
    });
    expect(tool.args.nested).toHaveLength(600);
  });

  it("keeps 20 of a tool's arguments, and the start of arguments that have no names", async () => {
    const many = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`key${at}`, at]));
    const calls = [many, BULK].map((args) => toolCall("work", 100, { args }));
    const [named, unnamed] = await savedEntries(calls);
    expect([Object.keys(named.args).length, unnamed.args]).toEqual([20, KEPT]);
  });

  it("keeps the whole answer, and the whole action of an approval", async () => {
    const request = { type: "approval_request", callId: "c", toolName: "sh", args: KEPT + KEPT };
    const entries = await savedEntries(["word ".repeat(1000), request]);
    expect(entries[0].text.trim()).toBe("word ".repeat(1000).trim());
    expect(entries.find((it) => it.kind === "approval").args).toBe(request.args);
  });

  it("never holds a secret", async () => {
    const key = "open-sesame-1234";
    const script = [toolCall("login", 100, { args: { with: key } }), `The key is ${key}.`];
    const saved = JSON.stringify(await savedEntries(script, { secrets: { key } }));
    expect(saved).toContain("The key is");
    expect(saved).not.toContain("sesame");
  });

  it("keeps a file until it is in the chat, so that a restart sends it whole and once", async () => {
    const { dm, ask, clock, platform, restart } = world();
    platform.inject({ method: "upload" }, { type: "rate-limit", retryAfterMs: 3_000_000 });
    const journal = memoryJournal();
    ask(dm, [REPORT, Infinity], { journal });
    await clock.advance(5000);

    for (let restarts = 0; restarts < 2; restarts++) {
      await clock.until(restart().resume(journal.records.at(-1), { journal }).result);
      expect(texts(dm).filter((text) => text.startsWith("📎"))).toEqual(["📎 report.txt"]);
    }
    expect(Buffer.from(dm.messages.find((it) => it.file).file.bytes).toString()).toBe(BULK);
    expect(JSON.stringify(journal.records.at(-1)).length).toBeLessThan(2000);
  });
});
