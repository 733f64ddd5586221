import { describe, expect, it } from "vitest";
import { controlling, start } from "./testing/harness.ts";

const like = (LIKE) => start({ env: { LIKE } });
const SETS = "say(JSON.stringify(received.filter(({ method }) => method.includes('/set_'))))";
const currents = (options) => options.map(({ kind, current }) => `${kind} ${current}`);

describe("options", () => {
  it("are listed before the first run, which still gets the history", async () => {
    const { agent, run } = like("opencode");
    const state = {};
    const options = await agent.controls.options(controlling(state));
    expect(currents(options)).toEqual(["model small", "mode build", "other false"]);
    expect(await agent.controls.commands(controlling(state))).toEqual([
      { name: "compact", description: "Shortens the session" },
    ]);
    const request = { history: [{ role: "user", text: "I am Ada" }] };
    expect((await run("say(heard[0][0].text)", { state, request })).answer).toContain("Ada");
  });

  it("are listed during a run", async () => {
    const { agent, run } = like("opencode");
    const state = {};
    const decide = async () => (await agent.controls.options(controlling(state))).length === 3;
    expect((await run('say(await ask({ toolCallId: "1" }))', { state, decide })).answer).toBe(
      "allow_once",
    );
  });

  it.each([
    [
      "opencode",
      { fast: "true", model: "large" },
      [
        { configId: "model", value: "large" },
        { configId: "fast", type: "boolean", value: true },
      ],
    ],
    [
      "gemini",
      { model: "pro", mode: "plan" },
      [{ method: "session/set_model", modelId: "pro" }, { modeId: "plan" }],
    ],
  ])("of %s are set again after a restart", async (name, choices, requests) => {
    const state = {};
    const { agent, run } = like(name);
    await run("", { state });
    for (const choice of Object.entries(choices))
      await agent.controls.setOption(...choice, controlling(state));
    expect(JSON.parse((await like(name).run(SETS, { state })).answer)).toMatchObject(requests);
  });

  it("take only what is offered, and do not outlast the state", async () => {
    const { agent, run } = like("opencode");
    await expect(agent.controls.setOption("model", "huge", controlling())).rejects.toThrow("huge");
    await agent.controls.setOption("model", "large", controlling());
    expect((await run(SETS, { state: { acpOptions: { model: "retired" } } })).answer).toBe("[]");
  });

  it("follow the agent out of a chosen mode", async () => {
    const state = { acpOptions: { mode: "plan" } };
    await like("gemini").run('update("current_mode_update", { currentModeId: "default" })', {
      state,
    });
    expect(state.acpOptions).toEqual({ mode: "default" });
  });
});

describe("earlier sessions", () => {
  it("are this folder's, newest first, and one can be gone on with", async () => {
    const { agent, run } = like("opencode");
    const context = controlling();
    expect(await agent.controls.sessions(context)).toEqual([
      { id: "new", name: "Cart", description: "2026-02-01" },
      { id: "broken", name: "broken", description: "2026-01-01" },
    ]);
    await expect(agent.controls.openSession("elsewhere", context)).rejects.toThrow("no such");
    await expect(agent.controls.openSession("broken", context)).rejects.toThrow("could not open");
    expect(context.state).toEqual({});

    await agent.controls.openSession("new", context);
    const { answer, usage } = await run(
      'say(received.at(-1).sessionId); update("usage_update", { cost: { amount: 9, currency: "USD" } })',
      context,
    );
    expect([answer, usage.costUsd]).toEqual(["new", 0]);
  });
});
