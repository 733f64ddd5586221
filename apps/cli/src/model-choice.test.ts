import { LLMock } from "@copilotkit/aimock";
import { createLlmAgent, llmAgentSchema } from "@underway/agent-llm";
import { silentLogger } from "@underway/core";
import { expect, it, vi } from "vitest";
import { ANN, hosted, labels, read } from "./testing/hosted.ts";

it("asks the server for the model that a chat chose, for as long as the config offers it", async (test) => {
  const server = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
  server.on({}, ({ model }) => ({ content: `I am ${model}` }));
  await server.start();
  test.onTestFinished(() => server.stop());
  function agentWith(...models) {
    const options = llmAgentSchema.parse({ baseUrl: `${server.url}/v1`, model: "small", models });
    const agent = createLlmAgent(options, { logger: silentLogger, protectedPaths: [] });
    test.onTestFinished(() => agent.close());
    return agent;
  }
  const bot = await hosted(test, "telegram", agentWith("large", "small", "org/huge:70b"));
  const restartWith = (...models) =>
    bot.restart({ agents: new Map([["default", agentWith(...models)]]) });
  const dm = bot.sim.dm(ANN);
  async function say(text, chat = dm) {
    chat.say(text, { from: ANN, mention: chat === dm ? undefined : true });
    await bot.settle();
  }
  async function whoAnswers(chat = dm, text = "Who are you?") {
    const answers = () => [...read(chat).matchAll(/I am (\S+)/g)];
    const before = answers().length;
    await say(text, chat);
    const hasAnswered = async () => {
      await bot.settle(1000);
      expect(answers()).toHaveLength(before + 1);
    };
    await vi.waitFor(hasAnswered, { timeout: 30_000 });
    return answers().at(-1)[1];
  }

  expect(await whoAnswers()).toBe("small");
  await say("/model");
  expect(labels(dm)).toEqual([expect.stringContaining("small"), "large", "org/huge:70b"]);
  await bot.press(dm, "large");
  expect(await whoAnswers()).toBe("large");
  expect(await whoAnswers(bot.sim.group())).toBe("small");

  await restartWith("large", "org/huge:70b");
  expect(await whoAnswers()).toBe("large");
  await say("/model unlisted");
  expect(await whoAnswers()).toBe("large");
  await say("/model org/huge:70b");
  await say("/new");
  expect(await whoAnswers()).toBe("org/huge:70b");

  await restartWith();
  expect(await whoAnswers(dm, "/model")).toBe("small");
});
