import { ANY_SIGN } from "./readings.ts";

/** A node of the prefix tree of all spellings. */
export interface Prefix {
  readonly next: Map<string, Prefix>;
  readonly length: number;
  readonly isEncoded: boolean;
  /** Set where a whole spelling ends. */
  name?: string;
}

const SIGN = /[^A-Za-z\d]/;

export function newPrefix(length: number, isEncoded: boolean): Prefix {
  return { next: new Map(), length, isEncoded };
}

export function insert(root: Prefix, spelling: string): Prefix {
  return spelling.split("").reduce((prefix, unit) => {
    const next = prefix.next.get(unit) ?? newPrefix(prefix.length + 1, root.isEncoded);
    prefix.next.set(unit, next);
    return next;
  }, root);
}

/** The prefixes that `meaning` extends this one to. */
export function follow(from: Prefix, meaning: string): Prefix[] {
  if (meaning === ANY_SIGN) {
    return [...from.next].flatMap(([unit, next]) => (SIGN.test(unit) ? [next] : []));
  }
  let prefix: Prefix | undefined = from;
  for (let at = 0; prefix && at < meaning.length; at++)
    prefix = prefix.next.get(meaning.charAt(at));
  return prefix ? [prefix] : [];
}
