const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Every mention and link is written in angle brackets, so text without them can ping nobody. */
export function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** What the person typed, from the markup that Slack made of it. */
export function decode(mrkdwn: string): string {
  return mrkdwn
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) =>
      spellOut(target, label || undefined),
    )
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}

export function withoutMention(mrkdwn: string, botUser: string | undefined): string {
  return mrkdwn.replace(/<@(\w+)(?:\|[^<>]*)?>[,:]? ?/g, (mention, user) =>
    user === botUser ? "" : mention,
  );
}

function spellOut(target: string, label: string | undefined): string {
  const [sign, name] = [target.charAt(0), target.slice(1)];
  if (sign === "@" || sign === "#") return sign + (label ?? name);
  if (sign === "!") return label ?? `@${name}`;
  if (label === undefined) return target;
  // Slack links a bare domain or address by putting a scheme before it.
  const wasBare = label === target || label === target.replace(/^\w+:(\/\/)?/, "");
  return wasBare ? label : `${label} (${target})`;
}
