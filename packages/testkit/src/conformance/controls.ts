import assert from "node:assert/strict";
import type { Agent } from "@underway/core";
import { toolCall } from "../script.ts";
import type { Exchange } from "./exchange.ts";
import type { Rule, Stage } from "./stage.ts";

const deploy: Agent = async function* (_, { confirm }) {
  const allowed = await confirm({ toolName: "deploy", args: { to: "staging" }, risk: "low" });
  yield { type: "text_delta", text: allowed ? "Deployed." : "Left alone." };
};

/** Stop and approvals, by whatever means the platform has. */
export const controls: readonly Rule[] = [
  {
    name: "Stop ends the run for the asker alone, and keeps the text",
    async check(stage) {
      const steps = ["So far.", toolCall("bash", Infinity)];
      const asked = await stage.ask(stage.group(), "partial", steps);
      await stage.clock.advance(8000);
      await stop(stage, asked);
      await stage.clock.advance(30_000);
      const shown = asked.shown();
      assert.match(
        shown,
        /So far\.[^]*Stopped/,
        `After Stop the chat shows ${JSON.stringify(shown)}`,
      );
      assert.equal((await asked.done()).outcome, "stopped");
      assert.ok(!asked.labels().includes("Stop"), "The Stop button outlived the run");
      // A platform's own Stop closes its stream, which the bot may learn only by being refused.
      if (!stage.heard.some(({ type }) => type === "stop")) stage.assertNoneRefused();
    },
  },
  {
    name: "an approval shows its action, and is the asker's to give",
    async check(stage) {
      const asked = await stage.ask(stage.group(), "partial", deploy);
      await stage.clock.advance(5000);
      assert.match(asked.shown(), /deploy[^]*staging/, "The prompt does not show the action");
      await approve(stage, asked);
      await stage.clock.advance(30_000);
      assert.match(asked.shown(), /Deployed\./, "The approved action did not run");
      if (stage.transport.edit)
        assert.ok(!asked.labels().includes("Approve"), "The settled prompt kept its buttons");
      stage.assertNoneRefused();
    },
  },
];

function hasButtons({ transport }: Stage, { inbound }: Exchange): boolean {
  return transport.capabilities(inbound.address).buttons;
}

async function stop(stage: Stage, asked: Exchange): Promise<void> {
  // With nothing to press, a person types a command, which the host turns into this.
  if (!hasButtons(stage, asked) || !stage.transport.edit) return asked.run.stop();
  if (asked.labels().includes("Stop")) return pressInTurn(stage, asked, "Stop");
  const { chat } = asked;
  assert.ok(chat.pressNativeStop !== undefined, "There is no Stop on screen");
  await stage.act("the platform's own Stop", () => chat.pressNativeStop?.({ from: stage.asker }));
}

async function approve(stage: Stage, asked: Exchange): Promise<void> {
  if (hasButtons(stage, asked)) return pressInTurn(stage, asked, "Approve");
  const [, code] = /\/approve (\S+)/.exec(asked.shown()) ?? [];
  assert.ok(code, "The prompt has neither buttons nor a code to type");
  assert.equal(asked.run.decide(code, "allow", asked.inbound.user), "accepted");
}

/** A bystander presses to no effect, and then the asker presses. */
async function pressInTurn(stage: Stage, asked: Exchange, label: string): Promise<void> {
  const refused = await stage.press(asked.chat, label, stage.bystander);
  await stage.clock.advance(5000);
  assert.ok(asked.labels().includes(label), `A bystander's press of ${label} took effect`);
  const accepted = await stage.press(asked.chat, label);
  if (stage.driver.lacks?.includes("acknowledge")) return;
  assert.ok(
    refused.acknowledged && accepted.acknowledged,
    'A press was not acknowledged. If the platform cannot do that, put "acknowledge" in lacks',
  );
  assert.match(refused.note ?? "", /not yours/, "The bystander was not told privately");
}
