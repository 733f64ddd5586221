import { join } from "node:path";
import { resolveSettings } from "@underway/core";
import { LOCALES } from "@underway/core/internal";
import { readConfig } from "@underway/runtime";
import { describe, expect, it } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder } from "./testing/cli.ts";
import { hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

/** One row of Telegram's keyboard on a phone, which is less than Discord or Slack allow a label. */
const MAX_LABEL_CHARS = 32;
/** Telegram's limit for the note that answers a press. */
const MAX_NOTE_CHARS = 200;
const BUTTONS =
  "stop retry showAgain approve alwaysAllow deny details yesRunIt yesAlways cancel dismiss".split(
    " ",
  );

it.each(LOCALES)("has buttons in %s that fit every platform and differ", (locale) => {
  const { strings } = resolveSettings({ locale });
  const texts = BUTTONS.map((key) => strings[key]);
  expect(texts.filter((text) => text.length > MAX_LABEL_CHARS)).toEqual([]);
  expect(new Set(texts).size).toBe(BUTTONS.length);
  for (const note of [strings.notYours, strings.buttonExpired]) {
    expect(note.length).toBeLessThanOrEqual(MAX_NOTE_CHARS);
  }
});

it("refuses an unknown language in the config, and lists the choices", async (test) => {
  const dir = await folder(test, { "config.json": { defaults: { locale: "fr-FR" } } });
  await expect(readConfig(join(dir, "config.json"), CHANNELS)).rejects.toThrow(
    /defaults\.locale.*Unknown language.*"en", "zh", "es", "de", "ru", "ja"/s,
  );
});

describe.each(PLATFORMS)("on %s", (platform) => {
  it("shows a whole run in Chinese, with no English left", async (test) => {
    const policy = { action: "confirm", risk: "high" };
    async function* agent(_, { confirm }) {
      yield { type: "reasoning_delta", text: "想一想" };
      await world.clock.sleep(6000);
      yield { type: "tool_execution_start", callId: "1", toolName: "查找", stage: "searching" };
      await world.clock.sleep(70_000);
      yield { type: "tool_execution_end", callId: "1", status: "failed" };
      yield { type: "tool_execution_start", callId: "2", toolName: "部署", policy };
      await confirm({ callId: "2", toolName: "部署", risk: "high" });
      yield { type: "tool_execution_end", callId: "2" };
      yield { type: "usage", inputTokens: 12, outputTokens: 3 };
      yield { type: "text_delta", text: "部署好了。" };
    }
    const progress = { level: "verbose", showUsage: true, onFinish: "keep" };
    const world = await hosted(test, platform, agent, { locale: "zh-CN", progress });
    const chat = await world.ask("请部署");
    const frames = [];
    async function watch(seconds) {
      for (let second = 0; second < seconds; second += 3) {
        frames.push(read(chat), ...labels(chat));
        await world.settle(3000);
      }
    }
    await watch(75);
    for (const label of ["详情", "批准", "确定执行"]) {
      await world.press(chat, label);
      await watch(3);
    }

    const seen = frames.join("\n");
    for (const text of ["🔍 搜索中", "已运行", "部署 🟠 高", "已批准", "部署好了。", "词元"]) {
      expect(seen).toContain(text);
    }
    expect(seen).toMatch(/已完成，用时 \d分/);
    expect(seen.replaceAll("Ann", "").match(/[a-z]+/gi)).toBeNull();
    expect(world.sim.refused()).toEqual([]);
  });
});
