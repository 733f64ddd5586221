import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  agent,
  faultsOf,
  folder,
  FULL,
  load,
  sources,
  telegram,
  TOKEN,
} from "../testing/config-files.ts";
import { loadConfig } from "./load.ts";

const llm = (keys) => agent(`"type": "llm", "model": "m", ${keys}`);
const account = (keys) => telegram(`"accounts": { "shop": { ${keys} } }`);

describe("one problem gives one fault, which names the cause", () => {
  it.each([
    ["", "The file is empty"],
    ["// nothing", "The file is empty"],
    ["[]", "must hold one object"],
    ["{ “channels”: {} }", "Curly quotes"],
    ["{ 'channels': {} }", "Single quotes"],
    ["{ channels: {} }", "double quotes"],
    ['{ "agents": {}\n "channels": {} }', "2 : A comma is missing"],
    ['{ "channels": { ', 'closing "}"'],
    [telegram(`"botToken": ${TOKEN}`), "1 :"],
    [llm('"workspace": "C:\\temp\\new"'), "workspace: A single backslash"],
    [llm('"workspace": "C:\\Users\\me"'), "A single backslash"],
    [llm('"workspace": "work\\temp"'), "workspace: A single backslash"],
    [
      agent('"type": "command", "command": "x", "args": ["src\\test.py"]'),
      "args[0]: A single backslash",
    ],
    [agent('"type": "command", "command": "x", "args": "a.py --fast"'), "Expected a list"],
    [
      telegram('"streamMode": "off",\n"streamMode": "block"'),
      "2 channels.telegram.streamMode: Duplicate key, first set on line 1",
    ],
    [telegram('"__proto__": { "allowFrom": "*" }'), "reserved"],
    [telegram('"constructor": 1'), "Unknown key"],
    [telegram('"streamode": "off"'), 'Did you mean "streamMode"?'],
    [telegram('"stream_mode": "off"'), 'Did you mean "streamMode"?'],
    [telegram('"acounts": { "a": {} }'), 'Did you mean "accounts"?'],
    [telegram('"streamMode": "parital"'), 'Unknown value "parital". Did you mean "partial"?'],
    [telegram('"streamMode": true'), 'Choose from "off"'],
    [telegram('"streamMode": null'), 'Choose from "off"'],
    [telegram(`"streamMode": "${TOKEN}"`), "Unknown value."],
    [telegram(`"${TOKEN}": {}`), "telegram.1234…: Unknown key"],
    [telegram('"strings": { "thinkng": "Hmm" }'), 'Did you mean "thinking"?'],
    [telegram('"approvalTimeoutMs": "30s"'), "no unit"],
    [telegram('"approvalTimeoutMs": 30.000'), "thousands separator"],
    [telegram('"approvalTimeoutMs": -1'), "Too small"],
    [telegram('"allowFrom": ["@alice"]'), "allowFrom[0]: Write the id"],
    [telegram('"allowFrom": "@alice"'), "allowFrom: Write the id"],
    [telegram('"allowFrom": "1, 2"'), "Expected a list"],
    [telegram('"allowFrom": [1.23457e+18]'), "rounded"],
    [telegram('"allowFrom": [true]'), "allowFrom[0]: Expected"],
    [telegram('"allowFrom": [null]'), "not null. Give it a value, or remove it."],
    [telegram('"approvers": "*"'), 'only in "allowFrom"'],
    [telegram('"chats": { "@room": {} }'), "Write the id"],
    [telegram('"level": "verbose"'), 'belongs inside "progress"'],
    [telegram('"inGroups": { "enabled": false }'), "belongs directly inside"],
    [telegram('"inGroups": "off"'), "Expected an object"],
    [telegram(`"accounts": { "botToken": "${TOKEN}" }`), "belongs in an account"],
    [telegram('"accounts": {}'), "no account here"],
    [telegram('"accounts": { "a/b": {} }'), "Name an account"],
    [telegram('"agent": "defualt"'), 'no such agent under "agents". Did you mean "default"?'],
    [telegram('"apiRoot": "api host"'), "whole URL"],
    [
      telegram('"streamMode": "x", "accounts": { "default": { "streamMode": "off" } }'),
      "telegram.streamMode",
    ],
    [account(`"token": "${TOKEN}"`), 'Write "botToken" instead'],
    [account('"tokenFile": "t.txt"'), 'Write "botToken" instead'],
    [telegram('"streaming": true'), 'Write "streamMode" instead'],
    [telegram('"dmPolicy": "open"'), 'Write "allowFrom" instead'],
    [telegram('"groupPolicy": "open"'), 'Write "allowChats" instead'],
    [account(""), "accounts.shop.botToken: This key is required"],
    [account('"botToken": " "'), "holds no secret"],
    [account('"botToken": "${NOPE}"'), "The variable NOPE is not set"],
    [account('"botToken": "$TG_MAIN"'), "with the braces"],
    [account('"botToken": "${TG_MAIN"'), "Write a variable as"],
    [
      telegram(`"accounts": { "default": {}, "b": { "botToken": "${TOKEN} " } }`),
      "telegram/b has the same botToken as telegram/default",
    ],
    ['{ "channels": { "slack": {} } }', "or set SLACK_BOT_TOKEN"],
    ['{ "channels": { "Telegram": {} } }', 'Unknown channel. Did you mean "telegram"?'],
    [
      '{ "channels": { "own": { "package": "missing" } } }',
      "package: The channel cannot be loaded: Cannot find missing",
    ],
    ['{ "apiRoot": "x" }', 'belongs in an account of "slack" or "telegram".'],
    ['{ "token": "x" }', 'Write "botToken" instead. It belongs in an account of'],
    ['{ "args": [] }', 'belongs in an agent of type "command", under "agents".'],
    ['{ "telegram": {} }', 'belongs directly inside "channels"'],
    ['{ "streamMode": "off" }', 'belongs directly inside "defaults"'],
    ['{ "agents": { "type": "llm", "model": "m" } }', "An agent needs a name"],
    [agent('"model": "m"'), 'type: This key is required. Add it, as one of "demo"'],
    [agent('"type": "comand"'), 'Did you mean "command"?'],
    [agent('"type": "llm", "modle": "m"'), 'Did you mean "model"?'],
    [llm('"mcpServers": { "a": { "command": "x", "cdw": "." } }'), "mcpServers.a.cdw: Unknown key"],
  ])("%s", async (file, message) => {
    const faults = await faultsOf(file);
    expect(faults).toEqual([expect.stringContaining(message)]);
    expect(faults[0]).not.toMatch(/AAH|x\.js/);
  });
});

