import { describe, expect, it } from "vitest";
import { everShown, MODES, texts, tokens, toolCall, world } from "../testing/world.ts";

describe("text", () => {
  it("assembles passages without losing, repeating or joining words", async () => {
    const { dm, run } = world();
    await run(dm, [
      ["Good", " morning", { type: "text_replace", text: "Good morning" }, "\n\n", "ha", "ha"],
      toolCall("write_file", 1500),
      ["Sav", { type: "text_replace", text: "Saved." }],
    ]);
    expect(texts(dm)).toEqual(["Good morning\n\nhaha\n\nSaved."]);
  });

  it("removes the surplus when a long passage is replaced by a short one", async () => {
    const { dm, run } = world();
    await run(dm, ["long ".repeat(2000), 20_000, { type: "text_replace", text: "Short." }]);
    expect([dm.history.filter((it) => it.change === "send").length, texts(dm)]).toEqual([
      3,
      ["Short."],
    ]);
  });
});

describe.each(MODES)("in %s the chat", (streamMode) => {
  it("never shows reasoning or part of its tag", async () => {
    const { dm, run } = world({ streamMode });
    await run(
      dm,
      tokens("<think>lie low</think>Hello `<think>` there\n<Thought>never closed", 3, 1200),
    );
    expect(everShown(dm).replaceAll(/Hello ?(<[think>]*)?/g, "")).not.toMatch(/lie|low|never|</);
    expect(texts(dm)).toEqual(["Hello <think> there"]);
  });
});
