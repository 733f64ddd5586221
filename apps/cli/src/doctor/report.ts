import { type Finding, silentLogger } from "@underway/core";
import { printable, shorten } from "@underway/core/internal";
import type { Secrets } from "@underway/delivery";
import { redactingLogger } from "@underway/delivery/internal";

/** Room for any advice, but not for the web page that a wrong address answers with. */
const MAX_LINE_CHARS = 600;
const LABELS: Readonly<Record<Finding["level"], string>> = {
  ok: "ok",
  warning: "warning",
  failure: "FAILED",
};
const LABEL_WIDTH = 9;

/** One subject's part of the report. What it quotes can neither leak a secret nor fake a line. */
export function formatFindings(
  title: string,
  findings: readonly Finding[],
  secrets: Secrets,
): string {
  const lines = [printable(title)];
  function add(label: string, text: string): void {
    const info = (_: unknown, redacted: string): void =>
      void lines.push(`  ${label.padEnd(LABEL_WIDTH)}${oneLine(redacted)}`);
    redactingLogger({ ...silentLogger, info }, () => secrets).info({}, text);
  }
  for (const { level, message, fix } of findings) {
    add(LABELS[level], message);
    if (fix !== undefined) add("", `Fix: ${fix}`);
  }
  return `${lines.join("\n")}\n\n`;
}

export function summarise(findings: readonly Finding[]): string {
  const count = (level: Finding["level"]): string => {
    const { length } = findings.filter((finding) => finding.level === level);
    return `${length} ${level}${length === 1 ? "" : "s"}`;
  };
  return `${count("failure")}, ${count("warning")}.`;
}

function oneLine(text: string): string {
  return shorten(printable(text.replaceAll(/\s+/g, " ").trim()), MAX_LINE_CHARS);
}
