import { silentLogger } from "@underway/core";
import { describe, expect, it } from "vitest";
import { toTool } from "../mcp/tool.ts";
import { agentWith, call } from "../testing/model-server.ts";
import { run } from "../testing/run.ts";
import { agentOn, SERVICES } from "../testing/services.ts";
import { scriptedModel } from "../demo/model.ts";
import { loopAgent } from "./loop.ts";

const tools = ["glob", "write_file"];
const LOOK = { reasoning: "Look.", calls: [call("glob", { pattern: "*" })] };
const WRITE = { ...LOOK, calls: [...LOOK.calls, call("write_file", { path: "a", content: "a" })] };
/** Two steps with calls, and then the answer. */
const script = ({ toolResults }) => [LOOK, WRITE][toolResults.length] ?? { text: "Done." };

/** Runs an agent, and gives each checkpoint as a store would give it back. */
async function checkpointed(agent, more = {}, request = {}, onEvent) {
  const saved = [];
  const checkpoint = async (value) => void saved.push(JSON.parse(JSON.stringify(value)));
  return { saved, ...(await run(agent, request, onEvent, { more: { checkpoint, ...more } })) };
}
const waitsForWrite = ({ open }) => open?.calls.length === 2;

describe.concurrent.each(SERVICES.map((service, index) => [...service, index]))(
  "a run on %s, through %s,",
  (name, provider, index) => {
    it("goes on with the prompt that it would have sent", async (test) => {
      const { agent, server } = await agentOn(test, [name, provider], { tools }, script);
      const { saved } = await checkpointed(agent);
      const { body } = server.prompts.at(-1);
      const again = await checkpointed(agent, { resumed: saved.find(waitsForWrite) });
      expect(again.steps.toSorted()).toEqual(["glob success", "write_file cancelled"]);
      expect([server.prompts.length, server.prompts.at(-1).body]).toEqual([4, body]);

      const expired = [{ callId: "call-3", toolName: "write_file" }];
      const continued = { reason: "expired", inDoubt: [], expired };
      const asked = await checkpointed(agent, { resumed: saved.at(-1), continued });
      expect([asked.end.error, asked.steps]).toEqual([undefined, ["write_file cancelled"]]);
    });

    it("goes on from the steps of another model", async (test) => {
      const [other] = SERVICES.slice((index + 5) % SERVICES.length);
      const first = await agentOn(test, other, { tools }, script);
      const { saved } = await checkpointed(first.agent);
      const { agent, server } = await agentOn(test, [name, provider], { tools }, script);
      const again = await checkpointed(agent, { resumed: saved.find(waitsForWrite) });
      expect([again.end.error, again.answer]).toEqual([undefined, "Done."]);
      expect(server.prompts.map(({ toolResults }) => toolResults.length)).toEqual([3]);
    });
  },
);

it("tells the model of a tool that the config has lost", async (test) => {
  const first = await agentWith(test, "anthropic", { tools }, script);
  const { saved } = await checkpointed(first.agent);
  const { agent, told } = await agentWith(test, "anthropic", { tools: ["glob"] }, script);
  await checkpointed(agent, { resumed: saved.find(waitsForWrite) });
  expect(told().at(-1)).toBe("This tool is no longer offered.");
});

it("keeps a follow-up that the model has not read", async (test) => {
  const { agent, sent } = await agentWith(test, "anthropic", { tools }, script);
  const steer = (event, _stop, say) => event.type === "approval_request" && say("And tea?");
  const { saved } = await checkpointed(agent, {}, {}, steer);
  await checkpointed(agent, { resumed: saved.at(-1) });
  expect(sent.at(-1).userText.match(/And tea\?/g)).toHaveLength(1);
});

it("starts afresh from another kind of agent's checkpoint only at a person's word", async (test) => {
  const { agent, sent } = await agentWith(test, "anthropic", {}, [{ text: "Done." }]);
  const resumed = { taskId: "7" };
  expect((await checkpointed(agent, { resumed })).end.outcome).toBe("interrupted");
  expect(sent).toEqual([]);
  const inDoubt = [{ callId: "x", toolName: "pay" }];
  await checkpointed(agent, {
    resumed,
    continued: { reason: "interrupted", inDoubt, expired: [] },
  });
  expect(sent[0].userText).toMatch(/may have run.*"tool":"pay"/s);
});

describe("with an MCP tool", () => {
  const data = btoa("the bytes of an image");
  function agentUsing(annotations, policy) {
    const content = [{ type: "image", data, mimeType: "image/png" }];
    const tool = toTool("s", { name: "t", inputSchema: {}, annotations }, async () => ({
      content,
    }));
    const turn = (results) => (results.size > 0 ? {} : { calls: [{ tool: tool.name, input: {} }] });
    const model = scriptedModel(turn, async () => {});
    return loopAgent(() => ({ model, tools: [tool], policy: { "*": policy } }), silentLogger);
  }

  it.each([
    [{ readOnlyHint: true }, "allow", true],
    [{ readOnlyHint: true }, "confirm", false],
    [{ readOnlyHint: true, destructiveHint: true }, "allow", false],
    [undefined, "allow", false],
  ])("%j under %s may run again: %s", async (annotations, policy, repeatable) => {
    const { all } = await checkpointed(agentUsing(annotations, policy));
    expect(all("tool_execution_start")).toMatchObject([{ repeatable }]);
  });

  it("stores neither its images nor the request's files", async () => {
    const attachments = [{ name: "a.png", mediaType: "image/png", data }];
    const { saved } = await checkpointed(agentUsing({}, "allow"), {}, { attachments });
    expect(JSON.stringify(saved)).not.toContain(data);
    expect(JSON.stringify(saved.at(-1))).toContain("An image was lost in a restart.");
  });
});
