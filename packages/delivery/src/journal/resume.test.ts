import { describe, expect, it, vi } from "vitest";
import {
  ANN,
  labels,
  memoryJournal,
  MODES,
  numberedWords,
  scripted,
  shown,
  texts,
  tokens,
  toolCall,
  words,
  world,
} from "../testing/world.ts";

const ANSWER = numberedWords(2000);
const never = () => new Promise(() => {});

/**
 * Starts a run in a process that dies after `dies` saves, or at `kill()`. From then on it saves and
 * writes nothing. `resume` goes on from its last record in a new process.
 */
function mortal(script, { dies = Infinity, settings, platformOptions } = {}) {
  const stage = world(settings, platformOptions);
  const { dm, clock, platform, restart } = stage;
  const journal = memoryJournal();
  const isDead = () => journal.records.length >= dies;
  const transport = platform.transport();
  for (const method of ["send", "edit", "remove", "upload", "typing"]) {
    const call = transport[method];
    transport[method] = (...args) => (isDead() ? never() : call(...args));
  }
  const run = restart(transport).start(dm.address, scripted(clock, script), {
    request: { user: ANN },
    journal: { save: (record) => (isDead() ? never() : journal.save(record)) },
  });

  const live = restart();
  function resume(options) {
    const resumed = live.resume(journal.records.at(-1), { request: { user: ANN }, ...options });
    return clock.until(resumed.result);
  }
  return { ...stage, live, journal, run, resume, kill: () => (dies = 0) };
}

describe("after a restart", () => {
  it("a run that was at work says so in the same message, and offers Retry", async () => {
    const { dm, clock, kill, resume, press, live } = mortal(["So far", Infinity]);
    await clock.advance(5000);
    const [{ id }] = dm.messages;
    kill();
    const onRetry = vi.fn();
    expect(await resume({ onRetry })).toMatchObject({ outcome: "interrupted", text: "So far" });
    expect(dm.messages).toMatchObject([{ id, text: "So far\n\n⚠️ Interrupted" }]);
    await press(dm, "Retry", { on: live });
    expect(onRetry).toHaveBeenCalledOnce();
  });

  it("folded narration is shown, with what the run had changed", async () => {
    const edit = toolCall("edit", 1000, { changes: [{ path: "a.js", diff: "+x" }] });
    const settings = { progress: { narration: "fold", onFinish: "collapse" } };
    const { dm, clock, kill, resume } = mortal(["One.", edit, "Two", Infinity], { settings });
    await clock.advance(35_000);
    kill();
    await resume();
    expect(words(dm)).toBe("One. Two ⚠️ Interrupted · 1 file changed (+1 −0)");
  });

  it("an open approval is withdrawn, and its buttons are removed", async () => {
    const request = { type: "approval_request", callId: "c", toolName: "deploy" };
    const { dm, clock, kill, resume } = mortal([request, Infinity]);
    await clock.advance(5000);
    expect(labels(dm)).toContain("Approve");
    kill();
    await resume();
    expect(shown(dm)).toContain("· withdrawn");
    expect(labels(dm)).toEqual([]);
  });

  it("a failed run keeps the log reference that it had", async () => {
    const { dm, clock, kill, resume, run, platform } = mortal([new Error("No")]);
    platform.inject({ method: "send" }, { type: "rate-limit", retryAfterMs: 60_000 });
    await clock.advance(5000);
    kill();
    expect((await resume()).outcome).toBe("failed");
    expect(texts(dm)).toEqual([expect.stringContaining(`log reference ${run.id}`)]);
  });

  it.each([1, 2, 3, 4])(
    "the chat's limit is kept, however soon: %i parts were sent",
    async (sent) => {
      const { dm, clock, platform, journal, restart, kill } = mortal([numberedWords(5000)], {
        settings: { streamMode: "off" },
      });
      while (dm.messages.length < sent) await clock.advance(1);
      kill();
      await clock.until(
        restart().resume(journal.records.at(-1), { request: { user: ANN } }).result,
      );
      expect(words(dm)).toContain(numberedWords(5000).trim().split(" ").at(-1));
      expect(platform.refused()).toEqual([]);
    },
  );

  it("a chat that was final is not written to", async () => {
    const { clock, run, resume, platform } = mortal([toolCall("search", 3000), ANSWER]);
    await clock.until(run.result);
    const calls = platform.calls.length;
    expect(await resume()).toMatchObject({ outcome: "completed", delivered: true, text: ANSWER });
    expect(platform.calls).toHaveLength(calls);
  });

  it("an answer is not taken for reasoning a second time", async () => {
    const settings = { startsInReasoning: true };
    const { dm, clock, kill, resume } = mortal(["Hm</think>So far", Infinity], { settings });
    await clock.advance(5000);
    kill();
    await resume();
    expect(texts(dm)).toEqual(["So far\n\n⚠️ Interrupted"]);
  });

  it.for(MODES)(
    "in %s mode no word is lost or doubled, wherever the process died",
    async (mode) => {
      const script = [toolCall("search", 1500), tokens(ANSWER, 2500, 700)];
      const options = {
        settings: { streamMode: mode },
        platformOptions: { capabilities: { idempotentSend: true } },
      };
      const whole = mortal(script, options);
      await whole.clock.until(whole.run.result);
      expect(whole.journal.records.length).toBeGreaterThan(5);

      for (let dies = 1; dies <= whole.journal.records.length; dies++) {
        const { dm, clock, resume } = mortal(script, { ...options, dies });
        await clock.advance(20_000);
        const { text, outcome, delivered } = await resume();
        expect({ dies, delivered, buttons: labels(dm) }).toEqual({
          dies,
          delivered: true,
          buttons: [],
        });
        expect(words(dm).match(/\bw\d*\b/g) ?? []).toEqual(text.split(" ").filter(Boolean));
        expect(shown(dm).includes("Interrupted")).toBe(outcome === "interrupted");
      }
    },
  );

  it("a failure that may never have been told is told, though an answer is not repeated", async () => {
    const told = [];
    const finished = [];
    for (const script of [[new Error("No")], ["Done"]]) {
      const { dm, clock, run, resume, platform, journal } = mortal(script, {
        settings: { streamMode: "off" },
      });
      const lift = platform.inject({ method: "send", times: Infinity }, { type: "reset-before" });
      expect((await clock.until(run.result)).unconfirmedSends).toBeGreaterThan(0);
      finished.push(journal.records.at(-1).finished);
      lift();
      await resume();
      told.push(texts(dm));
    }
    // The host tries again only what is not finished.
    expect(finished).toEqual([false, true]);
    expect(told).toEqual([[expect.stringContaining("❌")], []]);
  });

  it("a send that was under way is counted as unconfirmed", async () => {
    const { clock, kill, resume, platform } = mortal(["Done"], { settings: { streamMode: "off" } });
    platform.inject({ method: "send" }, { type: "hang" });
    await clock.advance(1000);
    kill();
    expect((await resume()).unconfirmedSends).toBe(1);
  });
});
