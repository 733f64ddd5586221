/** One request from a bot, and how it ended. */
export interface Call {
  readonly method: string;
  readonly params: Readonly<Record<string, unknown>>;
  /** The bot's username, or an empty string if the token is unknown. */
  readonly bot: string;
  readonly chatId?: string;
  /** When it arrived. */
  readonly at: number;
  /** The HTTP status or the platform's code. It is 0 until, and unless, there is a verdict. */
  readonly status: number;
  readonly error?: string;
  /** The type of the injected fault that it met. */
  readonly injected?: string;
}
