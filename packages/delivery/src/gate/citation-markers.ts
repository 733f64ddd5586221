// Markers that a model's own app would turn into widgets. Anywhere else they mean nothing.

/** U+E200, a kind, arguments that each follow a U+E202, and U+E201. */
const MARKER = String.raw`\uE200[^\uE200\uE201\n]{0,2000}\uE201`;
const UNCLOSED = String.raw`\uE200\w*(?:\uE202\w*)*|[\uE201-\uE206]`;
/** `【4:0†source】` and `:contentReference[oaicite:0]{index=0}`. */
const SPELLED = String.raw`【\d{1,4}(?::\d{1,4})?†[^【】\n]{0,200}】|:contentReference\[oaicite:\d+\]\{index=\d+\}`;
const ONE = `${MARKER}|${UNCLOSED}|${SPELLED}`;
const MARKERS = new RegExp(`( ?)((?:${ONE})+)`, "g");
/** Each marker has one of these. On a long text `includes` is many times quicker than a pattern. */
const HINTS = [..."\uE200\uE201\uE202\uE203\uE204\uE205\uE206【".split(""), ":content"];

const UNFINISHED =
  / ?(?:\uE200[^\uE200\uE201\n]*|【[\d:]*(?:†[^【】\n]{0,200})?|:contentR[\w[\]:{=]*)$/;
const MAX_HELD_CHARS = 2001;

/** The one kind of marker that stands for words of the sentence: `["city","Oslo",…]`. */
const ENTITY = /\uE200entity\uE202\["[^"\n]*", ?"([^"\n]*)"/g;

/** The text without citation markers. While it is `growing`, half a marker is held back. */
export function stripCitationMarkers(text: string, growing = false): string {
  if (!HINTS.some((hint) => text.includes(hint))) return text;
  const held = growing ? (UNFINISHED.exec(text.slice(-MAX_HELD_CHARS))?.[0].length ?? 0) : 0;
  const whole = text.slice(0, text.length - held);
  return whole.replace(MARKERS, (all: string, space: string, markers: string, at: number) => {
    const names = Array.from(markers.matchAll(ENTITY), ([, name]) => name).join(" ");
    const endsPhrase = /^[\s.,;:!?)]?$/.test(whole.charAt(at + all.length));
    return names === "" && endsPhrase ? "" : space + names;
  });
}
