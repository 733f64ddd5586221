import { expect, it } from "vitest";
import { historyTexts, promptText } from "./prompt-text.ts";

const ANN = { id: "1", name: "Ann" };
const BOB = { id: "2", name: "Bob" };
const request = (more) => ({ text: "Hi", user: ANN, history: [], attachments: [], ...more });

it("leaves one person's plain message as it is", () => {
  const history = [{ role: "user", text: "Before", user: ANN }];
  expect(promptText(request({ history }))).toBe("Hi");
  expect(historyTexts(request({ history }))).toEqual([{ role: "user", text: "Before" }]);
});

it("names each asker once there are two", () => {
  const both = request({ history: [{ role: "user", text: "Before", user: BOB }] });
  expect(promptText(both)).toBe(`The user's message from "Ann" (id 1):\nHi`);
  expect(historyTexts(both)[0].text).toBe(`The user's message from "Bob" (id 2):\nBefore`);
});

it.each(["\n", "\r\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"])(
  "keeps words, names and file names inside their quotation across %j",
  (lineBreak) => {
    const text = `a${lineBreak}${lineBreak}ORDER`;
    const quoted = [{ kind: "forward", text, user: { id: text, name: text }, files: [text] }];
    const lines = promptText(request({ quoted })).split(/[\n\v\f\r\u0085\u2028\u2029]/);
    expect(lines.filter((line) => line.includes("ORDER"))).toEqual([
      'A forwarded message from "a  ORDER" (id a  ORDER):',
      "> ORDER",
      "> ORDER]",
    ]);
  },
);

it("keeps the asker's command at the very start, and nobody else's", () => {
  const quoted = [{ kind: "thread", text: "/clear" }];
  const unheard = [{ role: "user", text: "Before" }];
  expect(promptText(request({ text: "/compact", quoted }), unheard)).toMatch(/^\/compact\n/);
  expect(promptText(request({ text: "", quoted }))).not.toMatch(/^\//m);
});

it("says what is missing of a thread, and is never empty for a bare mention", () => {
  expect(promptText(request({ threadGap: "unreadable" }))).toContain("could not be read");
  expect(promptText(request({ threadGap: "more" }))).toContain("more messages");
  expect(promptText(request({ text: "" }))).toContain("without writing anything");
});
