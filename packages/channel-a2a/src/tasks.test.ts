import { describe, expect, it } from "vitest";
import { MAX_FINISHED_TASKS, MAX_OPEN_TASKS } from "./limits.ts";
import { Tasks } from "./tasks.ts";

function tasksWith(receive) {
  return Object.assign(new Tasks(), { intake: { receive } });
}

describe("the stored tasks", () => {
  it("lose the oldest finished one, and never an open one", async () => {
    const tasks = tasksWith(
      async ({ text, tracker }) => text === "done" && tracker.onNoRun("handled"),
    );
    const [open, oldest] = [tasks.create("open"), tasks.create("done")];
    for (let n = 0; n < MAX_FINISHED_TASKS; n++) await Promise.resolve(tasks.create("done"));
    expect(tasks.all()).toHaveLength(MAX_FINISHED_TASKS + 1);
    expect(tasks.get(open.id)).toBe(open);
    expect(() => tasks.get(oldest.id)).toThrow(/forgotten/);
  });

  it("take no more once too many are open", () => {
    const tasks = tasksWith(async () => {});
    for (let n = 0; n < MAX_OPEN_TASKS; n++) tasks.create("open");
    expect(() => tasks.create("one more")).toThrow("200 tasks are open");
  });
});
