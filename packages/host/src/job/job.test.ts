import fc from "fast-check";
import { expect, it } from "vitest";
import { deployment } from "../testing/restarts.ts";

const HOUR_MS = 3_600_000;
const REQUESTS = ["echo", "slow", "steerable", "ask", "deploy", "/new echo"];

const user = fc.constantFrom("ann", "bob");
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      do: fc.constant("ask"),
      user,
      text: fc.constantFrom(...REQUESTS),
      how: fc.constantFrom("plain", "plain", "twice", "album", "tracked", "withdrawn"),
    }),
  },
  fc.record({
    do: fc.constant("command"),
    user,
    text: fc.constantFrom("/stop", "/new", "/status"),
  }),
  fc.record({ do: fc.constant("press"), user, label: fc.constantFrom("Stop", "Retry", "Approve") }),
  fc.record({ do: fc.constant("store"), failing: fc.constantFrom("none", "all", "delete", "put") }),
  fc.record({ do: fc.constant("platform"), isDown: fc.boolean() }),
  fc.record({ do: fc.constantFrom("kill", "restart") }),
  {
    weight: 3,
    arbitrary: fc.record({ do: fc.constant("wait"), ms: fc.constantFrom(1, 300, 4000, 25_000) }),
  },
);

async function play(whenBusy, steps) {
  const { bot, faults, written, start, jobs, labels } = deployment({ whenBusy });
  const processes = [await start()];
  const tracked = [];
  for (const [n, it] of steps.entries()) {
    const world = processes.at(-1);
    // Numbered, so that the agent's requests can be told apart.
    const text = it.do === "ask" ? `${it.text} #${n}#` : it.text;
    const write = (more, words = text) => void bot.write(it.user, words, more).catch(() => {});
    if (it.how === "tracked" || it.how === "withdrawn") {
      const controller = new AbortController();
      const fates = [];
      tracked.push({ mark: `#${n}#`, fates });
      write({ tracker: { signal: controller.signal, onNoRun: (fate) => fates.push(fate) } });
      await world.wait(1);
      if (it.how === "withdrawn") controller.abort();
    } else if (it.how === "album") {
      for (const words of [text, "", ""]) write({ album: `${n}` }, words);
    } else if (it.do === "ask" || it.do === "command") {
      for (let copies = it.how === "twice" ? 2 : 1; copies > 0; copies--) write({ id: `${n}` });
    } else if (it.do === "press") {
      if (labels().includes(it.label)) void bot.press(it.user, it.label);
    } else if (it.do === "store") {
      faults.write = (changes) => {
        if (changes.some(({ op }) => it.failing === "all" || it.failing === op))
          throw new Error("Full");
      };
    } else if (it.do === "platform") {
      faults.outage = it.isDown;
    } else if (it.do === "wait") {
      await world.wait(it.ms);
    } else {
      await (it.do === "kill" ? world.kill() : world.close());
      processes.push(await start());
    }
  }
  Object.assign(faults, { outage: false, write: undefined });
  await processes.at(-1).wait(4 * HOUR_MS);
  const left = await jobs();
  await processes.at(-1).close();
  const asked = processes.flatMap(({ requests }) => requests.map((request) => request.text));
  return { written, left, tracked, asked };
}

it("ends each job exactly once, whatever is asked and whatever fails", async () => {
  let ended = 0;
  const property = fc.asyncProperty(
    fc.constantFrom("queue", "steer", "interrupt"),
    fc.array(step, { minLength: 8, maxLength: 30 }),
    async (whenBusy, steps) => {
      const { written, left, tracked, asked } = await play(whenBusy, steps);
      expect(left).toEqual([]);

      const lives = new Map();
      for (const { table, key, op } of written) {
        if (table === "jobs") lives.set(key, `${lives.get(key) ?? ""}${op} `);
      }
      for (const life of lives.values()) expect(life).toMatch(/^(put )*delete $/);
      ended += lives.size;

      const runsOf = (mark) => asked.filter((text) => text.includes(mark)).length;
      const retries = steps.filter(({ label }) => label === "Retry").length;
      for (const n of steps.keys()) expect(runsOf(`#${n}#`)).toBeLessThanOrEqual(1 + retries);
      for (const { mark, fates } of retries === 0 ? tracked : []) {
        expect(fates.length + runsOf(mark)).toBe(1);
      }
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 60 });
  expect(ended).toBeGreaterThan(200);
});
