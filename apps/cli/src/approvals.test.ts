import { describe, expect, it } from "vitest";
import { ANN, BOB, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

/** An agent that asks for all of the calls at once, and notes those that it may run. */
function asking(...calls) {
  const ran = [];
  async function* agent(_, { confirm }) {
    await Promise.all(
      calls.map(async (call, at) => {
        const callId = `${"long-id-".repeat(15)}${at}`;
        if (await confirm({ callId, toolName: "write_file", risk: "medium", ...call }))
          ran.push(at);
      }),
    );
    yield { type: "text_delta", text: "Finished." };
  }
  return { agent, ran };
}

/** All that the chat shows as a code block, joined up again. */
const code = (chat) =>
  chat
    .botMessages()
    .flatMap(({ text, spans }) =>
      spans
        .filter((it) => it.style === "pre")
        .map((it) => text.slice(it.offset, it.offset + it.length)),
    )
    .join("");

describe.each(PLATFORMS)("an approval on %s", (platform) => {
  async function prompted(test, calls, settings) {
    const { agent, ran } = asking(...calls);
    const world = await hosted(test, platform, agent, settings);
    return { ...world, ran, chat: await world.ask() };
  }

  it("is settled once when Approve and Deny are pressed together, and keeps the record", async (test) => {
    const { chat, ran, settle, sim } = await prompted(test, [
      { args: { path: "a.txt" }, reason: "It writes" },
    ]);
    expect(labels(chat)).toEqual(
      expect.arrayContaining(["Approve", "Always allow", "Deny", "Details"]),
    );
    expect(read(chat)).toMatch(/Waiting for approval[^]*medium[^]*a\.txt[^]*It writes/);
    for (const label of ["Approve", "Approve", "Deny"]) chat.press(label, { from: ANN });
    await settle();
    expect([ran, labels(chat), sim.refused()]).toEqual([[0], [], []]);
    expect(read(chat)).toMatch(/a\.txt\) · approved by \w+\s+Finished/);
  });

  it.for([
    ["denied", ({ press, chat }) => press(chat, "Deny"), "denied by"],
    ["expired", ({ settle }) => settle(600_000), "not answered in time"],
    ["stopped", ({ press, chat }) => press(chat, "Stop"), "· withdrawn"],
  ])("never runs when %s", async ([, happen, says], test) => {
    const world = await prompted(test, [{}]);
    await happen(world);
    expect([world.ran, labels(world.chat)]).toEqual([[], []]);
    expect(read(world.chat)).toContain(says);
  });

  it("is not a bystander's to give", async (test) => {
    const { chat, ran, press } = await prompted(test, [{}]);
    expect(await press(chat, "Approve", { from: BOB })).toMatchObject({
      note: "That is not yours to decide.",
    });
    expect(ran).toEqual([]);
    await press(chat, "Approve");
    expect(ran).toEqual([0]);
  });

  it("is not for somebody whom a wildcard let in, even on their own call", async (test) => {
    const alone = await prompted(test, [{}], { allowFrom: ["*"] });
    expect([alone.ran, labels(alone.chat)]).toEqual([[], []]);

    const { chat, ran, press } = await prompted(test, [{}], {
      allowFrom: ["*"],
      approvers: [BOB.id],
    });
    await press(chat, "Approve");
    expect(ran).toEqual([]);
    await press(chat, "Approve", { from: BOB });
    expect(ran).toEqual([0]);
  });

  it("settles only the one that was pressed", async (test) => {
    const { chat, ran, press } = await prompted(test, [{ args: "first" }, { args: "second" }]);
    await press(chat, "Approve", {
      messageId: chat.botMessages().find((it) => it.text.includes("second")).id,
    });
    expect([ran, labels(chat).filter((it) => it === "Approve")]).toEqual([[1], ["Approve"]]);
  });

  it("takes both presses at high risk, and can be called off between them", async (test) => {
    const { chat, ran, press } = await prompted(test, [{ risk: "high" }]);
    expect(labels(chat)).not.toContain("Always allow");
    await press(chat, "Approve");
    await press(chat, "Cancel");
    await press(chat, "Approve");
    expect(ran).toEqual([]);
    await press(chat, "Yes, run it");
    expect(ran).toEqual([0]);
  });

  it.for([
    [`${"echo_a;".repeat(430)} rm -rf ~`],
    ["echo <think>; rm -rf ~; echo </think>"],
    [
      "**a** _b_ [c](https://d.example) ||e|| &amp; <@1001> <!channel> @everyone `f` password=hunter22 \\n",
    ],
    [
      "ls \u202Egpj.sh\u200B\u001B[2K\r\u00A0",
      "ls ⟨U+202E⟩gpj.sh⟨U+200B⟩⟨U+001B⟩[2K⟨U+000D⟩⟨U+00A0⟩",
    ],
  ])(
    "shows the whole action literally above its buttons (%$)",
    async ([command, shown = command], test) => {
      const { chat } = await prompted(test, [{ toolName: "bash", args: { command } }]);
      expect(code(chat)).toBe(shown);
      const messages = chat.botMessages();
      expect(
        messages.findIndex((it) => it.buttons.some(({ label }) => label === "Approve")),
      ).toBeGreaterThanOrEqual(
        messages.findLastIndex((it) => it.spans.some(({ style }) => style === "pre")),
      );
      expect(messages.flatMap((it) => it.pings)).toEqual([]);
    },
  );

  it("attaches an action that would fill many messages", async (test) => {
    const content = `${"line\n".repeat(5000)}the end`;
    const { chat } = await prompted(test, [{ args: { content } }]);
    const [attached, prompt] = chat.botMessages().slice(-2);
    expect(Buffer.from(attached.files[0].data).toString()).toContain(content);
    expect(prompt.buttons[0].label).toBe("Approve");
  });

  it("is refused when part of its action cannot be shown", async (test) => {
    const { agent, ran } = asking({ args: `secret plan ${"x".repeat(6000)}` });
    const { sim, ask } = await hosted(test, platform, agent);
    sim.inject(
      { when: (call) => JSON.stringify(call.params).includes("secret plan"), times: Infinity },
      { type: "forbidden" },
    );
    const chat = await ask();
    expect(chat.history().flatMap((it) => it.buttons.map(({ label }) => label))).not.toContain(
      "Approve",
    );
    expect([ran, read(chat).includes("Finished.")]).toEqual([[], true]);
  });

  it("shows the checks under Details, until that is dismissed", async (test) => {
    const { chat, press } = await prompted(test, [
      { checks: [{ name: "inside the workspace", passed: true }] },
    ]);
    await press(chat, "Details", { messageId: chat.botMessages().at(-1).id });
    expect(read(chat)).toContain("✓ inside the workspace");
    await press(chat, "Dismiss");
    expect(read(chat)).not.toContain("inside the workspace");
  });
});

