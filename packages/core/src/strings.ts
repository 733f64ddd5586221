import { en } from "./locales/en.ts";

export type StringKey = keyof typeof en;

/** Every text that Underway itself shows. `{name}` marks a value that is filled in. */
export type Strings = Readonly<Record<StringKey, string>>;

export const STRING_KEYS = Object.keys(en) as [StringKey, ...StringKey[]];

export const LOCALES = ["en"] as const;
export type Locale = (typeof LOCALES)[number];

const TRANSLATIONS: Readonly<Record<Locale, Strings>> = { en };

export function stringsFor(locale: Locale, replacements: Partial<Strings>): Strings {
  return { ...TRANSLATIONS[locale], ...replacements };
}

export const PLACEHOLDER = /\{(\w+)\}/g;

/** Fills a string's placeholders in one pass, so a value is never itself read as a template. */
export function fill(template: string, values: Readonly<Record<string, string | number>>): string {
  return template.replace(PLACEHOLDER, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : placeholder,
  );
}
