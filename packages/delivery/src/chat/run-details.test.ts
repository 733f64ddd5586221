import { describe, expect, it } from "vitest";
import {
  ANN,
  BOB,
  everShown,
  labels,
  memoryJournal,
  numberedWords,
  shown,
  texts,
  tokens,
  toolCall,
  words,
  world,
} from "../testing/world.ts";

const progress = { narration: "fold", onFinish: "collapse" };
const edit = (diff) => toolCall("edit", 1000, { changes: [{ path: "a.js", diff }] });

describe.each([
  ["edits", {}],
  ["drafts", { draftMs: 30_000 }],
  ["streams", { streamMs: 60_000 }],
])("folded narration, with %s", (_, capabilities) => {
  const folding = () => world({ progress, nativeStreaming: true }, { capabilities });

  it("leaves the answer alone, even after narration that was long enough to stream", async () => {
    const { dm, run, press, platform, clock } = folding();
    const [long, answer] = [numberedWords(150, "n"), numberedWords(150)];
    await run(dm, [tokens(long, 50, 500), edit("+x"), 3000, tokens(answer, 50, 500)]);
    expect(words(dm)).toBe(`${answer} ✅ Done in 17s · 1 file changed (+1 −0)`);
    expect([dm.messages.length, dm.draft, platform.refused()]).toEqual([1, undefined, []]);
    await press(dm, "Details");
    await clock.advance(5000);
    expect(texts(dm)[1]).toContain(long);
  });

  it("shows every word when the run is stopped", async () => {
    const { dm, ask, clock } = folding();
    const run = ask(dm, ["One.", edit("+x"), "Two.", toolCall("bash", 1000), "Thr", Infinity]);
    await clock.advance(5000);
    run.stop();
    await run.done();
    expect(words(dm)).toBe("One. Two. Thr ⏹️ Stopped · 1 file changed (+1 −0)");
  });
});

it("sends a long diff in messages where no file can be sent", async () => {
  const { dm, run, press, clock } = world({ progress }, { without: ["upload"] });
  await run(dm, [edit(`+${numberedWords(1000).replaceAll(" ", "\n+")}`), "Done."]);
  await press(dm, "Details");
  await clock.advance(10_000);
  expect(shown(dm).match(/^\+w\d+$/gm)).toHaveLength(1000);
});

it.each([
  ["completed", "Done."],
  ["failed", new Error("No")],
])("lets go of %s runs whose files pass 100 MB, and of no run without files", async (_, ending) => {
  const { platform, run, press } = world({ progress });
  const data = Buffer.alloc(40_000_000).toString("base64");
  const file = { type: "file", name: "a.bin", mediaType: "application/octet-stream", data };
  const chats = [];
  for (const sent of [[], [file], [file], [file]]) {
    chats.push(platform.chat({ chat: `dm-${chats.length}` }));
    await run(chats.at(-1), [edit("+x"), ...sent, ending]);
  }
  const notes = [];
  for (const chat of chats) notes.push((await press(chat, "Details")).note);
  expect(notes).toEqual([
    undefined,
    expect.stringContaining("no longer open"),
    undefined,
    undefined,
  ]);
});

it("stores the counts of a change, and not its diff", async () => {
  const { dm, run } = world({ progress });
  const journal = memoryJournal();
  await run(dm, [edit("+x\n".repeat(5000)), "Done."], { journal });
  expect(journal.records.at(-1).state.entries[0].changes).toEqual([
    { path: "a.js", diff: "", added: 5000, removed: 0 },
  ]);
});

it.each([
  ["on one line", "hunter2-secret", "+key = hunter2-secret"],
  ["over several", "first-half-1\nsecond-half-2", "+first-half-1\n+second-half-2"],
])("masks a secret %s in a diff and a command", async (_, secret, diff) => {
  const { dm, run, press, clock } = world({ progress, secrets: { KEY: secret } });
  await run(dm, [edit(diff), toolCall("bash", 1, { command: `echo ${secret}` }), "Done."]);
  await press(dm, "Details");
  await clock.advance(5000);
  expect(shown(dm)).toContain("$ echo [");
  expect(everShown(dm)).not.toMatch(/hunter2|half/);
});

describe("the cause of a failure", () => {
  const fails = [new Error("Bad key hunter2-secret")];
  const failing = () => world({ secrets: { KEY: "hunter2-secret" } });

  it("is posted, redacted, for an approver who is alone with the bot", async () => {
    const { dm, run, press, clock } = failing();
    await run(dm, fails);
    expect([labels(dm), shown(dm).includes("Bad key")]).toEqual([["Retry", "Details"], false]);
    await press(dm, "Details");
    await clock.advance(5000);
    expect(texts(dm)[1]).toMatch(/^❌ Cause\s+Bad key \[[^h]+\]$/);
  });

  it("is told privately in a group, and only to an approver", async () => {
    const { group, run, press } = failing();
    await run(group, fails, { approvers: [BOB.id] });
    const notes = [];
    for (const from of [ANN, BOB]) notes.push((await press(group, "Details", { from })).note);
    expect(notes).toEqual([
      "Only an approver can see the cause.",
      expect.stringMatching(/^Bad key \[/),
    ]);
    expect(everShown(group)).not.toContain("Bad key");
  });
});
