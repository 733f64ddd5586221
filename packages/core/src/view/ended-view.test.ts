import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolveSettings } from "../settings-schema.ts";
import { sloppyStory } from "../testing/sloppy.ts";
import { done, end, partsOf, play, say, screen, start } from "../testing/story.ts";
import { causeOf, runDetails } from "./run-details.ts";

const DIFF = "--- a.js\n+++ a.js\n@@ -1,2 +1,2 @@\n--- old comment\n+++count;\n same";
const edit = (callId, path, diff) => end(callId, { changes: [{ path, diff }] });
const work = [edit("e", "a.js", DIFF), end("t", { command: "npm test" }), 45_000];
const collapse = { onFinish: "collapse" };
const RECEIPT = "✅ Done in 45s · 1 file changed (+1 −1) · 1 command";
const labels = (part) => part.choices.map((choice) => choice.label);
const details = (story, progress = {}) =>
  runDetails(play(story).state, resolveSettings({ progress }));
const texts = ({ panel }) => panel.lines.map((line) => line.text);

describe("the receipt", () => {
  it.each(["progress", "partial"])("is under the answer in %s, with Details", (streamMode) => {
    const story = [...work, say("Fixed."), done];
    const options = { streamMode, progress: collapse };
    expect(screen(story, options)).toEqual(["text: Fixed.", `ending: ${RECEIPT}`]);
    expect(labels(partsOf(story, options)[1])).toEqual(["Details"]);
    expect(screen(story, { streamMode })).toEqual(["text: Fixed."]);
    expect(texts(details(story))).toEqual(["📝 a.js (+1 −1)", "✅ $ npm test", DIFF]);
  });

  it("is given once, in the message that alerts, after a long run", () => {
    const story = [say("Hi"), ...work, 45_000, done];
    expect(screen(story, { progress: collapse }, { alertedAt: 0 })).toEqual([
      "text: Hi",
      `notice: ${RECEIPT.replace("45s", "1m 30s")}`,
    ]);
  });

  it("does not call a run done that a denial ended", () => {
    const [ending] = screen([...work, { ...done, hint: "denied" }], { progress: collapse });
    expect(ending).toMatch(/^ending: ⏹️ Stopped · 1 file changed .*\n🚫 The call was denied/);
  });

  it("says what a stopped run had changed", () => {
    expect(screen([...work, { ...done, outcome: "stopped" }], { progress: collapse })).toEqual([
      "ending: ⏹️ Stopped · 1 file changed (+1 −1) · 1 command",
    ]);
  });

  it("counts a file once, and gives no lines unless all are known", () => {
    const story = [
      edit("1", "a", "+x"),
      edit("2", "a", "+y\n-z"),
      edit("3", "b.png"),
      say("Hi"),
      done,
    ];
    expect(screen(story, { progress: collapse })[1]).toBe(
      "ending: ✅ Done in 0s · 2 files changed",
    );
    expect(texts(details(story))).toEqual([
      "📝 a (+2 −1)",
      "📝 b.png",
      "--- a\n+++ a\n+x\n--- a\n+++ a\n+y\n-z",
    ]);
  });

  it("counts all of a huge diff, and attaches what is kept of it", () => {
    const shown = details([edit("e", "big", "+123456789\n".repeat(30_000)), done]);
    expect(texts(shown)).toEqual(["📝 big (+30000 −0)"]);
    expect(shown.files.map(({ name }) => name)).toEqual(["changes.diff"]);
    expect(shown.files[0].text).toMatch(/\+123456789\n…\n$/);
    expect(shown.files[0].text.length).toBeLessThan(200_100);
  });
});

describe("folded narration", () => {
  const progress = { narration: "fold" };
  const story = [
    say("Let me look."),
    start("grep"),
    end("grep"),
    say("Now a test."),
    start("bash"),
  ];

  it("is in the status, and then only under Details", () => {
    expect(screen(story, { progress })).toEqual(["status: 💬 Now a test.\n⚙️ Executing…"]);
    const whole = [...story, end("bash"), say("Fixed."), done];
    expect(screen(whole, { progress })).toEqual(["text: Fixed.", "ending:"]);
    expect(labels(partsOf(whole, { progress })[1])).toEqual(["Details"]);
    expect(texts(details(whole, progress)).at(-1)).toBe("Let me look.\n\nNow a test.");
  });

  it("lets a long answer stream, and holds back a short one", () => {
    expect(screen([say("Hi")], { progress })).toEqual([]);
    expect(partsOf([say("word ".repeat(90))], { progress })[0]).toMatchObject({ growing: true });
  });

  it("leaves out nothing that a question refers to", () => {
    const asking = [say("A is cheap."), { type: "question", questionId: "q", text: "Which?" }];
    expect(screen(asking, { progress })[0]).toBe("text: A is cheap.");
  });

  it.each(["completed", "stopped", "failed", "interrupted"])(
    "is all shown if the run has %s with no answer",
    (outcome) => {
      expect(screen([...story, { ...done, outcome }], { progress }).slice(0, 2)).toEqual([
        "text: Let me look.",
        "text: Now a test.",
      ]);
    },
  );

  it("is kept in block, and where there are no buttons", () => {
    expect(screen(story, { progress, streamMode: "block" })[0]).toBe("text: Let me look.");
    expect(screen(story, { progress }, { codeFor: () => "c" })[0]).toBe("text: Let me look.");
  });

  it("loses and doubles no passage of any run", () => {
    const modes = fc.constantFrom("off", "progress", "partial", "block");
    fc.assert(
      fc.property(sloppyStory, modes, (steps, streamMode) => {
        const { state } = play([...steps, done]);
        const passages = (options) =>
          partsOf([...steps, done], options).filter((part) => part.kind === "text");
        const shown = passages({ streamMode, progress });
        const { panel } = runDetails(state, resolveSettings({ streamMode, progress }));
        const missing = passages({ streamMode }).filter(
          ({ key }) => shown.filter((part) => part.key === key).length !== 1,
        );
        if (missing.length === 0) return;
        expect(panel.lines.at(-1).text).toBe(missing.map((it) => it.markdown.trim()).join("\n\n"));
        expect(
          partsOf([...steps, done], { streamMode, progress }).flatMap((it) =>
            it.choices ? labels(it) : [],
          ),
        ).toContain("Details");
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe("a failure", () => {
  const failed = (error, hint) => [{ ...done, outcome: "failed", error, hint }];

  it.each([
    ["no_credit", "out of credit"],
    ["too_long", "Send /new"],
    ["unknown_model", "check its name"],
    ["unsupported_file", "Send its content as text"],
  ])("with the hint %s says what to do, in one line", (hint, words) => {
    const [line] = screen(failed({ kind: "rate_limit", message: "raw" }, hint));
    expect(line).toMatch(
      new RegExp(`^ending: ❌ [^\\n]*${words}[^\\n]* \\(log reference run1\\)$`),
    );
    expect(screen(failed({ message: "raw", hint }))).toEqual([line]);
  });

  it("finds a hint in a server's words, and in nobody else's", () => {
    const message = "Insufficient Balance";
    expect(play(failed({ kind: "provider", message })).state.end.hint).toBe("no_credit");
    expect(play(failed(message)).state.end.hint).toBeUndefined();
  });

  it("has a cause without the stack", () => {
    const message =
      'Died\n    at run (/a.js:1:2)\n  File "a.py", line 3, in f\n    f()\nKeyError: x';
    expect(causeOf(play(failed(message)).state)).toBe("Died\nKeyError: x");
  });
});
