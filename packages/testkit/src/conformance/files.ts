import assert from "node:assert/strict";
import { STREAM_MODES } from "@underway/core/internal";
import { numberedWords } from "../script.ts";
import type { Driver } from "./driver.ts";
import { type Exchange, textOf } from "./exchange.ts";
import type { Rule } from "./stage.ts";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const PICTURE = { name: "chart.png", mimeType: "image/png", data: EVERY_BYTE };
const SHARED = {
  type: "file",
  name: "chart.png",
  mediaType: "image/png",
  data: EVERY_BYTE.toString("base64"),
} as const;
const SHORT_LIMIT = { maxAnswerMessages: 2 };

const takesFiles = (driver: Driver): boolean => driver.files === true;
const uploads = (driver: Driver): boolean => driver.methods.upload !== undefined;

function filesOf(exchange: Exchange): [name: string, data: Buffer][] {
  const shown = exchange.messages().flatMap((message) => message.files ?? []);
  return shown.map(({ name, data }) => [name, Buffer.from(data)]);
}

/** What travels beside the words of a message, in both directions. */
export const files: readonly Rule[] = [
  {
    name: "a file reaches the agent byte for byte, with or without words",
    applies: takesFiles,
    async check(stage) {
      const { name, mediaType, data } = SHARED;
      for (const text of ["What is this?", ""]) {
        const request = await stage.send(text, { files: [PICTURE] });
        assert.deepEqual(request?.attachments, [{ name, mediaType, data }]);
        assert.equal(request.text, text);
      }
      stage.assertNoneRefused();
    },
  },
  {
    name: "a file over the size limit is left out, and its sender is told",
    applies: takesFiles,
    async check(stage) {
      const request = await stage.send("", { files: [PICTURE] }, { maxFileBytes: 255 });
      assert.ok(!request, "The agent was called, though its only file is too big");
      assert.match(textOf(stage.dm().chat.botMessages()).trim(), /^.*chart\.png.*255 B\.$/);
    },
  },
  {
    name: "the message being replied to reaches the agent",
    applies: (driver) => driver.replies === true,
    async check(stage) {
      const { id, text, inbound } = await stage.say(stage.dm());
      const request = await stage.send("And this?", { replyTo: id });
      assert.equal(request?.replyTo?.text, text);
      assert.equal(request.replyTo.user?.id, inbound.user.id);

      const answer = numberedWords(80);
      const exchange = await stage.ask(stage.dm(), "off", [answer]);
      await exchange.done();
      const followUp = await stage.send("Why?", { replyTo: exchange.messages()[0]?.id });
      assert.equal(followUp?.replyTo?.text, answer);
    },
  },
  {
    name: "an agent's file is uploaded, and one that is refused gets a notice",
    applies: uploads,
    async check(stage) {
      const sent = await stage.ask(stage.dm(), "off", [SHARED]);
      await sent.done();
      assert.deepEqual(filesOf(sent), [[SHARED.name, EVERY_BYTE]]);

      const assertMet = stage.inject("upload", { type: "forbidden" });
      const refused = await stage.ask(stage.dm(), "off", [SHARED]);
      assert.ok(!(await refused.done()).delivered, "A refused file counted as delivered");
      assertMet();
      assert.match(refused.shown(), /chart\.png \(256 B\) could not be sent/);
    },
  },
  {
    name: "a long answer stops, and follows whole as a file, in every mode",
    applies: uploads,
    async check(stage) {
      const answer = await stage.longAnswer();
      const steps = [answer.slice(0, 900), 4000, answer.slice(900), 4000];
      for (const mode of STREAM_MODES) {
        const exchange = await stage.ask(stage.dm(), mode, steps, SHORT_LIMIT);
        assert.ok((await exchange.done()).delivered, `In ${mode}, it was not delivered`);
        assert.deepEqual(filesOf(exchange), [["answer.md", Buffer.from(answer)]]);
        // A status that cannot be deleted stays, and says how the run ended.
        const kinds = exchange
          .messages()
          .filter((it) => stage.transport.remove !== undefined || !textOf([it]).includes("Done in"))
          .map((it) => (it.files?.length ? "file" : "text"));
        assert.deepEqual(kinds, ["text", "text", "file"]);
        assert.deepEqual(exchange.labels(), []);
      }
      stage.assertNoneRefused();
    },
  },
  {
    name: "a long answer that cannot be uploaded goes on in messages",
    applies: uploads,
    async check(stage) {
      const answer = await stage.longAnswer();
      const steps = [answer, 20_000];
      const exchange = await stage.ask(stage.dm(), "partial", steps, SHORT_LIMIT);
      await stage.clock.advance(19_999);
      const assertMet = stage.inject("upload", { type: "forbidden" });
      await exchange.assertWhole(answer);
      assertMet();
    },
  },
];
