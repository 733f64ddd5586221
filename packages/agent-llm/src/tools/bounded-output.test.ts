import { describe, expect, it } from "vitest";
import { BoundedOutput } from "./bounded-output.ts";
import { MAX_OUTPUT_CHARS } from "./limits.ts";

const bound = (text) => new BoundedOutput().add(text).text;
const filler = (length) => "\n".repeat(length);
const HALF = MAX_OUTPUT_CHARS / 2;

describe("bounded output", () => {
  it("keeps all that fits, in whatever pieces it came", () => {
    const pieces = ["a".repeat(HALF - 1), "😀", "b".repeat(HALF - 1)];
    expect(pieces.reduce((all, it) => all.add(it), new BoundedOutput()).text).toBe(pieces.join(""));
  });

  it.each(["Bearer sk-0123456789abcdef", "password = correct horse battery", "😀😀😀"])(
    "keeps all or none of %s, wherever a cut falls",
    (secret) => {
      for (let inside = 0; inside <= secret.length; inside++) {
        const kept = bound(
          [filler(HALF - inside), filler(100), filler(HALF - inside)].join(secret),
        );
        expect(kept.replaceAll(secret, "").trim()).toMatch(/^\[\d+ characters left out\.\]$/);
      }
    },
  );

  it("cuts one long line between words", () => {
    expect(bound("sk-0123456789 ".repeat(9000))).toMatch(/^(sk-0123456789 )+\n\[.*\]\n$/);
  });

  it("drops the rest of a private key whose first line was cut away", () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"QUJD\n".repeat(50)}-----END PRIVATE KEY-----`;
    expect(bound(filler(MAX_OUTPUT_CHARS) + key + filler(HALF - 100))).not.toContain("QUJD");
  });
});
