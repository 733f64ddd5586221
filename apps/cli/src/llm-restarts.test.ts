import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createLlmAgent, llmAgentSchema } from "@underway/agent-llm";
import { silentLogger } from "@underway/core";
import { startTelegram } from "@underway/simulator";
import { MODEL_PROFILES, startModelServer } from "@underway/simulator/internal";
import { tap } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { deployment } from "../../../packages/host/src/testing/restarts.ts";
import { folder, underway } from "./testing/cli.ts";
import { ANN, BOB, labels, read } from "./testing/hosted.ts";

const TIMEOUT_MS = 300_000;
const DAY_MS = 86_400_000;
const bash = (command) => ({ name: "bash", args: { command } });
const task = { name: "agent__helper", args: { task: "Help" } };

/**
 * The real `llm` agent, with real tools and a sub-agent `helper`, in one host after another. Each of
 * the two has a list of turns, and takes the one that comes after the steps in its prompt.
 */
async function deployed(test, { turns, helps = [], policy, settings, profile = "anthropic" }) {
  const workspace = await folder(test, { deeds: "" });
  const server = await startModelServer(MODEL_PROFILES[profile], (prompt) => {
    const own = prompt.userText.startsWith("Help") ? helps : turns;
    return own[prompt.turns.filter(({ calls }) => calls?.length).length];
  });
  test.onTestFinished(() => server.close());
  const options = {
    provider: profile === "anthropic" ? profile : "openai-compatible",
    model: MODEL_PROFILES[profile].model,
    baseUrl: server.baseUrl,
    tools: ["bash", "edit", "write_file", "glob", "ask_user"],
    workspace,
    policy,
  };
  const create = (more, agents) =>
    createLlmAgent(llmAgentSchema.parse({ ...options, ...more }), {
      logger: silentLogger,
      protectedPaths: [],
      agents,
    });
  const hooks = { onEvent: undefined };
  let life;
  const agent = () => {
    const main = create({ subAgents: ["helper"] }, new Map([["helper", create()]]));
    const { signal } = (life = new AbortController());
    return (request, context) =>
      main(request, { ...context, signal: AbortSignal.any([context.signal, signal]) }).pipe(
        tap((event) => signal.aborted || hooks.onEvent?.(event)),
      );
  };
  const patient = { approvalTimeoutMs: DAY_MS, stallTimeoutMs: DAY_MS, ...settings };
  const { start, ...made } = deployment(patient, { agent });
  made.bot.hasNonces = true;
  let world = await start();
  let killed;

  const chat = () => made.bot.read("ann").join("\n");
  return {
    ...made,
    hooks,
    server,
    workspace,
    chat,
    deeds: () => readFileSync(join(workspace, "deeds"), "utf8"),
    wait: (ms) => world.wait(ms),
    /** The next `until` starts the next process. */
    kill() {
      killed ??= world.kill({ waits: false });
      life.abort();
    },
    /** The model and the tools take real time, and the host virtual time. */
    async until(isDone) {
      do {
        await sleep(2);
        await world.wait(killed ? 30_000 : 200);
        if (!killed) continue;
        await Promise.all([killed, world.wait(30_000)]);
        killed = undefined;
        world = await start();
      } while (!(await isDone()));
    },
  };
}

const offers = (bot, label) => bot.until(() => bot.labels().includes(label));
const ends = (bot) => bot.until(async () => (await bot.jobs()).length === 0);
const press = (bot, label) => bot.bot.press("ann", label);
const lowRisk = (action) => ({ action, risk: "low" });

