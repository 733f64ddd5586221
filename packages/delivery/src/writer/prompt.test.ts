import { describe, expect, it } from "vitest";
import { ANN, labels, MODES, shown, texts, world } from "../testing/world.ts";

const command = (line, more = {}) => ({
  toolName: "bash",
  risk: "low",
  args: { command: line, turn_id: "t1", ...more },
  action: { command: line, detailsOnly: ["command", "turn_id"] },
});
const EDIT = {
  toolName: "edit",
  risk: "medium",
  args: { old: "a", new: "b" },
  action: { changes: [{ path: "cart.js", diff: "-a\n+b\n" }], detailsOnly: ["old", "new"] },
};
const confirming = (call) =>
  async function* (_, { confirm }) {
    yield { type: "text_delta", text: `Told ${await confirm(call)}` };
  };
const asking = (question) =>
  async function* (_, { ask }) {
    yield { type: "text_delta", text: `Heard ${await ask(question)}` };
  };

async function prompted(agent, settings, platform) {
  const stage = world(settings, platform);
  const run = stage.ask(stage.dm, agent);
  await stage.clock.advance(20_000);
  async function press(label) {
    await stage.press(stage.dm, label);
    await stage.clock.advance(20_000);
  }
  const last = () => stage.dm.messages.at(-1);
  return { ...stage, run, press, last, buttons: () => last().buttons.map((it) => it.label) };
}
const linesOf = ({ text }) => text.split(/\n+/);

describe("an approval", () => {
  it("asks for a command under one heading, and settles into one line", async () => {
    const scope = { command: "node test.js", folder: "/shop" };
    const call = { ...command("node test.js"), risk: "high", scope };
    const { dm, last, press } = await prompted(confirming(call));
    expect(linesOf(last())).toEqual([
      "🔐 Run a command? 🟠 high",
      "node test.js",
      "♾️ Always allow covers: exactly this command, in this folder",
    ]);
    await press("Approve");
    await press("Yes, run it");
    expect([texts(dm), labels(dm)]).toEqual([
      ["✅ node test.js · approved by Ann", "Told true"],
      [],
    ]);
  });

  it("shows a folder and every argument that is not set aside, and the rest under Details", async () => {
    const call = command("make", { env: { PATH: "." } });
    const { dm, last, press } = await prompted(
      confirming({ ...call, action: { ...call.action, folder: "src\nx" } }),
    );
    expect(last().text).toMatch(/make\n📁 in src⟨U\+000A⟩x\nenv:\n.*"PATH": "\."/s);
    expect(shown(dm)).not.toContain("t1");
    await press("Deny");
    await press("Details");
    expect(last().text).toMatch(/make.*src.*turn_id: t1.*PATH/s);
  });

  it("shows an edit as a path and one diff, which Details has afterwards", async () => {
    const { dm, last, press } = await prompted(confirming(EDIT));
    expect(linesOf(last()).slice(0, -1)).toEqual([
      "🔐 Edit a file? 🟡 medium",
      "📄 cart.js",
      "-a",
      "+b",
    ]);
    await press("Approve");
    expect(texts(dm)).toEqual(["✅ Edit cart.js · approved by Ann", "Told true"]);
    await press("Details");
    expect(last().text).toContain("-a\n+b");
  });

  it("masks a secret in its action", async () => {
    const secrets = { key: "s3cr3t-value-123" };
    const { dm } = await prompted(confirming(command("curl s3cr3t-value-123")), { secrets });
    expect(shown(dm)).toMatch(/curl (?!s3cr3t)/);
  });

  it("folds an action of several messages into the pressed one, and opens all of it", async () => {
    const line = `${"echo a; ".repeat(1200)}rm -rf ~`;
    const { dm, last, press } = await prompted(confirming(command(line)));
    const { id } = last();
    expect(dm.messages.length).toBeGreaterThan(2);
    await press("Deny");
    expect(dm.messages).toMatchObject([
      { id, text: expect.stringMatching(/^🚫 echo a;.*… · denied by Ann$/) },
      { text: "Told false" },
    ]);
    await press("Details");
    expect(texts(dm).slice(2).join("").replace(/\s/g, "")).toContain(line.replaceAll(" ", ""));
  });

  it("keeps wording that was replaced under the general keys, and the action with it", async () => {
    const strings = {
      approvalNeeded: "May {toolName}?",
      risk: "({risk})",
      approvedBy: "OK {user}",
    };
    const { dm, last, press } = await prompted(confirming(command("ls")), { strings });
    expect(linesOf(last())[0]).toBe("May bash? (🟢 low)");
    await press("Approve");
    expect(texts(dm)[0]).toBe("OK Ann\nls");
  });

  it("leaves Deny and Details in their places at the second step", async () => {
    const call = { ...command("ls"), risk: "high", scope: { command: "ls", folder: "/" } };
    const { press, buttons } = await prompted(confirming(call));
    await press("Approve");
    expect(buttons()).toEqual(["Cancel", "Yes, run it", "Deny", "Details"]);
    await press("Cancel");
    await press("Always allow");
    expect(buttons()).toEqual(["Yes, always", "Cancel", "Deny", "Details"]);
  });

  it.for(MODES)("stays the last message in %s while the run goes on", async (streamMode) => {
    const { dm, last, press, clock, run } = await prompted(
      async function* (_, { confirm }) {
        yield { type: "text_delta", text: "Before." };
        const told = [confirm(command("one")), confirm(command("two"))];
        await new Promise((resolve) => setImmediate(resolve));
        yield { type: "text_delta", text: "Meanwhile." };
        await Promise.all(told);
      },
      { streamMode },
    );
    const { id } = last();
    await clock.advance(90_000);
    await clock.advance(90_000);
    expect(last()).toMatchObject({ id, text: expect.stringContaining("two") });
    expect(labels(dm).includes("Stop")).toBe(streamMode !== "off");
    await press("Approve");
    expect(last().id).toBe(id);
    expect(labels(dm).includes("Stop")).toBe(streamMode !== "off");
    await press("Approve");
    await run.done();
    expect(shown(dm)).toContain("Meanwhile.");
  });
});

