/** How a program ended: one of the two is `null`. */
export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** The words that follow a program's name, such as "exited with status 1". */
export function howItEnded({ code, signal }: Exit): string {
  return signal === null ? `exited with status ${code}` : `was ended by ${signal}`;
}
