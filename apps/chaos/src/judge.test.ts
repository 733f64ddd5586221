import { describe, expect, it } from "vitest";
import { EXCUSES, isViolation, judge, VIOLATIONS } from "./judge.ts";

const ANSWER = "r1w0z r1w1z";
const INTERRUPTED = "⚠️ Interrupted";
const NOT_SAVED =
  "❌ Your message was not run, because it could not be saved. Send it again later.";
const IN_DOUBT = "❔ bash may have run. Check before you go on.";
const ASKS_FIRST = { id: 1, words: 2, twist: "approval", checkpoints: true };
const KILL = 50_000;
const FULL = 100_000;

/** One request, answered long before the only kill, but for what a case changes. */
function findings({ shown = [ANSWER], deleted = [], request = {}, trace = {}, ...chat }) {
  const message = (it) => ({
    buttons: [],
    sentAt: 1000,
    edits: 0,
    reset: false,
    ...(typeof it === "string" ? { text: it } : it),
  });
  const asked = [{ script: { id: 1, words: 2 }, offeredAt: 0, stored: true, ...request }];
  return judge({
    transcripts: [
      {
        platform: "telegram",
        chat: "7",
        busy: false,
        asked,
        shown: shown.map(message),
        deleted: deleted.map(message),
        ...chat,
      },
    ],
    trace: { started: [1], tool: [1], finished: [1], ...trace },
    outages: [{ killedAt: KILL, discordBackAt: KILL + 5000, sending: ["7"] }],
    fullDisks: [{ from: FULL, to: FULL + 5000 }],
  });
}

const cutOff = { trace: { finished: [] } };
const unstored = (platform, offeredAt) => ({
  platform,
  shown: [],
  request: { stored: false, saidAt: offeredAt, offeredAt },
  trace: { started: [], tool: [], finished: [] },
});
const refused = (platform, offeredAt) => ({ ...unstored(platform, offeredAt), shown: [NOT_SAVED] });
const besideAnswer = (message, platform = "telegram") => ({ platform, shown: [message, ANSWER] });

const SOUND = {
  "an answer": {},
  "an answer in two messages": { shown: ["r1w0z", "r1w1z"] },
  "an answer whose start a person deleted": { shown: ["r1w1z"], deleted: ["r1w0z"] },
  "an interrupted run": {
    ...cutOff,
    shown: [{ text: `r1w0z\n${INTERRUPTED}`, buttons: ["Retry"] }],
  },
  "a call in doubt": { ...cutOff, shown: [`${INTERRUPTED}\n${IN_DOUBT}`] },
  "an approved call": { request: { script: ASKS_FIRST, approved: true } },
  "an expired approval": besideAnswer("⌛ bash · not answered in time, so denied"),
};

const WRONG = [
  ["message never stored", unstored("telegram", KILL)],
  ["message never stored", unstored("slack", KILL - 10)],
  ["message never stored", unstored("discord", KILL + 6000)],
  ["message never stored", unstored("discord", KILL - 1000)],
  ["message never stored", unstored("slack", FULL + 10)],
  ["message never stored", refused("telegram", FULL + 10)],
  ["message never stored", refused("slack", FULL + 6000)],
  ["neither answer nor notice", { ...cutOff, shown: [] }],
  ["neither answer nor notice", { ...cutOff, shown: ["r1w0z"] }],
  ["finished answer lost", { shown: [] }],
  ["finished answer lost", { shown: ["r1w1z", "r1w0z"] }],
  ["finished answer lost", { shown: [], deleted: ["r1w0z"] }],
  ["finished answer lost", { shown: ["⚠️ The answer may not have arrived."] }],
  ["tool ran twice", { trace: { tool: [1, 1] } }],
  ["tool ran unapproved", { request: { script: ASKS_FIRST, approved: false } }],
  ["live button", besideAnswer({ text: "", buttons: ["Stop"] })],
  ["frozen status", besideAnswer("⚙️ Executing…")],
  ["frozen status", besideAnswer("🔐 Approval needed: bash 🟠 high")],
  ["frozen status", besideAnswer({ text: "⏳ Working…", sentAt: KILL, edits: 1 })],
  ["frozen status", besideAnswer(IN_DOUBT)],
  ["frozen status", { busy: true }],
  ["frozen status", besideAnswer({ text: "r1w0z", streaming: true })],
  ["duplicate", besideAnswer(ANSWER)],
  ["duplicate", besideAnswer(NOT_SAVED)],
  ["duplicate", { ...besideAnswer({ text: ANSWER, sentAt: KILL - 10 }), chat: "8" }],
  ["duplicate", besideAnswer({ text: ANSWER, reset: true }, "discord")],
  ["duplicate", { ...cutOff, shown: [INTERRUPTED, INTERRUPTED] }],
];

const EXCUSED = [
  ["duplicate of an unknown send", besideAnswer({ text: ANSWER, reset: true })],
  ["duplicate of an unknown send", besideAnswer({ text: ANSWER, sentAt: KILL - 10 })],
  ["stale unknown send", besideAnswer({ text: "r1w0z", streaming: true, reset: true })],
  ["stale unknown send", besideAnswer({ text: "r1w0z", buttons: ["Stop"], reset: true })],
  ["sent to Discord while down", unstored("discord", KILL + 3000)],
  ["refused while the disk was full", refused("slack", FULL + 10)],
];

const verdicts = (chat) => findings(chat).map((it) => [it.kind, isViolation(it)]);

describe("the judge", () => {
  it.each(Object.entries(SOUND))("finds nothing in %s", (_, chat) => {
    expect(verdicts(chat)).toEqual([]);
  });

  it.each(WRONG)("fails a chat for: %s (%#)", (kind, chat) => {
    expect(verdicts(chat)).toEqual([[kind, true]]);
  });

  it.each(EXCUSED)("counts, and lets pass: %s (%#)", (kind, chat) => {
    expect(verdicts(chat)).toEqual([[kind, false]]);
  });

  it("has a case here for every verdict", () => {
    const tested = new Set([...WRONG, ...EXCUSED].map(([kind]) => kind));
    expect([...tested]).toEqual([...VIOLATIONS, ...EXCUSES]);
  });
});