describe("a question", () => {
  it("is Markdown", async () => {
    const { last } = await prompted(asking("Some **tea**?"));
    expect(linesOf(last())[0]).toBe("❓ Some tea?");
  });

  it.for([
    ["long", ["a", "b"].map((end) => `${"src/".repeat(60)}${end}.ts`)],
    ["alike", ["Yes", "Yes\u200B "]],
    ["blank", [" ", "No"]],
  ])("lists options that are %s, and numbers their buttons", async ([, options]) => {
    const { last, buttons, press, run } = await prompted(asking({ text: "Which?", options }));
    expect(buttons()).toEqual(["1", "2"]);
    expect(last().text).toContain(`2. ${options[1].trim()}`);
    await press("2");
    expect((await run.done()).text.trim()).toBe(`Heard ${options[1].trim()}`);
  });

  it.for([
    [["a".repeat(50), "b"], "Heard b"],
    [["a", "b"], "Heard 2"],
  ])("takes a typed number as an option only if it is listed (%$)", async ([options, heard]) => {
    const { run } = await prompted(asking({ text: "Which?", options }));
    run.answer("2", ANN);
    expect((await run.done()).text).toBe(heard);
  });

  it("is two lines once it is answered, with the rest under Details", async () => {
    const text = `Is **this** right?\n\n${"- a step\n".repeat(20)}- the last`;
    const { dm, last, press } = await prompted(asking({ text, options: ["Yes"] }));
    await press("Yes");
    expect(linesOf(dm.messages[0])).toEqual([expect.stringMatching(/^❓ Is this.*…$/), "✅ Yes"]);
    await press("Details");
    expect(last().text).toContain("the last");
  });
});
