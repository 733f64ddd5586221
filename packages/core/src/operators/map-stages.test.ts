import { it } from "vitest";
import { marbles } from "../testing/marbles.ts";
import { mapStages } from "./map-stages.ts";

const start = (toolName, stage) => ({
  type: "tool_execution_start",
  callId: "1",
  toolName,
  ...(stage && { stage }),
});
const text = { type: "text_delta", text: "search" };

it.each([
  ["fills in a stage from the name", [start("mcp__fs__read_file")], ["reading"]],
  ["leaves an unknown tool without one", [start("check_credit")], [undefined]],
  ["takes no stage from Object's members", [start("constructor")], [undefined]],
  ["keeps the call's own", [start("grep", "analyzing")], ["analyzing"]],
  ["keeps it at a second start", [start("grep", "idle"), start("grep")], ["idle", "idle"]],
  ["puts toolStages first", [start("deploy", "reading")], ["executing"]],
])("%s", (_, events, stages) => {
  const mapped = events.map(({ toolName }, at) => start(toolName, stages[at]));
  const marble = `${events.map((_event, at) => at).join("-")}-t|`;
  marbles(({ cold, expectObservable }) => {
    const source = cold(marble, { ...Object.fromEntries(events.entries()), t: text });
    expectObservable(source.pipe(mapStages({ toolStages: { deploy: "executing" } }))).toBe(marble, {
      ...Object.fromEntries(mapped.entries()),
      t: text,
    });
  });
});
