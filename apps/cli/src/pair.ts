import { existsSync } from "node:fs";
import type { User } from "@underway/core";
import { printable } from "@underway/core/internal";
import { loadStateConfig, Pairings } from "@underway/host";
import { openStore, UsageError } from "@underway/runtime";
import { chosenAccounts } from "./chosen-accounts.ts";

const MINUTE_MS = 60_000;

export interface PairOptions {
  /** As typed. Empty if none was. */
  readonly code: string;
  readonly list?: true;
  readonly remove?: string;
  /** `channel` or `channel/account`. */
  readonly account?: string;
}

/** Admits a code's holder, removes a person, or lists both kinds. It works beside a running host. */
export async function pair(file: string, options: PairOptions): Promise<void> {
  const { code, remove } = options;
  if ([code !== "", options.list, remove !== undefined].filter(Boolean).length !== 1) {
    throw new UsageError("Write one of: pair CODE, pair --list, pair --remove ID.");
  }
  const config = await loadStateConfig(file, process.env);
  const ids = chosenAccounts(config.accountIds, options.account);
  if (!config.store && !existsSync(config.stateDir)) {
    throw new Error(`There is no ${config.stateDir}, so no bot has run with ${file} yet.`);
  }
  const store = await openStore(config, { guest: true });
  try {
    const accounts = ids.map((id) => new Pairings(store, id));
    if (remove !== undefined) print(await removeFrom(accounts, remove.trim()));
    else print(options.list ? await listOf(accounts) : await admitTo(accounts, code));
  } finally {
    await store.close();
  }
}

async function admitTo(accounts: readonly Pairings[], code: string): Promise<string> {
  for (const pairings of accounts) {
    const person = await pairings.admit(code);
    if (person) return `Admitted ${who(person)} to ${pairings.account}. They can write to it now.`;
  }
  throw new Error(
    `The code ${quoted(code)} is wrong, has expired or was used already. ` +
      '"pair --list" shows those that are pending. Whoever has none gets one by writing to the bot.',
  );
}

async function removeFrom(accounts: readonly Pairings[], id: string): Promise<string> {
  const found: { pairings: Pairings; person: User }[] = [];
  for (const pairings of accounts) {
    const person = (await pairings.people()).find((it) => it.id === id);
    if (person) found.push({ pairings, person });
  }
  const [first, second] = found;
  if (!first) {
    throw new Error(`Nobody with the id ${quoted(id)} is paired. "pair --list" shows who is.`);
  }
  if (second) {
    const ids = found.map(({ pairings }) => pairings.account).join(", ");
    throw new UsageError(`That id is paired with ${ids}. Choose one with --account.`);
  }
  await first.pairings.remove(id);
  return `Removed ${who(first.person)} from ${first.pairings.account}.`;
}

async function listOf(accounts: readonly Pairings[]): Promise<string> {
  const lines: string[] = [];
  for (const pairings of accounts) {
    const pending = (await pairings.pending()).map((holder) => {
      const minutes = Math.ceil((holder.expiresAt - Date.now()) / MINUTE_MS);
      return `  pending  ${who(holder)}: ${holder.code}, for ${minutes} min more`;
    });
    const paired = (await pairings.people()).map((person) => {
      const day = new Date(person.pairedAt).toISOString().slice(0, "YYYY-MM-DD".length);
      return `  paired   ${who(person)}, since ${day}`;
    });
    const rows = [...pending, ...paired];
    lines.push(pairings.account, ...(rows.length > 0 ? rows : ["  nobody is pending or paired"]));
  }
  return lines.join("\n");
}

/** A stranger chose the name, so it stays on its line and between its quotes. */
function who({ id, name }: User): string {
  return name ? `${quoted(name)} (id ${id})` : `id ${id}`;
}

function quoted(text: string): string {
  return printable(JSON.stringify(text));
}

function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
