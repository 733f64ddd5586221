import { createMemoryStore, Pairings } from "@underway/host";
import { startTelegram } from "@underway/simulator";
import { expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { hosted, read } from "./testing/hosted.ts";

const EVE = { id: "66", name: 'Eve\u001b[2J\u202e"\nAdmitted' };
const PRINTED = String.raw`"Eve\u001b[2J\u202e\"\nAdmitted" (id 66)`;
const AGENT = `export default async function* ({ text }) {
  yield { type: "text_delta", text: "Echo: " + text };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const codeIn = (chat) => /underway pair (\S+)/.exec(read(chat))[1];

it("pairs, lists and removes beside a running host, with none of its tokens", async (test) => {
  const tokens = { MAIN: "100:secret-token-of-main", SHOP: "101:secret-token-of-shop" };
  const sim = await startTelegram({
    bots: [
      { username: "shop_bot", token: tokens.SHOP },
      { username: "main_bot", token: tokens.MAIN },
    ],
  });
  test.onTestFinished(() => sim.close());
  const accounts = { main: { botToken: "${MAIN}" }, shop: { botToken: "${SHOP}" } };
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": {
      agents: { default: { type: "module", path: "agent.mjs" } },
      channels: { telegram: { apiRoot: sim.apiRoot, accounts } },
    },
  });
  const pair = (...args) => underway(test, dir, ["pair", ...args]).exited;
  const refusal = (status, text) => ({ status, stdout: "", stderr: expect.stringContaining(text) });
  expect(await pair("AAAA-AAAA")).toEqual(refusal(1, "no bot has run"));

  const host = underway(test, dir, ["run"], tokens);
  const chat = sim.dm(EVE);
  chat.say("Hello");
  const code = String(await eventually(() => codeIn(chat)));
  expect(host.output.stderr).toMatch(/admits nobody.*pair CODE/);
  const [listed, elsewhere, unknown, bare] = await Promise.all([
    pair("--list"),
    pair(code, "--account", "telegram/main"),
    pair(code, "--account", "slack"),
    pair(),
  ]);
  expect(listed.stdout).toContain(`telegram/shop\n  pending  ${PRINTED}: ${code}, for `);
  expect(elsewhere).toEqual(refusal(1, "is wrong, has expired or was used already"));
  expect(unknown).toEqual(refusal(2, "Use one of telegram/main, telegram/shop"));
  expect(bare).toEqual(refusal(2, "pair --list"));

  expect(await pair(...code.toLowerCase().split("-"))).toMatchObject({
    status: 0,
    stdout: `Admitted ${PRINTED} to telegram/shop. They can write to it now.\n`,
  });
  chat.say("Again");
  await eventually(() => expect(read(chat)).toContain("Echo: Again"));
  const [reused, after] = await Promise.all([pair(code), pair("--list")]);
  expect(reused).toEqual(refusal(1, "used already"));
  expect(after.stdout).toContain(`telegram/shop\n  paired   ${PRINTED}, since `);

  expect((await pair("--remove", "66")).stdout).toBe(`Removed ${PRINTED} from telegram/shop.\n`);
  expect(await pair("--remove", "66")).toEqual(refusal(1, "Nobody with the id"));
}, 120_000);

it("leaves a paired person out where groups have their own allowFrom", async (test) => {
  async function* agent() {
    yield { type: "text_delta", text: "Welcome." };
  }
  const store = createMemoryStore();
  const settings = { allowFrom: [], inGroups: { allowFrom: [] } };
  const { sim, clock, settle } = await hosted(test, "telegram", agent, settings, { store });
  const [direct, group] = [sim.dm(EVE), sim.group()];
  direct.say("Hello");
  await settle();
  await new Pairings(store, "telegram/default", clock).admit(codeIn(direct));
  direct.say("Hello");
  group.say("Hello", { from: EVE, mention: true });
  await settle();
  expect(read(direct)).toContain("Welcome.");
  expect(read(group)).toBe("");
});
