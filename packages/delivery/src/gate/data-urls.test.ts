import { describe, expect, it } from "vitest";
import { everShown, MODES, texts, tokens, toolCall, world } from "../testing/world.ts";

const bytesOf = (length) => Buffer.from(Array.from({ length }, (_, at) => (at * 7) % 256));
const urlOf = (bytes) => `data:image/png;base64,${bytes.toString("base64")}`;
const PNG = bytesOf(90);
const DATA_URL = urlOf(PNG);

async function chatAfter(steps, streamMode = "partial") {
  const { dm, run } = world({ streamMode });
  const { outcome } = await run(dm, steps);
  const files = dm.messages.flatMap((it) => it.file?.bytes ?? []);
  return { dm, outcome, shown: texts(dm), files };
}

describe("a data URL", () => {
  it.each(MODES)("is uploaded in %s, even if longer than an answer may be", async (streamMode) => {
    const image = bytesOf(300_000);
    const steps = tokens(`Here:\n\n![Sales](${urlOf(image)})\n\nEnjoy.`, 20_011, 700);
    const { dm, outcome, shown, files } = await chatAfter(steps, streamMode);
    expect([outcome, shown]).toEqual(["completed", ["Here:\n\nSales\n\nEnjoy.", "📎 Sales.png"]]);
    expect(image.equals(files[0])).toBe(true);
    expect(everShown(dm)).not.toMatch(/data:|\w{30}/);
  });

  it.each([
    [`![](${DATA_URL} "T")`, "📎", "image.png", PNG],
    [`![A][a]\n\n[a]: ${DATA_URL}`, "A", "image.png", PNG],
    [`![A](${DATA_URL.replace(/.{60}/, "$&\n")})`, "A", "A.png", PNG],
    [`<img src="${DATA_URL}">`, '<img src="data:image/png;base64,…">', "image.png", PNG],
    ["[a.csv](data:text/csv,a%2Cb)", "a.csv", "a.csv", Buffer.from("a,b")],
  ])("in %j is uploaded, however it is cut", async (markdown, text, name, bytes) => {
    for (const size of [1, 7, 1000]) {
      const { shown, files } = await chatAfter(tokens(markdown, size));
      expect([shown, files]).toEqual([[text, `📎 ${name}`], [bytes]]);
    }
  });

  it.each([
    [`\`${DATA_URL}\``, DATA_URL],
    [`\`\`\`\n![A](${DATA_URL})\n\`\`\``, `![A](${DATA_URL})`],
    [`<think>![A](${DATA_URL})</think>Hi`, "Hi"],
    ["Like data:image/png;base64,iVBORw0K...", "Like data:image/png;base64,iVBORw0K..."],
    [`Cut off: ![A](${DATA_URL}`, "Cut off: A"],
  ])("in %j is not uploaded", async (markdown, text) => {
    expect((await chatAfter(tokens(markdown, 5))).shown).toEqual([text]);
  });

  it("is uploaded once, before the next passage, when its text is replaced", async () => {
    const text = `![A](${DATA_URL}) rose`;
    const steps = [text, { type: "text_replace", text: `${text}.` }, toolCall("ls", 10), "Done."];
    expect((await chatAfter(steps)).shown).toEqual(["A rose.", "📎 A.png", "Done."]);
  });
});
