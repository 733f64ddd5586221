import { describe, it } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const END = "The chat at the end:";
const jsonl = (...events) => events.map((event) => JSON.stringify(event)).join("\r\n");

describe.concurrent("demo", () => {
  it.for([
    { args: ["demo", "--mode", "off"], live: false, keepsSteps: false },
    { args: ["demo", "--mode", "progress"], live: true, keepsSteps: false },
    { args: ["demo"], live: true, keepsSteps: false },
    { args: ["demo", "--mode", "block"], live: true, keepsSteps: true },
  ])("plays the demo agent for $args", async ({ args, live, keepsSteps }, test) => {
    const { expect } = test;
    const { status, stdout } = await underway(test, await folder(test), args).exited;
    const [changes, end] = stdout.split(END);
    expect(status).toBe(0);
    expect(changes.includes("[ Stop ]")).toBe(live);
    expect(/Reading|Searching/.test(end)).toBe(keepsSteps);
    expect(changes).toContain("The demo presses [ Approve ] for you.");
    expect(end).toContain("I saved a note");
    expect(end).toContain("scripted");
    expect(end).not.toContain("[ Stop ]");
  });

  it("plays a recording in its own time, and keeps control characters off the screen", async (test) => {
    const { expect } = test;
    const dir = await folder(test, {
      "run.jsonl": jsonl(
        { type: "tool_execution_start", callId: "1", toolName: "grep" },
        { type: "from_the_future" },
        { type: "tool_execution_end", callId: "1", at: 1500 },
        { type: "text_delta", text: "Clear \u001b[2J\u009b2J done" },
      ),
    });
    const npm = { INIT_CWD: dir, npm_package_name: "underway" };
    const args = ["demo", "run.jsonl", "--mode", "progress"];
    const { stdout } = await underway(test, await folder(test), args, npm).exited;
    expect(stdout).toMatch(/Bot sent.*Searching.*Bot deleted.*Clear .* done/s);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  });

  it("names the bad line of a recording", async (test) => {
    const { expect } = test;
    const dir = await folder(test, {
      "run.jsonl": jsonl({ type: "run_start" }, { type: "text_delta" }),
    });
    const { status, stderr } = await underway(test, dir, ["demo", "run.jsonl"]).exited;
    expect(status).toBe(2);
    expect(stderr).toMatch(/run\.jsonl:2: .*text/);
  });
});
