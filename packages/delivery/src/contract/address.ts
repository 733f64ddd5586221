/** Where a run is shown. It is plain JSON, fixed at intake, and never changes during the run. */
export interface Address {
  readonly chat: string;
  /** The thread or topic within the chat. */
  readonly thread?: string;
  /**
   * The thread begins with the message being answered, so the run may name it. Where the transport
   * has `openThread` it does not exist yet, and if it cannot be opened the run is shown in the chat.
   */
  readonly newThread?: boolean;
  /** Whether more than one person can read the chat. */
  readonly isGroup: boolean;
  /** The message being answered. A platform ignores it once that message is gone. */
  readonly replyTo?: string;
  /** Whatever else the channel needs in order to write here. Nobody else reads it. */
  readonly extra?: Readonly<Record<string, string>>;
}

/** Names the conversation that an address belongs to, within one account. */
export function conversationKey({ chat, thread }: Address): string {
  return thread === undefined ? chat : `${chat}/${thread}`;
}