describe("a run with three writing tools, killed at any point,", { timeout: TIMEOUT_MS }, () => {
  const WRITES = [
    { name: "write_file", args: { path: "deeds", content: "wrote." } },
    { name: "edit", args: { path: "deeds", old_string: "wrote", new_string: "wrote edited" } },
    bash("printf ran >> deeds"),
  ];
  const TOOLS = WRITES.map(({ name }) => name);
  const DEEDS = ["", "wrote.", "wrote edited.", "wrote edited.ran"];
  const WORDS = ["alpha0", "beta0", "alpha1", "beta1", "alpha2", "beta2", "omega"];

  /**
   * Kills the first process just before step number `fatal`: an event, or a write to the store or to
   * the chat. The seed chooses the mode, the server, which calls ask first, and which a sub-agent makes.
   */
  async function play(test, seed, fatal) {
    const handed = seed % 2 === 1 ? 1 : undefined;
    const turns = WRITES.map((call, n) => ({
      reasoning: "Next.",
      text: [`alpha${n} `, `beta${n}`],
      calls: [n === handed ? task : call],
    }));
    const bot = await deployed(test, {
      turns: [...turns, { text: "omega" }],
      helps: [{ reasoning: "Next.", calls: [WRITES[1]] }, { text: "Helped." }],
      policy: Object.fromEntries(
        TOOLS.map((name, n) => [name, lowRisk((seed + n) % 3 === 0 ? "confirm" : "allow")]),
      ),
      settings: { streamMode: ["partial", "block", "progress", "off"][seed % 4] },
      profile: ["anthropic", "deepseek", "mistral"][seed % 3],
    });
    await bot.bot.write("ann", "go");
    const effects = [];
    let steps = 0;
    const step = () => {
      if (++steps === fatal) bot.kill();
    };
    bot.faults.write = bot.faults.chat = step;
    bot.hooks.onEvent = ({ type, changes, command }) => {
      if (type === "tool_execution_end" && (changes ?? command)) effects.push(bot.deeds());
      step();
    };
    await bot.until(async () => {
      if (bot.labels().includes("Approve") && bot.bot.intake) await press(bot, "Approve");
      return (await bot.jobs()).length === 0;
    });
    const left = await bot.store.list("memory/main", "checkpoints");
    const [chat, deeds, buttons] = [bot.chat(), bot.deeds(), bot.labels()];
    return { chat, deeds, effects, buttons, left: left.length, wasKilled: steps >= fatal };
  }

  /** How a killed run has ended, or `undefined` if that is in no way that it may. */
  function verdictOf({ chat, deeds, effects, buttons, left }) {
    const words = chat.match(/alpha\d|beta\d|omega/g) ?? [];
    const done = DEEDS.indexOf(deeds);
    const hasEachOnce = words.every((word, index) => word === WORDS[index]);
    if (done < 0 || !hasEachOnce || new Set(effects).size < effects.length) return undefined;
    if (!chat.includes("Interrupted")) {
      const isWhole = done === TOOLS.length && words.length === WORDS.length && left === 0;
      return isWhole && buttons.every((label) => label === "Details") ? "finished" : undefined;
    }
    const named = /❔ (.*) may have run/.exec(chat)?.[1];
    if (named === undefined) return words.length + done === 0 ? "beforeItsCheckpoint" : undefined;
    const candidates = [TOOLS[done - 1], TOOLS[done], "helper"];
    const isNamed = candidates.some((name) => name && named.includes(name));
    return isNamed && buttons.includes("Continue") ? "inDoubt" : undefined;
  }

  it.for([1])("does nothing twice: seed %i", async (seed, test) => {
    const seen = { finished: 0, inDoubt: 0, beforeItsCheckpoint: 0 };
    for (let fatal = 1, wasKilled = true; wasKilled; fatal++) {
      const end = await play(test, seed, fatal);
      const verdict = verdictOf(end);
      expect({ fatal, ...end, verdict }).toEqual({ fatal, ...end, verdict: expect.any(String) });
      seen[verdict] += 1;
      ({ wasKilled } = end);
    }
    expect(seen.beforeItsCheckpoint).toBeLessThan(4);
    expect(seen.inDoubt).toBeGreaterThanOrEqual(3);
    expect(seen.finished).toBeGreaterThan(10);
  });
});

