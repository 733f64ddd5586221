import { de } from "./locales/de.ts";
import { en, type StringKey, type Strings } from "./locales/en.ts";
import { es } from "./locales/es.ts";
import { ja } from "./locales/ja.ts";
import { ru } from "./locales/ru.ts";
import { zh } from "./locales/zh.ts";

export type { StringKey, Strings };

export const STRING_KEYS = Object.keys(en) as [StringKey, ...StringKey[]];

/** The languages of the built-in strings. */
export const LOCALES = ["en", "zh", "es", "de", "ru", "ja"] as const;
/** A language of the built-in strings. */
export type Locale = (typeof LOCALES)[number];

const TRANSLATIONS: Readonly<Record<Locale, Strings>> = { en, zh, es, de, ru, ja };

/** The language of a tag such as `de`, `zh-CN` or `es_MX.UTF-8`, if it is one of ours. */
export function localeOf(tag: string): Locale | undefined {
  const [, language] = /^([a-z]+)(?:[-_.][a-z\d]+)*$/.exec(tag.trim().toLowerCase()) ?? [];
  return LOCALES.find((locale) => locale === language);
}

export function stringsFor(locale: Locale, replacements: Partial<Strings>): Strings {
  // A replaced general heading also heads commands and edits, unless theirs are replaced too.
  const { approvalNeeded: heading } = replacements;
  const headings = heading && { askCommand: heading, askEdit: heading, askEdits: heading };
  return { ...TRANSLATIONS[locale], ...headings, ...replacements };
}

export const PLACEHOLDER = /\{(\w+)\}/g;

/** Fills a string's placeholders in one pass, so a value is never itself read as a template. */
export function fill(template: string, values: Readonly<Record<string, string | number>>): string {
  return template.replace(PLACEHOLDER, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : placeholder,
  );
}
