import { expect, it } from "vitest";
import { askForm, askToVisit } from "./form.ts";

async function fill(field, answers, required = ["a"]) {
  const asked = [];
  const ask = async (question) => answers[asked.push(question) - 1];
  return { ...(await askForm("Set up", { properties: { a: field }, required }, ask)), asked };
}
const colours = { type: "array", items: { enum: ["red", "green", "blue"] } };

it.each([
  [{ type: "boolean" }, ["No"], false],
  [{ type: "integer", minimum: 1 }, ["0", "1.5", " 2 "], 2],
  [{ type: "string", format: "date" }, ["soon", "2030-01-02"], "2030-01-02"],
  [{ type: "string", oneOf: [{ const: "eu", title: "Europe" }] }, ["Mars", "Europe"], "eu"],
  [colours, ["red", "blue", "🆗"], ["red", "blue"]],
  [colours, ["Red, green"], ["red", "green"]],
])("fills %j from %j", async (field, answers, a) => {
  expect(await fill(field, answers)).toMatchObject({ action: "accept", content: { a } });
});

it("says what would fit, and gives up in the end", async () => {
  const { action, asked } = await fill({ type: "integer", maximum: 5 }, ["9", "9", "9", "1"]);
  expect([action, asked.at(-1).text]).toEqual(["cancel", "Set up\na\n⚠️ 123, ≤ 5"]);
});

it("skips an optional field, cancels without an answer, and declines what it cannot ask", async () => {
  expect((await fill({ type: "string" }, ["⏭️"], [])).content).toEqual({});
  expect((await fill({ type: "string" }, [])).action).toBe("cancel");
  expect(await fill({ type: "object" }, [])).toEqual({ action: "decline", asked: [] });
  expect(await askToVisit("Open", "file:///a", async () => "✅")).toEqual({ action: "decline" });
});