describe("after a kill, the llm agent", { timeout: TIMEOUT_MS / 5 }, () => {
  const DONE = { text: "Done." };

  it("keeps a step's finished call, its sub-agent's approval and its question", async (test) => {
    const ask = { name: "ask_user", args: { question: "Tea?", options: ["Yes"] } };
    const write = { name: "write_file", args: { path: "other", content: "x" } };
    const bot = await deployed(test, {
      turns: [{ calls: [bash("printf ran >> deeds"), task, ask] }, DONE],
      helps: [{ text: "First.", calls: [write] }, { text: "Second." }],
      policy: { bash: "allow" },
    });
    let hasRun = false;
    bot.hooks.onEvent = ({ command }) => (hasRun ||= command !== undefined);
    await bot.bot.write("ann", "go");
    await bot.until(() => hasRun && bot.labels().includes("Approve"));
    await bot.wait(5000);
    const prompts = () =>
      bot.bot.messages
        .filter(({ buttons }) => buttons.some(({ label }) => /Approve|Yes/.test(label)))
        .map(({ id }) => id);
    const before = prompts();
    bot.kill();
    await bot.until(() => !bot.chat().includes("Restarting"));
    expect([before.length, prompts()]).toEqual([2, before]);

    await press(bot, "Approve");
    await press(bot, "Yes");
    await ends(bot);
    expect(bot.server.prompts.at(-1).toolResults).toEqual([
      "[No output.]",
      "First.\n\nSecond.",
      "The answer: Yes",
    ]);
    expect([bot.deeds(), bot.server.prompts.length]).toEqual(["ran", 4]);
  });

  it.for(["itself", "its sub-agent"])("is told at Continue of a call by %s", async (who, test) => {
    const slow = [{ calls: [bash("printf ran >> deeds; sleep 60")] }, DONE];
    const bot = await deployed(test, {
      turns: who === "itself" ? slow : [{ calls: [task] }, DONE],
      helps: slow,
      policy: { bash: "allow" },
    });
    await bot.bot.write("ann", "go");
    await bot.until(() => bot.deeds() === "ran");
    bot.kill();
    await offers(bot, "Continue");
    expect(bot.chat()).toContain("❔ bash may have run");

    await press(bot, "Continue");
    await bot.until(() => bot.chat().includes("Done."));
    const told = bot.server.prompts.flatMap(({ toolResults }) => toolResults);
    expect([bot.deeds(), told[0]]).toEqual(["ran", expect.stringContaining("It may have run")]);
  });

  it("shows an expired approval anew at Ask again", async (test) => {
    const bot = await deployed(test, {
      turns: [{ calls: [bash("printf ran >> deeds")] }, { text: "Left alone." }, DONE],
      policy: { bash: lowRisk("confirm") },
      settings: { approvalTimeoutMs: 600_000 },
    });
    await bot.bot.write("ann", "go");
    await offers(bot, "Approve");
    await bot.wait(600_000);
    await ends(bot);
    bot.kill();
    await offers(bot, "Ask again");
    await press(bot, "Ask again");
    await offers(bot, "Approve");
    await press(bot, "Approve");
    await bot.until(() => bot.chat().includes("Done."));
    expect(bot.deeds()).toBe("ran");
  });
});

it(
  "runs a call once when its approval is given after a SIGKILL",
  { timeout: TIMEOUT_MS },
  async (test) => {
    const eventually = (check) => vi.waitFor(check, { timeout: TIMEOUT_MS / 3 });
    const turns = [
      { text: "Shipping.", calls: [bash("printf ran >> deeds")] },
      { text: "It is live." },
    ];
    const profile = MODEL_PROFILES.anthropic;
    const server = await startModelServer(profile, ({ toolResults }) => turns[toolResults.length]);
    const sim = await startTelegram();
    test.onTestFinished(() => Promise.all([server.close(), sim.close()]));
    const workspace = await folder(test, { deeds: "" });
    const model = { provider: "anthropic", model: profile.model, baseUrl: server.baseUrl };
    const policy = { bash: lowRisk("confirm") };
    const dir = await folder(test, {
      "config.json": {
        agents: { default: { type: "llm", ...model, workspace, tools: ["bash"], policy } },
        channels: { telegram: { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id] } },
      },
    });
    const first = underway(test, dir, ["run"]);
    const [chat, stranger] = [sim.dm(ANN), sim.dm(BOB)];
    chat.say("ship");
    await eventually(() => expect(labels(chat)).toContain("Approve"));
    // A message whose id is not stored yet would be sent again, so a stranger's message goes round first.
    stranger.say("Hello");
    await eventually(() => expect(read(stranger)).toContain("underway pair"));
    first.child.kill("SIGKILL");
    await first.exited;

    chat.press("Approve");
    underway(test, dir, ["run"]);
    await eventually(() => expect(read(chat)).toContain("It is live."));
    const said = read(chat).match(/Shipping|It is live|Interrupted/g);
    const deeds = readFileSync(join(workspace, "deeds"), "utf8");
    expect([said, deeds, server.prompts.length]).toEqual([["Shipping", "It is live"], "ran", 2]);
  },
);
