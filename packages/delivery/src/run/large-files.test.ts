import { setImmediate as nextTurn } from "node:timers/promises";
import { from } from "rxjs";
import { describe, expect, it } from "vitest";
import { FILE_STEP_BYTES } from "../gate/files.ts";
import { world } from "../testing/world.ts";

const KEY = "Zq7w9Xv2Kj4Qz8Wx5Vk3";
const STEPS = 4;

/** Each step of the search begins in the middle of the word. */
const content = (filler, word) =>
  filler.repeat(5) +
  (filler.repeat((FILE_STEP_BYTES - 20) / Buffer.byteLength(filler)) + word).repeat(STEPS);
const fileOf = (text) => ({
  type: "file",
  name: "large",
  mediaType: "application/octet-stream",
  data: Buffer.from(text).toString("base64"),
});

describe("a large file", () => {
  it.each(["é", "\0"])("is masked a step at a time, with %j round its secrets", async (filler) => {
    const { dm, ask } = world({ secrets: { key: KEY } });
    const after = { type: "text_delta", text: "After." };
    const { ended } = ask(dm, from([fileOf(content(filler, KEY)), after]));
    let turns = 0;
    while (!(await Promise.race([ended, nextTurn()]))) turns += 1;
    const [file, text] = (await ended).state.entries;
    expect(turns).toBeGreaterThan(STEPS);
    expect(file.data === fileOf(content(filler, "*".repeat(20))).data).toBe(true);
    expect(text.text).toBe("After.");
  });

  it("stays above a question that the agent asks while it is masked", async () => {
    const { dm, ask, clock } = world({ secrets: { key: KEY } });
    const run = ask(dm, async function* (_request, context) {
      yield fileOf(content("a", KEY));
      await context.ask("Is it right?");
    });
    for (let turn = 0; turn < STEPS * 2; turn++) await clock.advance();
    run.stop();
    expect((await run.ended).state.entries.map(({ kind }) => kind)).toEqual(["file", "question"]);
  });
});
