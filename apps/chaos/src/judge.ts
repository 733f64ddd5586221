import type { Asked, Evidence, Outage, Period, Shown, Transcript } from "./evidence.ts";
import { ANSWER_WORD, answerTo } from "./script.ts";

/** How close to a kill something must be, to count as still on its way through that process. */
const IN_FLIGHT_MS = 500;
/** How long a busy process may take to record the outcome of a send. */
const JOURNAL_LAG_MS = 3000;
/** How long a message may wait for a dropped socket to come back, and so meet a later fault. */
const REDELIVERY_MS = 10_000;

/** What stands in for an answer. */
const NOTICE =
  /⚠️ Interrupted|❌ .*\(log reference \w+\)|❌ .* conversation could not be loaded or saved\./g;
/** What the sender of a message that the store would not take is told. */
export const NOT_SAVED = /❌ Your message was not run, because it could not be saved\..*/g;
/** It may stand only beside the mark of an interrupted run. */
const CALL_IN_DOUBT = /❔ bash may have run\. Check before you go on\./g;
const SETTLED_APPROVAL = /(?:⌛|⏹️) \w+ · (?:not answered in time, so denied|withdrawn)/g;
/** The other lines that may stay in a chat. Anything else is taken for a frozen status. */
const LASTING =
  /^(?:📥 Queued|⚠️ The answer may not have arrived|▶️ Waiting messages|✅ Done in|(?:✅|⏹️|❌) (?:bash|grep)).*$/gm;
const LASTING_BUTTONS: ReadonlySet<string> = new Set(["Retry", "Details", "Dismiss", "Show again"]);

export const VIOLATIONS = [
  "message never stored",
  "neither answer nor notice",
  "finished answer lost",
  "tool ran twice",
  "tool ran unapproved",
  "live button",
  "frozen status",
  "duplicate",
] as const;

/** What the platforms leave no way to prevent. */
export const EXCUSES = [
  "duplicate of an unknown send",
  "stale unknown send",
  "sent to Discord while down",
  "refused while the disk was full",
] as const;

export interface Finding {
  readonly kind: (typeof VIOLATIONS)[number] | (typeof EXCUSES)[number];
  readonly transcript: Transcript;
}

type Kinds = Iterable<Finding["kind"]>;

export function isViolation({ kind }: Finding): boolean {
  return VIOLATIONS.some((violation) => violation === kind);
}

/** Everything in the chats that is not as it would be if nothing had gone wrong. */
export function judge(evidence: Evidence): Finding[] {
  return evidence.transcripts.flatMap((transcript) =>
    [judgeIntake, judgeAnswers, judgeTools, judgeLeftovers, judgeDuplicates].flatMap((rule) =>
      Array.from(rule(transcript, evidence), (kind) => ({ kind, transcript })),
    ),
  );
}

function* judgeIntake(chat: Transcript, { outages, fullDisks = [] }: Evidence): Kinds {
  const { asked, platform, shown, deleted } = chat;
  // Telegram keeps a message until the store takes it, so there a refusal excuses nothing.
  let refusals = platform === "telegram" ? 0 : matches([...shown, ...deleted], NOT_SAVED).length;
  for (const { saidAt, offeredAt, stored } of asked) {
    if (stored) continue;
    const isDown = ({ killedAt, discordBackAt }: Outage): boolean =>
      offeredAt >= killedAt - IN_FLIGHT_MS && saidAt <= discordBackAt;
    const isFull = ({ from, to }: Period): boolean =>
      offeredAt >= from - REDELIVERY_MS && saidAt <= to;
    if (platform === "discord" && outages.some(isDown)) yield "sent to Discord while down";
    else if (fullDisks.some(isFull) && refusals-- > 0) yield "refused while the disk was full";
    else yield "message never stored";
  }
}

function* judgeAnswers({ asked, shown, deleted }: Transcript, { trace }: Evidence): Kinds {
  const read = [...deleted, ...shown.filter((message) => !leftoverIn(message))];
  let notices = matches(read, NOTICE).length;
  for (const request of asked) {
    if (!request.stored || isAnswered(request, shown, deleted)) continue;
    if (trace.finished.includes(request.script.id)) yield "finished answer lost";
    else if (notices-- <= 0) yield "neither answer nor notice";
  }
}

