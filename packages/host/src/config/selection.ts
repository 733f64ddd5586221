import { type Faults, WHOLE_FILE } from "./faults.ts";
import { suggest } from "./suggestions.ts";
import { quote } from "./tree.ts";

/** The accounts named on the command line, each as `channel` or `channel/account`. */
export class Selection {
  readonly #wanted: readonly string[];

  constructor(wanted: readonly string[] = []) {
    this.#wanted = wanted;
  }

  get isEverything(): boolean {
    return this.#wanted.length === 0;
  }

  hasChannel(channel: string): boolean {
    return this.isEverything || this.#wanted.some((entry) => entry.split("/")[0] === channel);
  }

  hasAccount(channel: string, account: string): boolean {
    return (
      this.isEverything || this.#wanted.some((entry) => covers(entry, `${channel}/${account}`))
    );
  }

  /** Reports each entry that would start nothing. `ids` are those of all accounts in the file. */
  check(ids: readonly string[], disabled: readonly string[], faults: Faults): void {
    for (const entry of this.#wanted) {
      const covered = ids.filter((id) => covers(entry, id));
      if (covered.length === 0) {
        const choices = entry.includes("/")
          ? ids
          : [...new Set(ids.map((id) => id.replace(/\/.*/, "")))];
        faults.add(WHOLE_FILE, `No account matches ${quote(entry)}. ${suggest(entry, choices)}`);
      } else if (covered.every((id) => disabled.includes(id))) {
        faults.add(WHOLE_FILE, `${quote(entry)} is switched off. Set its "enabled" to true.`);
      }
    }
  }
}

function covers(entry: string, accountId: string): boolean {
  return accountId === entry || accountId.startsWith(`${entry}/`);
}
