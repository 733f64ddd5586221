import { LLMock } from "@copilotkit/aimock";
import { labels, styled, texts } from "@underway/testkit";
import { expect, test } from "vitest";
import { startExample } from "../testing/example.ts";

test("keeps its own command, and shows the model's tool and then its answer", async (context) => {
  const model = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
  await model.start();
  context.onTestFinished(() => model.stop());
  const env = { LLM_URL: `${model.url}/v1`, LLM_MODEL: "m" };
  const { sim, chat, sees, until, stop } = await startExample(context, "grammy-bot", env);

  const asked = [];
  model.on({}, async ({ messages }) => {
    const { role, content } = messages.at(-1);
    if (role === "user") {
      asked.push(content);
      return { toolCalls: [{ name: "local_time", arguments: '{"timeZone":"Asia/Tokyo"}' }] };
    }
    // The model answers only once the reader has seen the status.
    await sees("Checking the time in Asia/Tokyo...");
    return { content: `In **Tokyo** it is ${content}.` };
  });

  const stranger = sim.dm({ id: "1002", name: "Bob" });
  stranger.say("Let me in");
  chat.say("/start");
  chat.say("What time is it in Tokyo?");
  await until(() => {
    expect(texts(chat)).toEqual([
      "Ask me what time it is anywhere.",
      expect.stringMatching(/^In Tokyo it is \w+day.*GMT\+9\.$/),
    ]);
    expect(labels(chat)).toEqual([]);
  });

  expect(styled(chat.botMessages()[1], "bold")).toEqual(["Tokyo"]);
  expect(asked).toEqual(["What time is it in Tokyo?"]);
  expect([stranger.history(), sim.refused()]).toEqual([[], []]);
  expect(await stop()).toBe(0);
});