describe.each(PLATFORMS)("on %s", (platform) => {
  it("a question is answered by the asker's press", async (test) => {
    const { ask, press } = await hosted(test, platform, async function* (_, context) {
      yield {
        type: "text_delta",
        text: `You chose ${await context.ask({ text: "Which?", options: ["Red", "Blue"] })}.`,
      };
    });
    const chat = await ask();
    await press(chat, "Red", { from: BOB });
    await press(chat, "Blue");
    expect([read(chat).includes("You chose Blue."), labels(chat)]).toEqual([true, []]);
  });

  it("failed and blocked calls stay until dismissed, and their secrets never show", async (test) => {
    const args = {
      headers: { Authorization: "Bearer abc123def456ghi789" },
      url: "https://me:tr0ub4dor@db.example",
    };
    const { sim, ask, press, logs } = await hosted(
      test,
      platform,
      async function* () {
        yield { type: "tool_execution_start", callId: "1", toolName: "fetch", args };
        yield {
          type: "tool_execution_end",
          callId: "1",
          error: `Refused ${sim.token} with API_KEY=s3cr3tvalue`,
        };
        yield {
          type: "tool_execution_start",
          callId: "2",
          toolName: "write_file",
          policy: { action: "block", risk: "high", reason: "Outside" },
        };
        yield { type: "text_delta", text: "Finished." };
      },
      { progress: { level: "verbose" } },
    );
    const chat = await ask();
    expect(read(chat)).toMatch(/❌ fetch: Refused[^]*🚫 write_file: Outside/);
    await press(chat, "Details");
    expect(read(chat)).toContain("db.example");
    expect(JSON.stringify([chat.history(), logs])).not.toMatch(
      new RegExp(`abc123|tr0ub4dor|s3cr3t|${sim.token}`),
    );
    await press(chat, "Dismiss");
    await press(chat, "Dismiss");
    expect(read(chat).trim()).toBe("Finished.");
  });
});

it("a press that Discord delivers twice counts once", async (test) => {
  const { ask, press, settle } = await hosted(
    test,
    "discord",
    asking({ checks: ["checked"] }).agent,
  );
  const chat = await ask();
  await press(chat, "Details", { messageId: chat.botMessages().at(-1).id });
  chat.redeliver();
  await settle();
  expect(read(chat).match(/checked/g)).toHaveLength(1);
});
