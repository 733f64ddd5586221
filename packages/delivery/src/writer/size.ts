import type { Strings } from "@underway/core";
import { fill } from "@underway/core/internal";

/** A size in the units that file managers show, such as `1.5 MB`. */
export function formatBytes(bytes: number, strings: Strings): string {
  if (bytes < 2 ** 10) return fill(strings.bytes, { count: bytes });
  const [size, unit] =
    bytes < 2 ** 20 ? [bytes / 2 ** 10, strings.kilobytes] : [bytes / 2 ** 20, strings.megabytes];
  const count = String(Number(size.toFixed(1))).replace(".", () => strings.decimalMark);
  return fill(unit, { count });
}