describe("the file itself", () => {
  it("reports all faults at once, in order, and an inherited one once", async () => {
    const file = FULL.replace('"verbose"', '"loud"')
      .replace("${TG_SHOP}", "${GONE}")
      .replace('"system"', '"sytem"');
    await expect(load(file)).rejects.toThrow(
      /^.*config.json:10: agents.default.sytem: .*\n.*:16: defaults.progress.level: .*\n.*:28: channels.telegram.accounts.store.botToken: .*$/,
    );
  });

  it.each([
    [
      "Windows-1252",
      Buffer.from(FULL, "latin1"),
      "10 agents.default.system: This text is not UTF-8",
    ],
    ["UTF-32", Buffer.from("{\0\0\0}\0\0\0"), "UTF-32"],
    ["over a mebibyte", " ".repeat(2 ** 20 + 1), "limit of 1 MiB"],
    ["deep nesting", "[".repeat(100_000), "limit of 32 levels"],
    ["deep nesting among stray brackets", `{"a":${"[},".repeat(50_000)}`, "limit of 32 levels"],
  ])("refuses %s", async (_, file, message) => {
    expect(await faultsOf(file)).toEqual([expect.stringContaining(message)]);
  });

  it("refuses a Windows-1252 value in .env", async () => {
    const dotEnv = Buffer.from("PROMPT=café", "latin1");
    expect(await faultsOf(llm('"system": "${PROMPT}"'), { dotEnv })).toEqual([
      expect.stringContaining("PROMPT is not UTF-8"),
    ]);
  });

  it("counts the faults past a hundred", async () => {
    const faults = await faultsOf(
      Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`k${n}`, n])),
    );
    expect(faults.slice(100)).toEqual(["- : There are 30 more faults."]);
  });

  it("names a folder and a missing file", async () => {
    await expect(loadConfig(folder(), sources())).rejects.toThrow("This is a folder");
    await expect(loadConfig(join(folder(), "config.json"), sources())).rejects.toThrow(
      "no such file",
    );
  });
});