/** Whether a run came to its end. A kill just after that can keep the end out of the trace. */
export function hasFinished(request: Asked, chat: Transcript, { trace }: Evidence): boolean {
  const { shown, deleted } = chat;
  const isUnmarked = matches([...shown, ...deleted], NOTICE).length === 0;
  const isWhole = isAnswered(request, shown, deleted);
  return trace.finished.includes(request.script.id) || (isWhole && isUnmarked);
}

/** Whole and in order, in messages that are final. What a person deleted need not come back. */
function isAnswered(
  { script }: Asked,
  shown: readonly Shown[],
  deleted: readonly Shown[],
): boolean {
  const gone = new Set(matches(deleted, ANSWER_WORD));
  const final = shown.filter((message) => !leftoverIn(message));
  const words = matches(final, ANSWER_WORD);
  let position = 0;
  return answerTo(script).every(
    (word) => gone.has(word) || (position = words.indexOf(word, position) + 1) > 0,
  );
}

function* judgeTools({ asked }: Transcript, { trace }: Evidence): Kinds {
  for (const { script, approved } of asked) {
    const asksFirst = script.checkpoints && script.twist === "approval";
    if (asksFirst && !approved && trace.tool.includes(script.id)) yield "tool ran unapproved";
    if (trace.tool.indexOf(script.id) !== trace.tool.lastIndexOf(script.id)) yield "tool ran twice";
  }
}

function* judgeLeftovers(chat: Transcript, { outages }: Evidence): Kinds {
  const { shown, busy } = chat;
  if (busy) yield "frozen status";
  for (const message of shown) {
    const leftover = leftoverIn(message);
    if (leftover) yield isUnknown(message, chat, outages) ? "stale unknown send" : leftover;
  }
}

function* judgeDuplicates(chat: Transcript, evidence: Evidence): Kinds {
  const { asked, shown } = chat;
  const unfinished = asked.filter(({ script }) => !evidence.trace.finished.includes(script.id));
  const unstored = asked.filter(({ stored }) => !stored);
  const surplus = (messages: readonly Shown[]): number => {
    const words = matches(messages, ANSWER_WORD);
    const notices = Math.max(0, matches(messages, NOTICE).length - unfinished.length);
    const refusals = Math.max(0, matches(messages, NOT_SAVED).length - unstored.length);
    return words.length - new Set(words).size + notices + refusals;
  };
  const final = shown.filter((message) => !leftoverIn(message) && !message.requested);
  const counted = final.filter((message) => !isUnknown(message, chat, evidence.outages));
  if (surplus(counted) > 0) yield "duplicate";
  for (const message of final.filter((it) => !counted.includes(it))) {
    if (surplus([...counted, message]) > surplus(counted)) yield "duplicate of an unknown send";
    counted.push(message);
  }
}

function leftoverIn({
  text,
  buttons,
  streaming,
}: Shown): "live button" | "frozen status" | undefined {
  if (buttons.some((label) => !LASTING_BUTTONS.has(label))) return "live button";
  const doubt = text.includes("⚠️ Interrupted") ? [CALL_IN_DOUBT] : [];
  const rest = [ANSWER_WORD, ...doubt, NOTICE, NOT_SAVED, SETTLED_APPROVAL, LASTING].reduce(
    (left, allowed) => left.replace(allowed, ""),
    text,
  );
  return rest.trim() === "" && !streaming ? undefined : "frozen status";
}

/** Whether the bot cannot have learnt that it exists. An edit proves that it did, and on Discord a nonce tells. */
function isUnknown(message: Shown, chat: Transcript, outages: readonly Outage[]): boolean {
  if (chat.platform === "discord" || message.edits > 0) return false;
  const cutOff = ({ killedAt, sending }: Outage): boolean =>
    sending.includes(chat.chat) &&
    message.sentAt >= killedAt - JOURNAL_LAG_MS &&
    message.sentAt <= killedAt + IN_FLIGHT_MS;
  return message.reset || outages.some(cutOff);
}

function matches(messages: readonly Shown[], pattern: RegExp): string[] {
  return messages.flatMap(({ text }) => text.match(pattern) ?? []);
}
