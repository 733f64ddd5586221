import { defer, map, type MonoTypeOperatorFunction } from "rxjs";
import type { AgentEvent, Stage } from "../events.ts";
import { stageOfCall } from "../stages.ts";

/** Options of `mapStages`. */
export interface MapStagesOptions {
  /** The stages of your own tools, by name, as in the setting `progress.toolStages`. */
  readonly toolStages?: Readonly<Record<string, Stage>>;
}

/**
 * Fills in the `stage` of each `tool_execution_start`, by the rule that the chats use: `toolStages`,
 * else the call's own stage, else the words of the tool's name. A call that fits none gets no stage.
 */
export function mapStages({
  toolStages = {},
}: MapStagesOptions = {}): MonoTypeOperatorFunction<AgentEvent> {
  return (source) =>
    defer(() => {
      // A call may be started again without the stage that it named at first.
      const named = new Map<string, Stage>();
      return source.pipe(
        map((event) => {
          if (event.type === "tool_execution_end") named.delete(event.callId);
          if (event.type !== "tool_execution_start") return event;
          const { callId, toolName } = event;
          if (event.stage) named.set(callId, event.stage);
          const stage = stageOfCall({ toolName, stage: named.get(callId) }, toolStages);
          return stage === event.stage ? event : { ...event, stage };
        }),
      );
    });
}
