import type { Formatted } from "./entities.ts";
import { badRequest } from "./errors.ts";
import { DRAFT_LIFE_MS, TYPING_LIFE_MS } from "./limits.ts";
import { toChatMessage } from "./post.ts";
import { readRich } from "./rich.ts";
import { GENERAL_TOPIC_ID } from "./room.ts";
import { readDraftText } from "./text.ts";
import type { Invocation } from "./world.ts";

const ACTION =
  /^(typing|choose_sticker|find_location|upload_(photo|document)|(record|upload)_(video|voice|video_note))$/;

export function sendChatAction({ world, bot, params }: Invocation): true {
  const room = world.enter(bot, params);
  const action = params.string("action") ?? "";
  if (!ACTION.test(action)) throw badRequest("wrong parameter action in request");
  if (room.isChannelDirect)
    throw badRequest("chat actions can't be sent to channel direct messages chats");
  const threadId = params.integer("message_thread_id") || undefined;
  const forum = room.hasTopics && room.type === "supergroup";
  const topicId = forum && threadId === GENERAL_TOPIC_ID ? undefined : threadId;
  room.checkPosting(bot, topicId);
  // A forum accepts an action that names no topic, and shows it nowhere.
  if (forum && threadId === undefined) return true;
  room.screen(topicId).showTyping(String(bot.user.id), action === "typing" ? TYPING_LIFE_MS : 0);
  return true;
}

export function sendMessageDraft(call: Invocation): true {
  return showDraft(call, () => readDraftText(call.params, "sendMessageDraft"));
}

export function sendRichMessageDraft(call: Invocation): true {
  return showDraft(call, () => readRich(call.params));
}

function showDraft({ world, bot, params }: Invocation, read: () => Formatted): true {
  const room = world.enter(bot, params);
  if (room.type !== "private") throw badRequest("TEXTDRAFT_PEER_INVALID");
  const id = params.integer("draft_id");
  if (!id) throw badRequest("RANDOM_ID_INVALID");
  const topicId = params.integer("message_thread_id") || undefined;
  room.checkPosting(bot, topicId);
  const formatted = read();
  const draft = { id, topicId, from: bot.user, silent: true, sentAt: world.now(), edits: 0 };
  const screen = room.screen(topicId);
  screen.showDraft(
    toChatMessage({ ...draft, ...formatted }),
    params.flag("can_stop"),
    DRAFT_LIFE_MS,
  );
  if (params.flag("keep_on_stop")) room.keepsDraft.add(screen);
  else room.keepsDraft.delete(screen);
  return true;
}
