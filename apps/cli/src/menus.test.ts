import { it } from "vitest";
import { ANN, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

const choices = Array.from({ length: 12 }, (_, n) => ({ id: `m${n}`, name: `<b>*model ${n}` }));

const agent = Object.assign(
  async function* (_, { state }) {
    yield { type: "text_delta", text: `Using ${state.model}` };
  },
  {
    controls: {
      options: async () => [{ id: "model", name: "Model", kind: "model", current: "m0", choices }],
      setOption: async (_, choice, { state }) => void (state.model = choice),
    },
  },
);

it.for(PLATFORMS)("chooses a model from a paged menu on %s, for good", async (platform, test) => {
  const { sim, settle, press, restart } = await hosted(test, platform, agent);
  const chat = sim.dm(ANN);
  chat.say(platform === "telegram" ? "/model" : "model", { from: ANN });
  await settle();
  await press(chat, "▶");
  await press(chat, "<b>*model 10");
  test.expect([read(chat).trim(), labels(chat)]).toEqual(["✅ Model: <b>*model 10", []]);

  await restart();
  chat.say("Go", { from: ANN });
  await settle();
  test.expect(read(chat)).toContain("Using m10");
  test.expect(sim.refused()).toEqual([]);
});
