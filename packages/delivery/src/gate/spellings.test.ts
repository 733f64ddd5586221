import { initialState, reduce } from "@underway/core/state";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGate } from "./gate.ts";
import { Redactor } from "./secrets.ts";
import { cleanValue, maskValue } from "./values.ts";

const KEY = "ab7-cd_ef.gh9ijk";
const redactor = new Redactor({ key: KEY });

const say = (text) => ({ type: "text_delta", text });
const think = (text) => ({ type: "thinking_delta", text });
const call = (callId) => ({ type: "tool_execution_start", callId, toolName: "sh" });
const END = { type: "run_end", outcome: "completed" };

/** After each event, the texts that may be shown. */
function play(events, using = redactor) {
  const gate = createGate(using, false);
  let state = initialState("run", 0);
  return events.map((event) =>
    gate((state = reduce(state, event, 0))).entries.flatMap((entry) => entry.text ?? []),
  );
}

describe("a configured secret", () => {
  it.each([
    String.raw`ab7\-cd\_ef\.gh9ijk`,
    "ab7&#45;cd&lowbar;ef&#x2E;gh9ijk",
    "&amp;#97;b7-cd_ef.gh9ijk",
    "ab7-**cd**_ef.`gh`9i~~j~~k",
    "a\u200Bb7-cd_\u00ADef.gh&ZeroWidthSpace;9ijk",
    "ab7-[cd](https://example.com)_ef.<b>gh</b>9<!-- x -->ijk",
    "ab7\u2011cd_ef.ｇｈ9ijk",
    "ab7-cd_ \n> ef.gh9ijk",
    "%61b7%2dcd%255Fef%2Egh9ijk",
    String.raw`\u0061b7\x2dcd_ef.gh9ijk`,
    btoa(KEY),
    btoa(KEY).replace(/.{8}(?=.)/g, "$&\n"),
    Buffer.from(KEY).toString("hex").toUpperCase(),
    Buffer.from(KEY).toString("hex").replace(/..\B/g, "$& "),
  ])("is masked when written as %j, and no preview shows more than three letters of it", (text) => {
    const shown = play([..."> ".concat(text, " !").split("").map(say), END]).flat();
    expect(shown.at(-1)).toBe("> [key] !");
    expect(shown.join()).not.toMatch(/cd|ef|gh|YWI3|6162|61 62/);
  });

  it("is masked in halves round a tool call, wherever it is cut", () => {
    for (let cut = 4; cut < KEY.length; cut++) {
      for (const write of [say, think]) {
        const shown = play([
          write(`1 ${KEY.slice(0, cut)}`),
          call("1"),
          write(`${KEY.slice(cut)} 2`),
          END,
        ]);
        expect(shown.at(-1)).toEqual([write === say ? "1 [redacted]" : "1 ", "[key] 2"]);
        expect(shown.join()).not.toMatch(/ab7|jk/);
      }
    }
  });

  it("is masked across named passages that are written in turn", () => {
    const events = [
      { ...say("ab7-"), segment: "a" },
      { ...say("_ef.gh9ijk"), segment: "b" },
    ];
    expect(play([...events, { ...say("cd"), segment: "a" }, END]).at(-1)).toEqual([
      "[redacted]",
      "[key]",
    ]);
  });

  it("costs no words that only start like it", () => {
    expect(play([say("Try ab7-c"), call("1"), say("Done")]).at(-1)).toEqual(["Try ab7-c", "Done"]);
    expect(play([say("Try ab7-c"), call("1"), END]).at(-1)).toEqual(["Try ab7-c"]);
    expect(new Redactor({ key: "changeme" }).prose("Please change me.")).toBe("Please change me.");
  });

  it("hides no part of an action that is to be approved", () => {
    const command = "echo ab7-<x; rm -rf ~; y>cd_ef.gh9ijk";
    expect(maskValue([command, btoa(KEY)], redactor)).toEqual([command, "[key]"]);
  });

  it.each([
    ["UTF-8", (text) => Buffer.from(text)],
    ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(text, "utf16le").swap16()],
  ])("is overwritten in a file in %s", (_, encode) => {
    const file = (...words) => encode(`é ${words.join(" ü ")}\n`).toString("base64");
    expect(redactor.file(file(KEY, btoa(KEY)))).toBe(file("*".repeat(16), "*".repeat(24)));
  });
});

