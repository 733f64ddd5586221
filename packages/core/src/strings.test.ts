import { describe, expect, it } from "vitest";
import { en } from "./locales/en.ts";
import { resolveSettings } from "./settings-schema.ts";
import { LOCALES, STRING_KEYS, stringsFor } from "./strings.ts";
import { formatDuration } from "./view/format.ts";

/** A command works only with a space, or the edge of its line, on both sides. */
const TYPED =
  /(?<=^|\s)(?:(?:\{prefix\}|\/)(?:\{command\}|[a-z]+)(?: default| \{code\})?|(?:underway|npm start --) pair \{code\}|"allowFrom")(?=$|[\s.])/g;

const found = (strings, pattern) =>
  Object.fromEntries(STRING_KEYS.map((key) => [key, strings[key].match(pattern)?.toSorted()]));

describe.each(LOCALES.filter((locale) => locale !== "en"))("%s", (locale) => {
  const strings = stringsFor(locale, {});

  it("has the placeholders of English", () => {
    expect(found(strings, /\{\w*\}?|\}/g)).toEqual(found(en, /\{\w*\}?|\}/g));
  });

  it("keeps what is typed as it must be typed", () => {
    expect(found(strings, TYPED)).toEqual(found(en, TYPED));
    expect(strings.typeToDecide.match(TYPED)).toContain("/approve {code}");
  });

  it("has the icons of English", () => {
    const icon = /\p{Extended_Pictographic}/gu;
    expect(found(strings, icon)).toEqual(found(en, icon));
  });
});

it.each(["zh", "ru", "ja"])("leaves no English word in %s", (locale) => {
  const prose = Object.values(stringsFor(locale, {}))
    .join("\n")
    .replace(TYPED, "")
    .replace(/\{\w+\}/g, "");
  expect(prose.match(/[a-z]{3,}/gi)).toBeNull();
});

it("puts no Russian word after a count that would have to agree with it", () => {
  const counted = /(?<=\{(?:count|position|seconds|minutes|input|output|limit)\}\s)\p{L}+/gu;
  const words = Object.values(stringsFor("ru", {})).flatMap((text) => text.match(counted) ?? []);
  expect(new Set(words)).toEqual(new Set(["ч", "мин", "с", "Б", "КБ", "МБ", "на"]));
});

it.each([
  ["en", "1.5s", "1h 2m 5s"],
  ["zh", "1.5秒", "1小时 2分 5秒"],
  ["es", "1,5 s", "1 h 2 min 5 s"],
  ["de", "1,5 Sek.", "1 Std. 2 Min. 5 Sek."],
  ["ru", "1,5 с", "1 ч 2 мин 5 с"],
  ["ja", "1.5秒", "1時間 2分 5秒"],
])("writes durations in %s as %s and %s", (locale, ...texts) => {
  const { strings } = resolveSettings({ locale });
  expect([1500, 3_725_000].map((ms) => formatDuration(ms, strings))).toEqual(texts);
});

describe("locale", () => {
  it.each([
    ["zh-CN", "zh"],
    ["zh-Hans-CN", "zh"],
    ["es_MX", "es"],
    ["es-419", "es"],
    [" DE-at ", "de"],
    ["ru_RU.UTF-8", "ru"],
  ])("takes %j as %s", (tag, locale) => {
    expect(resolveSettings({ locale: tag })).toEqual(resolveSettings({ locale }));
    expect(resolveSettings({ locale: tag }).locale).toBe(locale);
  });

  it.each(["fr", "", "english", "de, en", "constructor"])("refuses %j", (locale) => {
    expect(() => resolveSettings({ locale })).toThrow('"en", "zh", "es", "de", "ru", "ja"');
  });

  it("gives way to a single replacement", () => {
    const { strings } = resolveSettings({ locale: "zh", strings: { stop: "停" } });
    expect(strings).toMatchObject({ stop: "停", searching: "🔍 搜索中" });
  });
});
