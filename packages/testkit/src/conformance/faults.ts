import assert from "node:assert/strict";
import { numberedWords, tokens, toolCall } from "../script.ts";
import type { Driver } from "./driver.ts";
import type { Rule, Stage } from "./stage.ts";

const ANSWER = numberedWords(80);
const STREAMED = tokens(ANSWER, 30, 1500);
const RETRY_AFTER_MS = 7000;
/** Far less than delivery goes on trying for, when it thinks that trying may help. */
const PROMPTLY_MS = 60_000;

const canEdit = ({ methods }: Driver): boolean => methods.edit !== undefined;

/** What a reader sees when the platform fails. Streams run in a group, where no draft hides them. */
export const faults: readonly Rule[] = [
  { name: "a 429 on a send is waited out", check: (stage) => checkWait(stage, "send") },
  {
    name: "a 429 on an edit is waited out",
    applies: canEdit,
    check: (stage) => checkWait(stage, "edit"),
  },
  {
    name: "a send that meets a server error is made again",
    async check(stage) {
      const assertMet = stage.inject("send", { type: "server-error" }, 2);
      await (await stage.ask(stage.dm(), "off", [ANSWER])).assertWhole(ANSWER);
      assertMet();
    },
  },
  {
    name: "a send whose response is lost leaves no copy unreported",
    async check(stage) {
      const assertMet = stage.inject("send", { type: "reset-after" });
      const asked = await stage.ask(stage.dm(), "off", [ANSWER]);
      const { unconfirmedSends } = await asked.done();
      assertMet();
      if (stage.transport.capabilities(asked.inbound.address).idempotentSend)
        return asked.assertWhole(ANSWER);
      const copies = asked.shown().split(ANSWER).length - 1;
      assert.ok(copies > 0, "The answer was lost");
      assert.ok(
        copies <= 1 + unconfirmedSends,
        `The chat has ${copies} copies, with ${unconfirmedSends} sends in doubt. Turn the SDK's retries off, and classify a lost response as unknown`,
      );
    },
  },
  {
    name: "an edit whose response is lost doubles nothing",
    applies: canEdit,
    async check(stage) {
      const assertMet = stage.inject("edit", { type: "reset-after" }, 2);
      await (await stage.ask(stage.group(), "partial", STREAMED)).assertWhole(ANSWER);
      assertMet();
    },
  },
  {
    name: "a status is removed although the first tries fail",
    applies: (driver) => canEdit(driver) && driver.methods.remove !== undefined,
    async check(stage) {
      // Enough for an outage that outlasts both deleting the status and blanking it.
      const assertMet = stage.inject("remove", { type: "server-error" }, 6);
      stage.inject("edit", { type: "server-error" }, 20);
      const asked = await stage.ask(stage.group(), "progress", [toolCall("grep", 5000), ANSWER]);
      await asked.assertWhole(ANSWER);
      assert.equal(asked.shown().trim(), ANSWER, "More than the answer was left in the chat");
      assertMet();
    },
  },
  {
    name: "a deleted preview is replaced",
    applies: canEdit,
    async check(stage) {
      const asked = await stage.ask(stage.group(), "partial", STREAMED);
      await stage.clock.advance(6000);
      const previews = asked.messages();
      assert.ok(previews.length > 0, "There was no preview to delete");
      for (const { id } of previews) asked.chat.deleteMessage(id);
      await asked.assertWhole(ANSWER);
    },
  },
  {
    name: "refused formatting gives plain text",
    async check(stage) {
      const assertMet = stage.inject("send", { type: "bad-format" });
      const asked = await stage.ask(stage.dm(), "off", [`**Note** ${ANSWER}`]);
      await asked.assertWhole(ANSWER);
      assertMet();
      const bold = asked.messages().some(({ spans }) => spans.some((it) => it.style === "bold"));
      assert.ok(!bold, "The formatting that was refused was sent again");
    },
  },
  {
    name: "a message refused as too long is split smaller",
    async check(stage) {
      const answer = numberedWords(300);
      const assertMet = stage.inject("send", { type: "too-long" });
      const asked = await stage.ask(stage.dm(), "off", [answer]);
      await asked.assertWhole(answer);
      assertMet();
      const pieces = asked.messages().map(({ text }) => text.length);
      assert.ok(Math.max(...pieces) < answer.length, "It was sent again at the same length");
    },
  },
  {
    name: "an answer that may not be posted is reported at once",
    async check(stage) {
      const assertMet = stage.inject("send", { type: "forbidden" }, Infinity);
      const began = stage.clock.now();
      const { delivered } = await (await stage.ask(stage.dm(), "off", [ANSWER])).done();
      assertMet();
      assert.ok(!delivered, "An answer that never arrived was reported as delivered");
      assert.ok(stage.clock.now() - began < PROMPTLY_MS, "The refusal was taken for an outage");
    },
  },
];

async function checkWait(stage: Stage, write: "send" | "edit"): Promise<void> {
  const assertMet = stage.inject(write, { type: "rate-limit", retryAfterMs: RETRY_AFTER_MS });
  const began = stage.clock.now();
  const asked = await stage.ask(stage.group(), write === "send" ? "off" : "partial", STREAMED);
  await asked.assertWhole(ANSWER);
  assertMet();
  const { calls } = stage.platform;
  const [limited, ...later] = calls.slice(calls.findIndex((it) => it.injected !== undefined));
  const next = later.find(({ method }) => method === limited?.method);
  const waited = limited && next ? next.at - limited.at : Infinity;
  assert.ok(waited >= RETRY_AFTER_MS, `Told to wait ${RETRY_AFTER_MS} ms, it waited ${waited}`);
  assert.ok(stage.clock.now() - began < PROMPTLY_MS, "It waited far longer than it was told to");
}
