import { controls } from "./controls.ts";
import type { Driver, TestPlatform } from "./driver.ts";
import { faults } from "./faults.ts";
import { files } from "./files.ts";
import { hearing } from "./hearing.ts";
import { pointing } from "./pointing.ts";
import { showing } from "./showing.ts";
import { Stage } from "./stage.ts";

/** One test, for any runner. */
export interface Check {
  readonly name: string;
  /** Rejects with what a reader would have seen go wrong. */
  readonly run: () => Promise<void>;
}

/**
 * The checks that a chat channel must pass, less those about what its platform lacks. Each starts a
 * platform and a connection of its own, so they can run in any order.
 *
 * ```ts
 * for (const { name, run } of conformance(driver)) test(name, run);
 * ```
 */
export function conformance<Platform extends TestPlatform>(driver: Driver<Platform>): Check[] {
  return [...hearing, ...showing, ...faults, ...controls, ...files, ...pointing]
    .filter((rule) => rule.applies?.(driver) ?? true)
    .map((rule) => ({ name: rule.name, run: () => Stage.play(driver, rule) }));
}
