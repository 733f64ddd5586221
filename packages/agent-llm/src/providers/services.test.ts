import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL_PROFILES } from "@underway/simulator/internal";
import { describe, expect, it } from "vitest";
import { run } from "../testing/run.ts";
import { agentOn, SERVICES } from "../testing/services.ts";

const tools = ["glob", "read_file"];
const list = { name: "glob", args: { pattern: "*" } };
const read = { name: "read_file", args: { path: "menu" } };
const DONE = { text: "Done." };
const thinking = (...calls) => ({
  text: [{ reasoning: "Let me " }, { reasoning: "look." }],
  calls,
});

it("tries every profile", () => {
  expect(new Set(SERVICES.map(([name]) => name))).toEqual(new Set(Object.keys(MODEL_PROFILES)));
});

describe.concurrent.each(SERVICES)("%s, through the provider %s,", (...service) => {
  const [name] = service;
  const showsReasoning = name !== "openai-chat" && name !== "azure" && name !== "google-chat";

  it("makes calls side by side, and gets each step back as it came", async (test) => {
    const turns = [thinking(list, read), { text: "\n\n", calls: [list] }, DONE];
    const script = (_, index) => turns[index % turns.length];
    const options = { tools, maxOutputTokens: 900 };
    const { agent, server, workspace } = await agentOn(test, service, options, script);
    writeFileSync(join(workspace, "menu"), "croissant");
    const { answer, steps, thinking: thought, end } = await run(agent);

    expect([answer, end]).toEqual(["Done.", { type: "run_end", outcome: "completed" }]);
    expect(steps.toSorted()).toEqual(["glob success", "glob success", "read_file success"]);
    const { turns: sent, toolResults, maxOutputTokens } = server.prompts.at(-1);
    expect([toolResults[1], maxOutputTokens]).toEqual([expect.stringContaining("croissant"), 900]);
    expect([thought, sent[1].reasoning]).toEqual(
      showsReasoning ? ["Let me look.", "Let me look."] : ["", undefined],
    );

    const refusals = server.refused.length;
    expect(server.refused.join()).not.toMatch(/signature|property 'reasoning|,"reasoning/);
    expect((await run(agent)).answer).toBe("Done.");
    expect(server.refused).toHaveLength(refusals);
  });

  it("answers at maxSteps", async (test) => {
    const script = ({ forbidsTools, system, userText }) =>
      forbidsTools || `${system}${userText}`.includes("Answer now") ? DONE : thinking(list);
    const { agent, server } = await agentOn(test, service, { tools, maxSteps: 3 }, script);
    const { answer, end } = await run(agent);
    expect([answer, end.outcome]).toEqual(["Done.", "completed"]);
    expect(server.prompts.map((it) => it.forbidsTools)).toEqual([false, false, name !== "ollama"]);
  });

  it("answers after its history and its steps are trimmed", async (test) => {
    const turns = [thinking(read), thinking(read), thinking(read), DONE];
    const options = { tools, contextTokens: 4000 };
    const { agent, server, workspace } = await agentOn(test, service, options, turns);
    writeFileSync(join(workspace, "menu"), "a long line\n".repeat(1900));
    const history = Array.from({ length: 100 }, (_, index) => ({
      role: index % 2 ? "assistant" : "user",
      text: `Turn ${index} ${"word ".repeat(50)}`,
    }));
    expect((await run(agent, { history })).answer).toBe("Done.");
    const [first, last] = [server.prompts[0], server.prompts.at(-1)];
    expect(last.turns[0].text).not.toBe(first.turns[0].text);
    expect(last.userText).toContain("Turn 98");
  });

  it("hangs up at Stop, and answers the next message and its follow-up", async (test) => {
    const turns = [{ text: "Well", hangs: true }, thinking(list), DONE];
    const { agent, server } = await agentOn(test, service, { tools }, turns);
    const stopped = await run(agent, {}, (event, stop) => event.type === "text_delta" && stop());
    expect(stopped.end.outcome).toBe("stopped");
    await test.expect.poll(() => server.hanging, { timeout: 30_000 }).toBe(0);

    const history = [
      { role: "user", text: "Hi" },
      { role: "assistant", text: "" },
    ];
    const { answer } = await run(agent, { history, text: "Hello" }, (event, _stop, steer) => {
      if (event.type === "tool_execution_start") ["Also this", "And this"].forEach(steer);
    });
    expect(answer).toBe("Done.");
    expect(server.prompts.at(-1).userText).toMatch(/Hi\s+Hello\s+Also this\s+And this/);
  });

  it("passes on the server's own words for an error", async (test) => {
    const error = { status: 404, message: "No such model" };
    const { agent } = await agentOn(test, service, {}, [{ error }]);
    expect((await run(agent)).end.error.message).toMatch(/HTTP 404: .*No such model/);
  });
});
