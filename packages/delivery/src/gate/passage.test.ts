import { readFileSync } from "node:fs";
import { SecretMasker } from "@underway/core/internal";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PassageFilter } from "./passage.ts";
import { Redactor } from "./secrets.ts";

const KEY = "Zq7w9Xv2Kj4Qz8Wx5VkZ";
const LONGER = `${KEY}-Jx6Jx1`;
const UNKNOWN = "sk-Qv5Xz1Wq8Kx3Zv7Jq2Xw";
const redactor = new Redactor({ key: KEY, longer: LONGER, lines: "Wv4Wv4\n\nXq6Xq6" });

const finished = ({ text, undecided }) => text + undecided;
const whole = (text) => finished(new PassageFilter(redactor, false).filter(text, false));

/** Every text that is shown while `text` arrives in chunks of these sizes, the finished one last. */
function stream(text, sizes = [1]) {
  const filter = new PassageFilter(redactor, false);
  const shown = [];
  for (let at = 0; at < text.length;) {
    at += sizes[shown.length % sizes.length];
    shown.push(filter.filter(text.slice(0, at), true).text);
  }
  return [...shown, finished(filter.filter(text, false))];
}

const chunkings = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 8 });
const textOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 24, size: "max" }).map((it) => it.join(""));

const PRIVATE = [
  "\n<think>NOTES</think>",
  "ok. <Thought kind='x'>NOTES\n\n```\nNOTES</Thought>\n\n",
  "ok!<think> notes, NOTES<reasoning>NOTES</reasoning>NOTES</think>\n",
  `${KEY} `,
  `${LONGER} `,
  ` ${UNKNOWN} `,
  `${KEY.slice(0, 6)}<think>\n\nNOTES\n\n</think>${KEY.slice(6)} `,
  "Wv4Wv4\n\nXq6Xq6 ",
  " Bearer Kq2Kq2Kq2Kq2Kq2 ",
  " https://ann:Vx9Vx9@host ",
];

