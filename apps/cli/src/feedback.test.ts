import { it } from "vitest";
import { ANN, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

async function* agent(_, { confirm }) {
  let heard = "nothing";
  await confirm({ toolName: "deploy", risk: "low", onFeedback: (words) => (heard = words) });
  yield { type: "text_delta", text: `Heard ${heard}` };
}

it.for(PLATFORMS)("denies a call by a reply to its approval on %s", async (platform, test) => {
  const { sim, settle } = await hosted(test, platform, agent);
  const chat = sim.dm(ANN);
  chat.say("Deploy", { from: ANN });
  await settle();
  const prompt = chat.botMessages().find((it) => it.buttons.some(({ label }) => label === "Deny"));
  const [place, how] =
    platform === "slack" ? [chat.thread(prompt.id), {}] : [chat, { replyTo: prompt.id }];

  place.say("Yes!", { from: ANN, ...how });
  await settle();
  test.expect(read(place)).toContain("press the button");
  test.expect(labels(chat)).toContain("Approve");

  place.say("Use staging", { from: ANN, ...how });
  await settle();
  test.expect(read(chat)).toContain("Heard Use staging");
  test.expect([labels(chat), sim.refused()]).toEqual([[], []]);
});

it.for(PLATFORMS)("denies a call by `deny:` in a group on %s", async (platform, test) => {
  const { ask, settle } = await hosted(test, platform, agent);
  const chat = await ask();
  chat.say("deny: use staging", { from: ANN, mention: true });
  await settle();
  test.expect(read(chat)).toContain("Heard use staging");
});