describe("any secret, spelled in any way and cut anywhere", () => {
  const letters = fc.string({
    unit: fc.constantFrom(...Array.from("JKQVXZ")),
    minLength: 4,
    maxLength: 9,
  });
  const secrets = fc
    .array(fc.tuple(letters, fc.constantFrom(...Array.from('-_.*/+&<"\\%é😀 '))), {
      minLength: 1,
      maxLength: 3,
    })
    .chain((parts) => letters.map((last) => parts.flat().join("") + last));
  const units = (char, write) =>
    char
      .split("")
      .map((it) => write(it.charCodeAt(0)))
      .join("");
  const ESCAPES = [
    (char) => char,
    (char) => `\\${char}`,
    (char) => `**${char}**`,
    (char) => `${char}\u2060`,
    (char) => `&#${char.codePointAt(0)};`,
    (char) => `&#x${char.codePointAt(0).toString(16)};`,
    (char) => Buffer.from(char).toString("hex").replace(/../g, "%$&"),
    (char) => units(char, (code) => `\\u${code.toString(16).padStart(4, "0")}`),
  ];
  const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 6 });
  const chunks = (text, lengths) => {
    const [pieces, rest] = [[], [...text]];
    while (rest.length > 0)
      pieces.push(rest.splice(0, lengths[pieces.length % lengths.length]).join(""));
    return pieces;
  };

  it("is masked when each character is escaped in its own way", () => {
    const ways = fc.array(fc.constantFrom(...ESCAPES), { minLength: 1, maxLength: 7 });
    fc.assert(
      fc.property(secrets, ways, sizes, (secret, escapes, lengths) => {
        const text = Array.from(secret)
          .map((char, at) => escapes[at % escapes.length](char))
          .join("");
        const events = [...chunks(`so ${text} ok`, lengths).map(say), END];
        const shown = play(events, new Redactor({ key: secret })).flat();
        expect(shown.at(-1)).toMatch(/^so [\\*]*\[key\][*\u2060]* ok$/u);
        expect(shown.join()).not.toMatch(/[JKQVXZ]/);
      }),
      { seed: 21, numRuns: 200 },
    );
  });

  it("is masked inside other data that is encoded with it", () => {
    const around = fc.stringMatching(/^[a-z]{0,5}$/);
    const encodings = fc.constantFrom("base64", "base64url", "hex");
    fc.assert(
      fc.property(
        secrets,
        around,
        around,
        encodings,
        sizes,
        (secret, before, after, encoding, lengths) => {
          const text = Buffer.from(before + secret + after).toString(encoding);
          const shown = play(
            [...chunks(text, lengths).map(say), END],
            new Redactor({ key: secret }),
          ).flat();
          expect(shown.at(-1)).toContain("[key]");
          for (const preview of shown) {
            const left = preview.replace(/\[key\]|=/g, "");
            expect(left.length).toBeLessThanOrEqual(2 * (before + after).length + 4);
          }
        },
      ),
      { seed: 22, numRuns: 200 },
    );
  });

  it("is masked when tool calls come between its pieces", () => {
    fc.assert(
      fc.property(secrets, sizes, (secret, lengths) => {
        const events = chunks(secret, lengths).flatMap((text, at) => [say(text), call(String(at))]);
        for (const texts of play([...events, END], new Redactor({ key: secret }))) {
          expect(texts.join().replace(/[^JKQVXZ]/g, "").length).toBeLessThan(4);
        }
      }),
      { seed: 23, numRuns: 200 },
    );
  });
});

describe("a name in a tool's data", () => {
  const shown = (name) => [
    cleanValue({ [name]: "x1" }, redactor)[name],
    redactor.data(`${name}=x1`),
  ];

  it.each([
    "auth",
    "github_pat",
    "githubPat",
    "X-Api-Key",
    "OPENAI_KEY",
    "db.pass",
    "TOKEN_2",
    "dsn",
  ])("%s hides its value", (name) =>
    expect(shown(name)[0] + shown(name.replace(".", "_"))[1]).not.toContain("x1"),
  );

  it.each([
    "author",
    "path",
    "compat",
    "max_tokens",
    "token_url",
    "key",
    "sort_key",
    "PWD",
    "PASS",
  ])("%s does not", (name) => expect(shown(name)).toEqual(["x1", `${name}=x1`]));

  it("is not the scope of a commit", () => {
    expect(redactor.data("auth: fix the login")).toBe("auth: fix the login");
  });
});