describe("a passage", () => {
  it.each([
    ["Hi. <think>never closed", "Hi. "],
    ["<think>a</thinking>Hi<think/>\nyou", "Hi\nyou"],
    ["<think> so be it </think> Hi", "Hi"],
    ["Notes.\n</think>Hi", "Notes.\nHi"],
    ["Hi\n<thi", "Hi\n"],
    ["Tea \uE200cite\uE202turn0search2\uE202turn1news3\uE201. Milk", "Tea. Milk"],
    ["\uE203Tea\uE204 \uE200navlist\uE202Top news\uE202turn0news1\uE201 is", "Tea is"],
    ['In \uE200entity\uE202["city","Oslo",0]\uE201.', "In Oslo."],
    ["Tea\uE200cite\uE202turn0search2 is hot", "Tea is hot"],
    ["Tea【4:0†source】【注意】 :contentReference[oaicite:0]{index=0}", "Tea【注意】"],
    ["It`s so\n<think>use `x`</think>Hi", "It`s so\nHi"],
    ["<think>a</think>```\n<think>\n```\nHi", "```\n<think>\n```\nHi"],
    [`Use ${KEY} or ${UNKNOWN}.`, "Use [key] or [redacted]."],
    [KEY, "[key]"],
    [LONGER.slice(0, -1), "[redacted]"],
    [`Use ${KEY.slice(0, 12)}`, "Use [redacted]"],
    [
      "-----BEGIN PRIVATE KEY-----\nAAAABBBBCCCCDDDD\n\nEEEE\n-----END PRIVATE KEY-----",
      "-----BEGIN PRIVATE KEY-----\n[redacted]-----END PRIVATE KEY-----",
    ],
  ])("turns %j into %j", (text, shown) => {
    expect([whole(text), stream(text).at(-1)]).toEqual([shown, shown]);
  });

  const samples = new URL("../../../testkit/fixtures/answers.json", import.meta.url);
  it.each([
    'password = os.environ["X"]',
    "See http://localhost:8080/a, http://host:81?to=a@b.example and https://u:password@host",
    "Set npm_config_http2_proxy_host in ASIA_PACIFIC_SOUTH_2024, with Bearer YOUR_TOKEN_HERE",
    "Write `<think>` or ``a ` <think>`` first.\n\n~~~\n<think>\n\n~~~\n\n    <think>\n\nDone",
    "Add a <reasoning> element to the schema. Then parse it.",
    "Write <thinking>your steps</thinking> first, e.g. <think>Hm</think>.",
    "<reasoning> is an element.\n\nIt holds text.",
    "<think> and </think> are tags, as is <thought/>.",
    "1. <think>\n2. </think>",
    "<a>\n  <reasoning>Why</reasoning>\n</a>",
    "添加<reasoning>元素，以</reasoning>结束",
    "Return List<Thought>, or a <reasoning",
    "List<T> where a <t",
    "Effort <reasoning would suggest is needed",
  ])("leaves %j as it is", (text) => {
    expect([whole(text), stream(text).at(-1)]).toEqual([text, text]);
  });

  it("leaves the sample answers as they are", () => {
    for (const { markdown } of JSON.parse(readFileSync(samples, "utf8"))) {
      expect(stream(markdown, [97]).at(-1)).toBe(markdown);
    }
  });

  it("never shows notes, part of a tag or part of a secret, however it is cut", () => {
    const texts = textOf([...PRIVATE, "hello ", "\n", "\n\n", "`code` ", "\n```\ncode\n```\n"]);
    fc.assert(
      fc.property(texts, chunkings, (text, sizes) => {
        expect(stream(text, sizes).join()).not.toMatch(/NOTES|<|[JKQVWXZ]/);
      }),
      { seed: 12, numRuns: 500 },
    );
  });

  it("never shows part of a citation marker", () => {
    expect(new Set(stream("A\uE200cite\uE202turn0 x\uE201【4:0†y】"))).toEqual(new Set(["A"]));
  });

  it("ends the same however it is cut", () => {
    const marks = ["<think>", "</think>", "<thi", "`", "```", "~~~", "\\", "    ", "> ", "- ", "a"];
    const texts = textOf([...marks, "\n", "\n\n", "\n\n", KEY.slice(0, 9), ...PRIVATE.slice(3, 8)]);
    fc.assert(
      fc.property(texts, chunkings, (text, sizes) => {
        expect(stream(text, sizes).at(-1)).toBe(whole(text));
      }),
      { seed: 13, numRuns: 2000 },
    );
  });

  // At this size quadratic work would outlast the guard against hangs.
  it.each([
    "`",
    "~",
    " ",
    "\n",
    "> ",
    "1",
    "<",
    "\\``",
    "`a` ",
    "<think>",
    "<think ",
    "<think> a. ",
    "\uE200a",
    "【1†",
    "a</think>",
    "<think></think>",
    "    </think>\r",
    "sk-.",
    "://a:",
    "Bearer ",
    "token=",
    "--",
    "Zq7w",
  ])("gets through a megabyte of %j", (unit) => {
    const text = `a\n\n${unit.repeat(1_000_000 / unit.length)}\`\n~~~\n~~~\n\n</think>end`;
    expect(redactor.data(whole(text))).toMatch(/end$/);
  });
});

describe("a passage with no blank line", () => {
  it.each(["A few words. ", "line\n", "List<T> and `code` "])("of %j is cleaned once", (unit) => {
    const counted = new Redactor({ key: KEY });
    const mask = vi.spyOn(SecretMasker.prototype, "search");
    onTestFinished(() => mask.mockRestore());
    const filter = new PassageFilter(counted, false);
    const text = unit.repeat(40_000 / unit.length);
    for (let at = 0; at < text.length; at += 400) filter.filter(text.slice(0, at), true);
    expect(mask.mock.calls.reduce((sum, [it]) => sum + it.length, 0)).toBeLessThan(
      1.1 * text.length,
    );
  });

  it("is never parted inside a secret that holds spaces", () => {
    const filter = new PassageFilter(new Redactor({ phrase: "Qz1 Qz2 Qz3\nQz4" }), false);
    const text = "Say Qz1 Qz2 Qz3\nQz4 and Basic Qz5Qz5Qz5Qz5Qz5 now";
    const shown = Array.from(
      { length: text.length },
      (_, at) => filter.filter(text.slice(0, at + 1), true).text,
    );
    expect(shown.join()).not.toContain("Q");
    expect(shown.at(-1)).toBe("Say [phrase] and Basic [redacted] now");
  });
});
