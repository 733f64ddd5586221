import assert from "node:assert/strict";
import { STREAM_MODES } from "@underway/core/internal";
import { type SampleAnswer, sampleAnswers } from "../answers.ts";
import { numberedWords, tokens, toolCall } from "../script.ts";
import type { Rule } from "./stage.ts";

const LINK = "https://example.org/page";
const STYLED = { bold: "**one**", italic: "*two*", code: "`three`", link: `[four](${LINK})` };
const STATUS = "Searching…";
const MENTIONS =
  "@everyone @here @channel @ann_lee @**all** &#64;admins <!channel> &lt;!here&gt; <@U0EXAMPLE1> " +
  "<@1002> <@&100000000000000001> [Bob](tg://user?id=1002)";

/** What a reader sees when the platform works as it should. */
export const showing: readonly Rule[] = [
  ...STREAM_MODES.map((mode): Rule => ({
    name: `a long answer arrives whole and once in ${mode}`,
    async check(stage) {
      const answer = await stage.longAnswer();
      const steps = [toolCall("grep", 3000), tokens(answer, Math.ceil(answer.length / 32), 200)];
      const asked = await stage.ask(stage.dm(), mode, steps);
      await asked.assertWhole(answer);
      assert.ok(!asked.shown().includes(STATUS), "The status outlived the run");
      assert.ok(!asked.labels().includes("Stop"), "The Stop button outlived the run");
      stage.assertNoneRefused();
    },
  })),
  {
    name: "the status and the growing answer show while the agent works",
    applies: ({ methods }) => methods.edit !== undefined,
    async check(stage) {
      const working = await stage.ask(stage.dm(), "progress", [toolCall("grep", 10_000), "Done."]);
      await stage.clock.advance(9000);
      assert.ok(working.everShown().includes(STATUS), "No status showed during a tool call");
      await working.done();

      const answer = numberedWords(60);
      const writing = await stage.ask(stage.dm(), "partial", tokens(answer, 20, 1500));
      await stage.clock.advance(15_000);
      assert.match(writing.everShown(), /\bw20\b/, "The answer did not grow as it was written");
      await writing.assertWhole(answer);
    },
  },
  {
    name: "every sample answer is readable, whole or streamed, with no call refused",
    async check(stage) {
      for (const sample of sampleAnswers()) {
        const { id, markdown } = sample;
        const whole = await stage.ask(stage.dm(), "off", [markdown]);
        await whole.done();
        const text = whole.shown();
        assertReadable(text, sample);

        const steps = tokens(markdown, Math.ceil(markdown.length / 5), 1500);
        const streamed = await stage.ask(stage.dm(), "partial", steps);
        await streamed.done();
        assert.equal(unspaced(streamed.shown()), unspaced(text), `${id} differs when streamed`);
        streamed.assertNobodyPinged();
        stage.assertNoneRefused();
      }
    },
  },
  {
    name: "bold, italics, code and links are shown, unless the platform lacks them",
    async check(stage) {
      const asked = await stage.ask(stage.dm(), "off", [Object.values(STYLED).join(" and ")]);
      await asked.done();
      const lacks: readonly string[] = stage.driver.lacks ?? [];
      const shown = asked.messages().flatMap(({ spans }) => spans.map(({ style }) => style));
      const lost = Object.keys(STYLED).filter((it) => !shown.includes(it) && !lacks.includes(it));
      assert.ok(lost.length === 0, `Not shown, and not in the driver's lacks: ${lost.join(", ")}`);
      assert.ok(
        shown.includes("link") || asked.shown().includes(LINK),
        "A link's address was lost",
      );
    },
  },
  {
    name: "mentions alert nobody, from the answer, the status or plain text",
    async check(stage) {
      const search = toolCall("grep", 3000, { args: { query: "@everyone <!here> <@1002>" } });
      for (const mode of ["partial", "block"] as const) {
        const asked = await stage.ask(stage.group(), mode, [search, tokens(MENTIONS, 31, 2000)]);
        await asked.done();
        asked.assertNobodyPinged();
        assert.match(asked.shown(), /everyone/, "A mention was dropped instead of made inert");
      }
      const assertMet = stage.inject("send", { type: "bad-format" });
      const plain = await stage.ask(stage.group(), "off", [`**Note** ${MENTIONS}`]);
      await plain.done();
      assertMet();
      plain.assertNobodyPinged();
    },
  },
  {
    name: "four answers at once in one group keep to the rate limits",
    async check(stage) {
      const group = stage.group();
      const runs = [];
      for (const prefix of "abcd") {
        const answer = numberedWords(300, prefix);
        const steps = [toolCall("grep", 2000), tokens(answer, 10, 200)];
        runs.push({ answer, asked: await stage.ask(group, "partial", steps) });
      }
      for (const { answer, asked } of runs) await asked.assertWhole(answer);
      stage.assertNoneRefused();
    },
  },
  {
    name: "nothing is written after the end",
    async check(stage) {
      const { clock, platform } = stage;
      const steps = [toolCall("grep", 3000), tokens(numberedWords(30), 40, 1500)];
      await (await stage.ask(stage.dm(), "partial", steps)).done();
      const { length } = platform.calls;
      await clock.advance(3_600_000);
      const late = platform.calls.slice(length).map((it) => it.method);
      assert.ok(late.length === 0, `Called after the run had ended: ${late.join(", ")}`);
    },
  },
  {
    name: "each answer stays in the thread of its question",
    applies: ({ threads }) => threads === true,
    async check(stage) {
      const forum = stage.platform.group({ forum: true });
      const places = [
        { prefix: "a", kind: "thread", chat: forum.thread() },
        { prefix: "b", kind: "thread", chat: forum.thread() },
        { prefix: "c", kind: "group", chat: forum },
      ] as const;
      const runs = [];
      for (const place of places) {
        const answer = numberedWords(1000, place.prefix);
        const steps = [toolCall("grep", 3000), tokens(answer, 2000, 1500)];
        runs.push({ ...place, answer, asked: await stage.ask(place, "partial", steps) });
      }
      for (const { answer, asked } of runs) await asked.assertWhole(answer);
      for (const { prefix, asked } of runs) {
        const others = new RegExp(`\\b(?!${prefix})[abc]\\d+\\b`);
        assert.doesNotMatch(asked.everShown(), others, "An answer showed in another's thread");
      }
      if (stage.driver.opensThreadIn?.includes("group"))
        assert.ok(forum.history().length === 0, "The bot wrote outside the threads");
      stage.assertNoneRefused();
    },
  },
];

function assertReadable(text: string, { id, mustShow }: SampleAnswer): void {
  // A table may be shown as one record for each row, which moves its headings.
  const ordered = !id.startsWith("table-");
  let from = 0;
  for (const needle of mustShow) {
    from = text.indexOf(needle, ordered ? from : 0);
    assert.ok(
      from >= 0,
      `The answer ${id} lacks ${JSON.stringify(needle)}, or has it out of order`,
    );
  }
}

/** Where one message ends and the next begins may differ with the pace. */
function unspaced(text: string): string {
  return text.replaceAll(/\s/g, "");
}
