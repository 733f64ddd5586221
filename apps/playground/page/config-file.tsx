import type { VNode } from "preact";
import { useState } from "preact/hooks";

export function ConfigFile({ text, isDemo }: { text: string; isDemo: boolean }): VNode {
  const [copy, setCopy] = useState<{ text: string; outcome: string }>();
  const onCopy = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setCopy({ text, outcome: "Copied" }),
      () => setCopy({ text, outcome: "Select it to copy" }),
    );
  return (
    <section class="panel config" aria-label="config.json">
      <header>
        <h2>config.json</h2>
        <button type="button" aria-live="polite" onClick={onCopy}>
          {copy?.text === text ? copy.outcome : "Copy"}
        </button>
      </header>
      <pre tabIndex={0}>{text}</pre>
      <p>
        Keep the channels that you use, put their tokens in <code>.env</code>, and add your id to{" "}
        <code>allowFrom</code>.{!isDemo && " Your own agents stay in your file, and are not shown."}
      </p>
    </section>
  );
}
