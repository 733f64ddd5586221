import { distance } from "fastest-levenshtein";

const MAX_CHOICES_LISTED = 16;

/** Without the differences of case and separator that tell `stream_mode` from `streamMode`. */
export function normalized(word: string): string {
  return word.toLowerCase().replaceAll(/[\s_-]/g, "");
}

/** The choice that `word` is most likely a typo of, if any is near. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const allowed = Math.min(3, Math.max(1, Math.floor((word.length + 1) / 3)));
  const [best] = choices
    .map((choice) => ({ choice, edits: distance(normalized(word), normalized(choice)) }))
    .toSorted((a, b) => a.edits - b.edits);
  return best && best.edits <= allowed ? best.choice : undefined;
}

/** A sentence that offers the nearest choice, or else lists them. */
export function suggest(word: string, choices: readonly string[]): string {
  const near = nearest(word, choices);
  return near === undefined ? listChoices(choices) : `Did you mean "${near}"?`;
}

export function listChoices(choices: readonly string[]): string {
  if (choices.length === 0) return "There are none to choose from.";
  const listed = choices.slice(0, MAX_CHOICES_LISTED).map((choice) => `"${choice}"`);
  return `Choose from ${listed.join(", ")}${choices.length > listed.length ? ", …" : "."}`;
}
