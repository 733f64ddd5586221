import type { Strings } from "@underway/core";
import { fill } from "@underway/core/internal";
import { isOpenPrompt } from "@underway/core/state";
import { conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";
import { promptOfLane } from "../writer/layout.ts";
import type { TypedDecision } from "./display.ts";
import type { KnownRun } from "./known-runs.ts";
import { isOnlyText } from "./quoted.ts";
import { isOnlyYes } from "./typed-yes.ts";

/** A block quote: one line, or with Discord's `>>>` all the rest. */
const QUOTE = /^\s*>>> [^]*|^\s*>.*$/gm;

/** What a message means for the open approvals of the runs in its chat, if anything. It changes nothing. */
export function readDecision(
  message: InboundMessage,
  inChat: readonly KnownRun[],
): TypedDecision | undefined {
  const { text, user } = message;
  if (message.edited || message.tracker || !isOnlyText(message)) return undefined;
  const ownWords = text.replaceAll(QUOTE, "").trim();
  if (ownWords === "") return undefined;

  const target = repliedTo(message, inChat) ?? meantWithoutReply(message, ownWords, inChat);
  if (!target) return undefined;
  const { known, entry } = target;
  const { run, settings, buttons } = known;
  const { strings } = settings;
  return {
    runId: run.id,
    apply() {
      if (!isOpenPrompt(run.state.entries[entry])) return strings.buttonExpired;
      if (!run.mayApprove(user)) return strings.notYours;
      if (agrees(ownWords, strings)) {
        return buttons
          ? strings.pressToApprove
          : fill(strings.typeToDecide, { code: run.prompts.codeFor(entry) });
      }
      run.act({ verb: "deny", entry }, user, afterDeny(text, strings) ?? text);
      return undefined;
    },
  };
}

interface Target {
  readonly known: KnownRun;
  readonly entry: number;
}

/** The open approval that a message replies to. On Slack, a reply is a thread under its message. */
function repliedTo(
  { replyTo, address }: InboundMessage,
  runs: readonly KnownRun[],
): Target | undefined {
  const repliedId = replyTo?.id ?? address.thread;
  if (repliedId === undefined) return undefined;
  return openApprovals(runs).find(({ known, entry }) =>
    known.messages().some(({ id, lane }) => id === repliedId && promptOfLane(lane) === entry),
  );
}

/** The conversation's newest open approval, for `deny: WORDS` or a yes that no question waits for. */
function meantWithoutReply(
  { address, text, user }: InboundMessage,
  ownWords: string,
  runs: readonly KnownRun[],
): Target | undefined {
  const here = runs.filter((it) => conversationKey(it.address) === conversationKey(address));
  return openApprovals(here).findLast(({ known: { run, settings } }) => {
    if (afterDeny(text, settings.strings) !== undefined) return true;
    const mayAnswer = here.some((it) => it.run.prompts.questionFor(user));
    return run.mayControl(user) && !mayAnswer && agrees(ownWords, settings.strings);
  });
}

function openApprovals(runs: readonly KnownRun[]): Target[] {
  return runs.flatMap((known) =>
    known.run.state.entries.flatMap((it, entry) =>
      it.kind === "approval" && isOpenPrompt(it) ? [{ known, entry }] : [],
    ),
  );
}

function agrees(text: string, { approve, alwaysAllow, yesRunIt, yesAlways }: Strings): boolean {
  return isOnlyYes(text, [approve, alwaysAllow, yesRunIt, yesAlways]);
}

/** The words of `deny: WORDS`. The Deny button's label can stand for `deny`. */
function afterDeny(text: string, strings: Strings): string | undefined {
  const [, word = "", words] = /^([^:：]+)[:：](.*)$/s.exec(text) ?? [];
  const isDeny = ["deny", strings.deny.toLowerCase()].includes(word.trim().toLowerCase());
  return isDeny ? words : undefined;
}
