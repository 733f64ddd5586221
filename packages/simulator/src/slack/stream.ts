import { z } from "zod";
import { codePoints } from "../code-points.ts";
import { parseBlocks, taskFields, wording } from "./blocks.ts";
import type { Block, RichText, Task } from "./blocks.ts";
import { Refusal } from "./errors.ts";
import { MAX_MARKDOWN, MAX_STREAM_BYTES, MAX_TASK_FIELD } from "./limits.ts";
import { parse, upTo } from "./params.ts";
import type { Params } from "./params.ts";
import type { Room } from "./room.ts";

const field = upTo(MAX_TASK_FIELD);

const chunk = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("markdown_text"), text: z.string() }),
  z.strictObject({ type: z.literal("plan_update"), title: field.min(1) }),
  z.strictObject({ type: z.literal("blocks"), blocks: z.array(z.unknown()) }),
  z.strictObject({
    ...taskFields,
    type: z.literal("task_update"),
    id: field.min(1),
    title: field.min(1),
    details: field.optional(),
    output: field.optional(),
    hide_title: z.boolean().optional(),
  }),
]);

type Chunk = z.infer<typeof chunk>;

/** A message that grows by appends. */
export interface Stream {
  readonly room: Room;
  readonly threadTs: string;
  state: "live" | "ended" | "stopped_by_user";
  /** The argument that its first content came in, and that all the rest must use. */
  mode?: "chunks" | "markdown_text";
}

/** The blocks that a call's content leads to. If it is refused, nothing has changed. */
export function grow(stream: Stream, before: readonly Block[], params: Params): Block[] {
  const [mode, other] = (["chunks", "markdown_text"] as const).filter((name) => name in params);
  if (other) throw new Refusal("cannot_provide_both_markdown_text_and_chunks");
  if (!mode) return [...before];
  if (mode !== (stream.mode ?? mode)) throw new Refusal("streaming_mode_mismatch");
  const given = params["chunks"] ?? [{ type: "markdown_text", text: params["markdown_text"] }];
  const chunks = parse(z.array(chunk), given, "invalid_chunks");
  const text = wording(chunks.filter(({ type }) => type === "markdown_text"));
  const after = chunks.reduce(withChunk, [...before]);
  if (codePoints(text) > MAX_MARKDOWN || Buffer.byteLength(wording(after)) > MAX_STREAM_BYTES) {
    throw new Refusal("msg_too_long");
  }
  stream.mode = mode;
  return after;
}

/** When a stream ends, the tasks that it left running are drawn as errors. */
export function abandonTasks(blocks: readonly Block[]): Block[] {
  return blocks.map((block) =>
    block.type === "task_card" && block.status === "in_progress"
      ? { ...block, status: "error" }
      : block,
  );
}

function withChunk(blocks: Block[], next: Chunk): Block[] {
  switch (next.type) {
    case "markdown_text": {
      const last = blocks.at(-1);
      return last?.type === "markdown"
        ? blocks.with(-1, { ...last, text: last.text + next.text })
        : [...blocks, { type: "markdown", text: next.text }];
    }
    case "blocks":
      return [...blocks, ...parseBlocks(next.blocks)];
    case "plan_update":
      return [{ type: "plan", title: next.title }, ...blocks.filter(({ type }) => type !== "plan")];
    case "task_update": {
      const old = blocks.find(
        (each): each is Task => "task_id" in each && each.task_id === next.id,
      );
      const task: Task = {
        type: "task_card",
        task_id: next.id,
        title: next.title,
        status: next.status,
        details: extended(old?.details, next.details),
        output: extended(old?.output, next.output),
        sources: next.sources ?? old?.sources,
      };
      return old ? blocks.with(blocks.indexOf(old), task) : [...blocks, task];
    }
  }
}

function extended(before: RichText | undefined, more = ""): RichText | undefined {
  const text = wording(before) + more;
  if (!text) return undefined;
  const elements = [{ type: "text" as const, text }];
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
}
