import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN, BOB, labels, read } from "./testing/hosted.ts";

/** Notes all that it does in a file, which outlives its process. */
const AGENT = `
  import { appendFileSync, existsSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";

  export default async function* ({ text }, { confirm, signal }) {
    const note = (deed) => appendFileSync("deeds", deed + "\\n");
    note("asked " + text);
    if (text === "ship") {
      yield { type: "tool_execution_start", callId: "1", toolName: "build" };
      note("built");
      yield { type: "tool_execution_end", callId: "1" };
      yield { type: "text_delta", text: "The build is green." };
      if (await confirm({ callId: "2", toolName: "deploy", risk: "low" })) note("deployed");
    } else if (text.startsWith("await ")) {
      yield { type: "text_delta", text: "Waiting for the file. " };
      while (!existsSync(text.slice(6))) await setTimeout(20, undefined, { signal });
    }
    yield { type: "text_delta", text: "Finished " + text + "." };
  }`;

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const count = (chat, words) => read(chat).split(words).length - 1;

async function bot(test, config = {}) {
  const sim = await startTelegram();
  test.onTestFinished(() => sim.close());
  const telegram = { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id, BOB.id] };
  const agents = { default: { type: "module", path: "agent.mjs" } };
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": { agents, channels: { telegram }, ...config },
  });
  return {
    sim,
    start: () => underway(test, dir, ["run"]),
    deeds: async () => (await readFile(join(dir, "deeds"), "utf8")).trim().split("\n"),
    provide: (name) => writeFile(join(dir, name), ""),
  };
}

describe.concurrent("a real process", () => {
  it("killed with an approval open leaves the next one a chat to put right", async (test) => {
    const { expect } = test;
    const { sim, start, deeds } = await bot(test);
    const first = start();
    const chat = sim.dm(ANN);
    chat.say("ship");
    await eventually(() => {
      expect(read(chat)).toContain("The build is green.");
      expect(labels(chat)).toEqual(expect.arrayContaining(["Approve", "Stop"]));
    });
    chat.say("report");
    await eventually(() => expect(read(chat)).toContain("Queued"));

    const rival = await start().exited;
    expect(rival.status).toBe(1);
    expect(rival.stderr).toMatch(/^Another Underway is running on the state in .*\n$/);

    first.child.kill("SIGKILL");
    await first.exited;
    expect(labels(chat)).toEqual(expect.arrayContaining(["Approve", "Stop"]));

    const second = start();
    await eventually(() => {
      expect(read(chat)).toMatch(/The build is green\..*⚠️ Interrupted/s);
      expect(read(chat)).toContain("Finished report.");
      expect(labels(chat)).toEqual(["Retry"]);
    });
    expect(count(chat, "The build is green.")).toBe(1);
    expect(read(chat)).not.toMatch(/Waiting for approval|Approval needed/);
    const late = chat.pressStale("Approve");
    await eventually(() => expect(late.note).toBe("This is no longer open."));
    expect(await deeds()).toEqual(["asked ship", "built", "asked report"]);

    chat.press("Retry");
    await eventually(() => expect(labels(chat)).toContain("Approve"));
    chat.press("Approve");
    await eventually(() => {
      expect(read(chat)).toContain("Finished ship.");
      expect(labels(chat)).toEqual([]);
    });
    second.child.kill("SIGTERM");
    expect((await second.exited).status).toBe(0);
    expect((await deeds()).slice(3)).toEqual(["asked ship", "built", "deployed"]);
    expect(count(chat, "Finished report.")).toBe(1);
  });

  it("lets a run finish after SIGTERM, and leaves the queue to the next one", async (test) => {
    const { expect } = test;
    const { sim, start, deeds, provide } = await bot(test, { shutdownGraceMs: 3_600_000 });
    const first = start();
    const chat = sim.dm(ANN);
    chat.say("await parcel");
    await eventually(() => expect(read(chat)).toContain("Waiting for the file."));
    chat.say("report");
    await eventually(() => expect(read(chat)).toContain("Queued"));

    first.child.kill("SIGTERM");
    await eventually(() => expect(first.output.stderr).toContain("Shutting down"));
    await provide("parcel");
    expect((await first.exited).status).toBe(0);
    expect(read(chat)).toContain("Waiting for the file. Finished await parcel.");
    expect(read(chat)).not.toContain("Interrupted");
    expect([labels(chat), await deeds()]).toEqual([[], ["asked await parcel"]]);

    start();
    await eventually(() => expect(read(chat)).toContain("Finished report."));
    expect(await deeds()).toEqual(["asked await parcel", "asked report"]);
  });

  it("marks a run that outlasts the grace period, whose Retry outlives it", async (test) => {
    const { expect } = test;
    const { sim, start, provide } = await bot(test, { shutdownGraceMs: 100 });
    const first = start();
    const chat = sim.dm(ANN);
    chat.say("await parcel");
    await eventually(() => expect(read(chat)).toContain("Waiting for the file."));
    first.child.kill("SIGTERM");
    expect((await first.exited).status).toBe(0);
    expect(read(chat)).toMatch(/Waiting for the file\..*⚠️ Interrupted/s);

    await provide("parcel");
    start();
    chat.press("Retry");
    await eventually(() => expect(read(chat)).toContain("Finished await parcel."));
  });
});
