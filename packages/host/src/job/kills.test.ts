import { expect, it } from "vitest";
import { deployment } from "../testing/restarts.ts";

const TOOLS = ["write_a", "write_b", "write_c"];
const WORDS = [...TOOLS.flatMap((_, n) => [`alpha${n}`, `beta${n}`]), "omega"];
const text = (text) => ({ type: "text_delta", text });

/**
 * Plays one run with three writing tools, and kills its process just before step number `fatal`.
 * A step is a write to the store or to the chat, or the start or end of an effect. The seed chooses
 * the mode, the pauses, and which calls ask first.
 */
async function play(seed, fatal) {
  const pick = (salt, choices) => choices[(seed * 7 + salt * (seed + 3)) % choices.length];
  const effects = [];
  const process = { number: 0, steps: 0, world: undefined, killed: undefined };
  /** Whether the process lives to take the step. */
  const step = (number = process.number) => {
    if (number === 0 && process.world && ++process.steps === fatal)
      process.killed = process.world.kill({ waits: false });
    return number === 1 || !process.killed;
  };

  const agent = (clock) => {
    const { number } = process;
    return async function* (_request, context) {
      const done = context.resumed ?? 0;
      await context.checkpoint(done);
      for (const [n, toolName] of [...TOOLS.entries()].slice(done)) {
        yield text(`alpha${n} `);
        await clock.sleep(pick(n, [0, 400, 1500]));
        yield text(`beta${n} `);
        const call = { callId: toolName, toolName, risk: "low" };
        const asks = (seed + n) % 2 === 0;
        yield { type: "tool_execution_start", ...call, pending: asks };
        if (asks && !(await context.confirm(call))) return;
        if (!step(number)) return;
        effects.push(toolName);
        await clock.sleep(pick(n + 1, [0, 700]));
        if (!step(number)) return;
        yield { type: "tool_execution_end", callId: toolName };
        await context.checkpoint(n + 1);
      }
      yield text("omega");
    };
  };

  const streamMode = ["partial", "block", "progress", "off"][seed % 4];
  const { bot, faults, start, labels, jobs, store } = deployment({ streamMode }, { agent });
  bot.hasNonces = true;
  faults.write = faults.chat = () => void step();
  process.world = await start();
  // The message is taken first: until then, it is the platform's to keep.
  const { world } = process;
  process.world = undefined;
  await bot.write("ann", "go");
  process.world = world;

  let { wait } = world;
  for (let second = 0; second < 40; second++) {
    await wait(1000);
    if (process.killed && process.number === 0) {
      await wait(10_000);
      await Promise.resolve(process.killed);
      process.number = 1;
      ({ wait } = await start());
    }
    if ((await jobs()).length === 0) break;
    if (labels().includes("Approve")) await bot.press("ann", "Approve");
  }
  const left = [...(await jobs()), ...(await store.list("memory/main", "checkpoints"))];
  return { effects, chat: bot.read("ann").join("\n"), labels: labels(), left, process };
}

/** How a killed run has ended, or `undefined` if that is in no way that it may. */
function verdictOf({ effects, chat, labels, left }) {
  const words = chat.match(/alpha\d|beta\d|omega/g) ?? [];
  const hasEachOnce = startsWith(TOOLS, effects) && startsWith(WORDS, words);
  if (!hasEachOnce || left.length > 0) return undefined;
  if (!chat.includes("Interrupted")) {
    const isWhole = effects.length === TOOLS.length && words.length === WORDS.length;
    return isWhole && labels.every((label) => label === "Details") ? "finished" : undefined;
  }
  if (!labels.includes("Retry")) return undefined;
  const named = /❔ (\w+) may have run/.exec(chat)?.[1];
  if (named === undefined) return words.length === 0 ? "beforeItsCheckpoint" : undefined;
  // The call that had the last effect, or the one that was about to have the next.
  const candidates = [effects.at(-1), TOOLS[effects.length]];
  return candidates.includes(named) ? "inDoubt" : undefined;
}

function startsWith(whole, start) {
  return start.every((item, index) => item === whole[index]);
}

it.each([0, 3])(
  "does nothing twice, wherever a run is killed: seed %i",
  async (seed) => {
    const seen = { finished: 0, inDoubt: 0, beforeItsCheckpoint: 0 };
    for (let fatal = 1, wasKilled = true; wasKilled; fatal++) {
      const { process, ...end } = await play(seed, fatal);
      const verdict = verdictOf(end);
      expect({ fatal, ...end, verdict }).toEqual({ fatal, ...end, verdict: expect.any(String) });
      seen[verdict] += 1;
      wasKilled = process.killed !== undefined;
    }
    expect(seen.beforeItsCheckpoint).toBeLessThan(3);
    expect(seen.inDoubt).toBeGreaterThanOrEqual(6);
    expect(seen.finished).toBeGreaterThan(10);
  },
  120_000,
);
