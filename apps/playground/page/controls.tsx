import type { VNode } from "preact";
import { type Choices, type Snapshot, type Trouble, TROUBLES } from "../src/protocol.ts";
import type { Send } from "./connection.ts";

const HINTS: Readonly<Record<Choices["streamMode" | "level"], string>> = {
  off: "Only the answer",
  progress: "A live status, then the answer",
  partial: "A live status, and the answer as it is written",
  block: "Each step as a message that stays",
  minimal: "Only errors",
  normal: "What the agent is doing",
  verbose: "Arguments and results too",
};

const TROUBLE_FACES: Readonly<Record<Trouble, { label: string; hint: string }>> = {
  "rate-limit": { label: "429", hint: "Each platform refuses its next write, and asks for a wait" },
  "server-error": { label: "502", hint: "Each platform fails its next write" },
  "lost-reply": { label: "Lost reply", hint: "The next write is carried out, but never confirmed" },
  "agent-failure": { label: "Agent crash", hint: "The run in progress fails" },
};

export function Controls({ snapshot, send }: { snapshot: Snapshot; send: Send }): VNode {
  const { modes, levels, choices, running } = snapshot;
  const choose = (change: Partial<Choices>): void => void send({ type: "choose", choices: change });
  return (
    <div class="controls">
      <Switch
        name="Mode"
        options={modes}
        value={choices.streamMode}
        onPick={(streamMode) => choose({ streamMode })}
      />
      <Switch
        name="Level"
        options={levels}
        value={choices.level}
        onPick={(level) => choose({ level })}
      />
      <fieldset>
        <legend>Options</legend>
        <div class="segments">
          <Toggle
            name="native"
            hint="Telegram's drafts and Slack's streams, in place of edits"
            isOn={choices.nativeStreaming}
            onToggle={(nativeStreaming) => choose({ nativeStreaming })}
          />
          <Toggle
            name="fold"
            hint="Words before a tool call show in the status, and the answer stands alone"
            isOn={choices.narration === "fold"}
            onToggle={(isOn) => choose({ narration: isOn ? "fold" : "keep" })}
          />
          <Toggle
            name="receipt"
            hint="A line at the end says what was done"
            isOn={choices.onFinish !== "delete"}
            onToggle={(isOn) => choose({ onFinish: isOn ? "collapse" : "delete" })}
          />
        </div>
      </fieldset>
      <fieldset>
        <legend>Inject</legend>
        <div class="troubles">
          {TROUBLES.map((trouble) => (
            <button
              key={trouble}
              type="button"
              title={TROUBLE_FACES[trouble].hint}
              // A disabled button would drop the keyboard's focus.
              aria-disabled={trouble === "agent-failure" && !running}
              onClick={() => void send({ type: "inject", trouble })}
            >
              {TROUBLE_FACES[trouble].label}
            </button>
          ))}
        </div>
      </fieldset>
    </div>
  );
}

interface SwitchProps<Value> {
  readonly name: string;
  readonly options: readonly Value[];
  readonly value: Value;
  readonly onPick: (value: Value) => void;
}

function Switch<Value extends keyof typeof HINTS>(props: SwitchProps<Value>): VNode {
  const { name, options, value, onPick } = props;
  return (
    <fieldset>
      <legend>{name}</legend>
      <div class="segments">
        {options.map((option) => (
          <label key={option} title={HINTS[option]}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onPick(option)}
            />
            <span>{option}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ToggleProps {
  readonly name: string;
  readonly hint: string;
  readonly isOn: boolean;
  readonly onToggle: (isOn: boolean) => void;
}

function Toggle({ name, hint, isOn, onToggle }: ToggleProps): VNode {
  return (
    <label title={hint}>
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ currentTarget }) => onToggle(currentTarget.checked)}
      />
      <span class="toggle">{name}</span>
    </label>
  );
}
