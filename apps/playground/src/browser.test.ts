import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, expect, it } from "vitest";
import { PATIENCE, playground } from "./testing/served.ts";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const executablePath = BROWSERS.flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
).find((path) => existsSync(path));

if (!executablePath) {
  if (process.env.CI) throw new Error("CI must run the browser test, but no Chromium is on PATH.");
  process.stderr.write("SKIPPED: the playground's browser test, as no Chromium is on PATH.\n");
}

async function open(test) {
  const served = await playground(test);
  const browser = await chromium.launch({ executablePath });
  test.onTestFinished(() => browser.close());
  const page = await (await browser.newContext()).newPage();
  page.setDefaultTimeout(PATIENCE.timeout);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (it) => it.url().startsWith(served.url) || faults.push(it.url()));
  await page.goto(served.url);

  const panes = ["Telegram", "Discord", "Slack"].map((name) => page.getByRole("log", { name }));
  const fromBot = (pane) => pane.locator(".bot .text").allInnerTexts();
  return {
    ...served,
    page,
    panes,
    faults,
    type: async (text) => {
      await page.getByRole("textbox", { name: "Message" }).fill(text);
      await page.keyboard.press("Enter");
    },
    expectEverywhere: async (text) => {
      for (const pane of panes)
        await expect.poll(() => fromBot(pane), PATIENCE).toContainEqual(text);
    },
  };
}

describe.runIf(executablePath)("the playground in a browser", { timeout: 180_000 }, () => {
  it("shows one run in three panes, and takes its approval from one", async (test) => {
    const { page, panes, faults, type, expectEverywhere, endSearch, runs } = await open(test);
    await type("search");
    await expectEverywhere(expect.stringContaining("Searching"));
    await endSearch();
    await expectEverywhere(expect.stringContaining("Waiting for approval"));
    await expectEverywhere(expect.stringContaining("Approval needed: order"));

    await panes[1].getByRole("button", { name: "Approve" }).press("Enter");
    await expectEverywhere("The tea is ordered.");
    await expectEverywhere(expect.stringContaining("approved by"));
    for (const pane of panes) {
      await expect.poll(() => pane.getByRole("button").count(), PATIENCE).toBe(0);
      expect(await pane.locator("strong").allInnerTexts()).toContain("tea");
    }
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Discord messages");
    expect(await page.getByRole("region", { name: "Timeline" }).innerText()).toMatch(
      /Telegram \d+ calls[^]*approval_resolved allow/,
    );
    expect(await runs()).toEqual(["search"]);
    expect(faults).toEqual([]);
  });

  it("works in more tabs than a browser has connections, and when the first is closed", async (test) => {
    const { page, url } = await open(test);
    let last = page;
    for (let tabs = 1; tabs < 7; tabs++) {
      last = await page.context().newPage();
      await last.goto(url);
    }
    const say = async (text) => {
      await last.getByRole("textbox", { name: "Message" }).fill(text);
      await last.keyboard.press("Enter");
      const shown = () => last.getByRole("log", { name: "Slack" }).innerText();
      await expect.poll(shown, PATIENCE).toContain(`turns: ${text}`);
    };
    await say("one");
    await page.close();
    await say("two");
  });

  it("keeps an approval's buttons in view, and a table's rows whole, in a small window", async (test) => {
    const { page, panes, type, endSearch } = await open(test);
    await page.setViewportSize({ width: 390, height: 664 });
    await type("Prices\n\n| Tea | Price |\n| - | - |\n| Sencha | 12 |");
    const table = panes[0].locator(".bot pre");
    expect(await table.evaluate((it) => getComputedStyle(it).whiteSpace)).toBe("pre");
    const cells = () => panes[2].locator(".bot td").allInnerTexts();
    await expect.poll(cells, PATIENCE).toEqual(["Sencha", "12"]);

    await endSearch();
    await type("search");
    const isInView = (pane, name) =>
      pane.getByRole("button", { name, exact: true }).evaluate((button) => {
        const { left, right, top, bottom } = button.getBoundingClientRect();
        const x = (left + right) / 2;
        return [top + 1, bottom - 1].every((y) => document.elementFromPoint(x, y) === button);
      });
    const expectButtons = async (pane) => {
      for (const name of ["Approve", "Deny"])
        await expect.poll(() => isInView(pane, name), PATIENCE).toBe(true);
    };
    await expectButtons(panes[0]);
    for (const [index, name] of ["Discord", "Slack"].entries()) {
      await page.getByRole("navigation").nth(index).getByRole("button", { name }).click();
      await expectButtons(panes[index + 1]);
    }
    await page.setViewportSize({ width: 1366, height: 650 });
    for (const pane of panes) await expectButtons(pane);
  });

  it("keeps markup as text, and works its switches from the keyboard", async (test) => {
    const { page, panes, faults, type, expectEverywhere } = await open(test);
    const markup = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
    await type(markup);
    await expectEverywhere(`Heard after 0 turns: ${markup}`);
    for (const pane of panes) expect(await pane.locator("img, script").count()).toBe(0);
    expect(await page.title()).toBe("Underway playground");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Message");

    await page.getByRole("radio", { name: "partial" }).press("ArrowRight");
    const config = page.getByRole("region", { name: "config.json" });
    await expect.poll(() => config.innerText(), PATIENCE).toContain('"streamMode": "block"');
    expect(faults).toEqual([]);

    const file = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") };
    await page.locator("input[type=file]").setInputFiles(file);
    await expect
      .poll(() => page.getByRole("alert").innerText(), PATIENCE)
      .toContain("notes.txt:1: this is not JSON");
  });
});
