import { from, map, range } from "rxjs";
import { describe, expect, it } from "vitest";
import { shown, world } from "../testing/world.ts";

const TOO_MUCH = "❌ The agent's output passed a size limit.";
const text = (length, more) => ({ type: "text_delta", text: "word ".repeat(length / 5), ...more });
const file = (name, bytes) => ({
  type: "file",
  name,
  mediaType: "application/octet-stream",
  data: Buffer.alloc(bytes).toString("base64"),
});

/** How a run of these events ends. Its chat is not waited for. */
function endOf(events) {
  const { dm, ask } = world({ streamMode: "off" });
  return ask(dm, from(events)).ended;
}

const passed = (limit) => ({
  outcome: "failed",
  error: { kind: "limit", message: `The run passed the limit of ${limit}` },
});

describe("the size of an answer", () => {
  it("may be 250,000 characters", async () => {
    expect((await endOf([text(200_000), text(50_000)])).outcome).toBe("completed");
  });

  it("ends the run beyond that, and the chat keeps what came before", async () => {
    const { dm, run } = world();
    const result = await run(dm, ["Before", text(249_995), "After"]);
    expect(result).toMatchObject({ ...passed("250000 characters of answer"), text: "Before" });
    expect(shown(dm)).toContain(`Before\n\n${TOO_MUCH}`);
  });

  it("counts a rewritten passage once, beside the other passages", async () => {
    const rewrite = (segment) => text(150_000, { type: "text_replace", segment });
    expect((await endOf([rewrite("a"), rewrite("a")])).outcome).toBe("completed");
    expect((await endOf([text(150_000), rewrite(undefined)])).outcome).toBe("completed");
    expect((await endOf([rewrite("a"), rewrite("b")])).outcome).toBe("failed");
  });

  it("does not count what a sub-agent writes", async () => {
    const helper = { type: "subagent_start", agentId: "s", name: "helper" };
    const events = [helper, text(200_000, { agentId: "s" }), text(200_000)];
    expect((await endOf(events)).outcome).toBe("completed");
  });
});

it("files may hold 50 MB together", async () => {
  const end = await endOf([file("a", 30e6), file("b", 20e6), file("c", 1)]);
  expect(end).toMatchObject(passed("50000000 bytes of files"));
  expect(end.state.entries.map(({ name }) => name)).toEqual(["a", "b"]);
});

it("a run that emits for ever is ended at 500,000 events", async () => {
  const usage = { type: "usage", inputTokens: 1 };
  const end = await endOf(range(0, Infinity).pipe(map(() => usage)));
  expect(end).toMatchObject(passed("500000 events"));
  expect(end.state.usage.inputTokens).toBe(500_000);
});

describe("with 10,000 entries", () => {
  const files = Array.from({ length: 10_000 }, (_, index) => file(`${index}`, 3));

  it("a run can still end well", async () => {
    expect((await endOf(files)).outcome).toBe("completed");
  });

  it("a run fails if it asks for one more", async () => {
    const { dm, ask } = world({ streamMode: "off" });
    const run = ask(dm, async function* (_, context) {
      yield* files;
      await context.ask("More?");
    });
    expect(await run.ended).toMatchObject(passed("10000 passages, tool calls and sub-agents"));
  });
});
