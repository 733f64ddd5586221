import { z } from "zod";
import { Refusal } from "./errors.ts";
import * as limits from "./limits.ts";
import { parse, upTo } from "./params.ts";
import type { Params } from "./params.ts";
import type { Room, SlackSession } from "./room.ts";
import type { Workspace } from "./workspace.ts";

const NO_STOP_WARNING = "missing_agent_session_stopped_event_subscription";

export const sessionStatus = z.enum(["processing", "active", "suspended", "closed"]);

const titled = z.object({ title: upTo(limits.MAX_TITLE).min(1) });
const threadArguments = z.object({ channel_id: z.string(), thread_ts: z.string().optional() });
const assistantArguments = z.object({
  status: z.string(),
  loading_messages: z.array(z.string()).max(limits.MAX_LOADING_MESSAGES).optional(),
});

const promptArguments = z.object({
  channel_id: z.string(),
  prompts: z
    .array(z.object({ title: z.string().min(1), message: z.string().min(1) }))
    .max(limits.MAX_PROMPTS),
});

export function showStatus(room: Room, threadTs: string, status: SlackSession["status"]): void {
  const lifeMs = status === "processing" ? limits.PROCESSING_LIFE_MS : Infinity;
  room.setStatus(threadTs, { status }, lifeMs);
}

export function setStatus(workspace: Workspace, params: Params): object {
  requireAgent(workspace);
  const [room, ts] = threadOf(workspace, params);
  const status = parse(sessionStatus, params["status"], "invalid_status");
  const { title } = parse(titled.partial(), params);
  if (title && !room.session(ts)) room.setTitle(ts, title);
  showStatus(room, ts, status);
  return {
    status,
    agent_status: status,
    title: room.session(ts)?.title,
    ...(!workspace.subscribes("agent_session_stopped") && {
      warning: NO_STOP_WARNING,
      response_metadata: { warnings: [NO_STOP_WARNING] },
    }),
  };
}

export function rename(workspace: Workspace, params: Params): object {
  requireAgent(workspace);
  const [room, ts] = threadOf(workspace, params);
  if (!room.session(ts)) throw new Refusal("session_not_found");
  return setAssistantTitle(workspace, params);
}

export function setAssistantStatus(workspace: Workspace, params: Params): object {
  const [room, ts] = threadOf(workspace, params);
  const { status: text } = parse(assistantArguments, params);
  if (text) room.setStatus(ts, { status: "processing", text }, limits.ASSISTANT_STATUS_LIFE_MS);
  else showStatus(room, ts, "active");
  return {};
}

export function setAssistantTitle(workspace: Workspace, params: Params): object {
  const [room, ts] = threadOf(workspace, params);
  const { title } = parse(titled, params);
  room.setTitle(ts, title);
  return { title };
}

export function setSuggestedPrompts(workspace: Workspace, params: Params): object {
  const { channel_id, prompts } = parse(promptArguments, params);
  workspace.enter(channel_id).prompts = prompts;
  return {};
}

function requireAgent(workspace: Workspace): void {
  if (!workspace.agent) throw new Refusal("feature_disabled");
  workspace.requireScope("assistant:write");
}

function threadOf(workspace: Workspace, params: Params): [Room, string] {
  const { channel_id, thread_ts } = parse(threadArguments, params);
  const room = workspace.enter(channel_id);
  if (!thread_ts) throw new Refusal("thread_ts_required");
  room.checkThread(thread_ts);
  return [room, thread_ts];
}
