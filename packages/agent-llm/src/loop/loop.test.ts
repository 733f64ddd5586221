import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { agentWith, call, PROVIDERS } from "../testing/model-server.ts";
import { run } from "../testing/run.ts";

const DONE = { text: "Done." };
const REPORT = "agent__progress_report";
const LIST = { calls: [call("glob", { pattern: "*" })] };
const tools = ["glob", "read_file"];

describe.concurrent.each(PROVIDERS)("the loop on %s", (provider) => {
  it.for([
    [true, { tools }, true],
    [true, { subAgents: ["other"] }, true],
    [false, { tools, headendWantsProgressUpdates: true }, false],
    [false, { tools, headendWantsProgressUpdates: false }, true],
    [false, { tools: ["ask_user", "update_plan"] }, true],
    [false, {}, true],
  ])("offers reports (%s) for %j, progress wanted: %s", async (row, test) => {
    const [isOffered, options, wantsProgress] = row;
    const { agent, sent } = await agentWith(test, provider, options, [DONE], { other() {} });
    await run(agent, {}, undefined, { wantsProgress });
    expect(JSON.stringify(sent[0].tools).includes(REPORT)).toBe(isOffered);
  });

  it("shows reports, plans and questions, and none as a step", async (test) => {
    const steps = [{ text: "Look", status: "in_progress" }];
    const toolCalls = [
      call("progress_report", { progress: " Looking ", title: " Hunt ", emoji: "🔎" }),
      call(REPORT, { progress: " ", title: "" }),
      call("update_plan", { steps }),
      call("ask_user", { question: "Which?", options: ["A", "B"] }),
    ];
    const options = { tools: [...tools, "ask_user", "update_plan"], policy: { "*": "block" } };
    const { agent, told, warnings } = await agentWith(test, provider, options, [
      { calls: toolCalls },
      DONE,
    ]);
    const { state, calls, all } = await run(agent, {}, undefined, { answer: () => "B" });
    expect(state).toMatchObject({ report: "Looking", title: "🔎 Hunt", plan: steps });
    expect([calls, all("agent_update").length, warnings]).toEqual([[], 1, []]);
    expect([told()[0], told()[3]]).toEqual(["Progress update recorded: Looking", "The answer: B"]);
  });

  it.for([
    ["on the last step", { maxSteps: 1 }, undefined, 1],
    ["when the model is done", {}, "stop", 1],
    ["when nothing follows", {}, undefined, 2],
  ])("warns of a report with the answer %s", async ([, options, finish, count], test) => {
    const late = { text: "42.", calls: [call(REPORT, { progress: "Done" })], finish };
    const turns = [late, { text: "" }];
    const { agent, sent, warnings } = await agentWith(test, provider, { tools, ...options }, turns);
    const { answer, end } = await run(agent);
    expect([answer, end.outcome, sent.length]).toEqual(["42.", "completed", count]);
    expect(warnings).toEqual([expect.stringContaining("final answer")]);
  });

  it("takes follow-ups between steps and after the last, each once", async (test) => {
    const turns = [LIST, { text: "First." }, { text: "Second." }];
    const { agent, sent } = await agentWith(test, provider, { tools, maxSteps: 2 }, turns);
    const { answer } = await run(agent, {}, (event, _stop, steer) => {
      if (event.type === "tool_execution_start") steer("Early");
      if (event.text === "First.") steer("Late");
    });
    const said = sent[2].turns.filter(({ role }) => role === "user").map((it) => it.text);
    expect([said, answer]).toEqual([["Hi", "Early", "Late"], "First.\n\nSecond."]);
  });

  it("keeps a long conversation and a long loop within the context", async (test) => {
    const read = { calls: [call("read_file", { path: "big" })] };
    const turns = [...Array.from({ length: 8 }, () => read), DONE];
    const options = { tools, contextTokens: 4000 };
    const { agent, sent, workspace, told } = await agentWith(test, provider, options, turns);
    writeFileSync(join(workspace, "big"), "a long line\n".repeat(1900));
    const history = Array.from({ length: 200 }, (_, index) => ({
      role: index % 2 ? "assistant" : "user",
      text: `Turn ${index} ${"word ".repeat(50)}`,
    }));
    expect((await run(agent, { history, text: "The request" })).answer).toBe("Done.");
    for (const { body, turns: messages } of sent) {
      expect(JSON.stringify(body.messages).length).toBeLessThan(4000 * 3);
      expect(messages[0].role).toBe("user");
      expect(messages.map((message) => message.text)).toContain("The request");
      expect(JSON.stringify(messages)).toContain("Turn 199");
    }
    expect(told().at(-1).length).toBeGreaterThan(2000);
  });
});
