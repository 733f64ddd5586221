export const en = {
  // Stages and tools
  thinking: "🤔 Thinking…",
  searching: "🔍 Searching…",
  reading: "📖 Reading…",
  writing: "✍️ Writing…",
  executing: "⚙️ Executing…",
  analyzing: "📊 Analyzing…",
  searchingDetail: 'Searching: "{value}"',
  readingDetail: "Reading: {value}",
  writingDetail: "Writing: {value}",
  analyzingDetail: "Analyzing: {value}",
  callingTool: "⚙️ Calling: {toolName}",
  processing: "Processing your request...",
  working: "⏳ Working…",
  more: "…and {count} more",
  stepsDone: "✅ Steps done: {count}",
  toolFailed: "failed",
  toolBlocked: "blocked",

  // Units
  hours: "{count}h",
  minutes: "{count}m",
  seconds: "{count}s",
  bytes: "{count} B",
  kilobytes: "{count} KB",
  megabytes: "{count} MB",
  decimalMark: ".",

  // Heartbeat
  runningFor: "⏱️ Running for {duration}",
  silentFor: "no word from the agent for {duration}",
  usuallyTakes: "usually takes {duration}",
  waitingForApproval: "⏸️ Waiting for approval",
  waitingForAnswer: "⏸️ Waiting for your answer",

  // Endings
  done: "✅ Done in {duration}",
  stopped: "⏹️ Stopped",
  interrupted: "⚠️ Interrupted",
  maybeUndelivered: "⚠️ The answer may not have arrived.",
  emptyAnswer: "The agent finished without an answer.",
  failed: "❌ {reason} (log reference {reference})",
  failureUnreachable: "The model or agent could not be reached.",
  failureAuth: "The model or agent refused this bot's credentials.",
  failureRateLimit: "The model or agent is over its rate limit.",
  failureProvider: "The model or agent answered with an error.",
  failureTimeout: "The agent took too long.",
  failureCrashed: "The agent's program stopped unexpectedly.",
  failureProtocol: "The agent's output could not be understood.",
  failureLimit: "The agent's output passed a size limit.",
  failureInternal: "Something went wrong in the agent.",
  tokens: "{input} tokens in, {output} out",

  // Approvals and questions
  approvalNeeded: "🔐 Approval needed: {toolName}",
  risk: "Risk: {risk}",
  riskNone: "none",
  riskLow: "low",
  riskMedium: "medium",
  riskHigh: "high",
  riskCritical: "critical",
  areYouSure: "⚠️ This is risky. Run it?",
  approvedBy: "✅ Approved by {user}: {toolName}",
  alwaysAllowedBy: "✅ Always allowed by {user}: {toolName}",
  deniedBy: "🚫 Denied by {user}: {toolName}",
  deniedUnasked: "🚫 Denied, as no approver could be asked: {toolName}",
  expired: "⌛ Not answered in time, so denied: {toolName}",
  withdrawn: "⏹️ Withdrawn: {toolName}",
  typeToDecide: "Type /approve {code} or /deny {code}",
  typeToAnswer: "Reply with your answer.",
  notAnswered: "⌛ Not answered",
  policy: "Policy: {action}",
  policyAllow: "allow",
  policyConfirm: "confirm",
  policyBlock: "block",

  // Buttons
  stop: "Stop",
  retry: "Retry",
  showAgain: "Show again",
  approve: "Approve",
  alwaysAllow: "Always allow",
  deny: "Deny",
  details: "Details",
  yesRunIt: "Yes, run it",
  cancel: "Cancel",
  dismiss: "Dismiss",
  notYours: "That is not yours to decide.",
  buttonExpired: "This is no longer open.",

  // Files
  fileTooBig: "⚠️ {name} was left out: it is over the size limit of {limit}.",
  fileUnsupported: "⚠️ {name} was left out: only images and documents can be read.",
  fileUnavailable: "⚠️ {name} was left out: it could not be fetched. Send it again.",
  fileForbidden: "⚠️ {name} was left out: the bot may not fetch it. Its log says why.",
  tooManyFiles: "⚠️ Files left out: {count}. The limit is {limit} in one message.",
  fileNotSent: "⚠️ {name} ({size}) could not be sent. It may be too big, or not allowed here.",
  fileSaved: "📎 {name} is saved as {path}",
  fileNotSaved: "⚠️ {name} could not be saved: {reason}",

  // The terminal
  historyKey: "History",
  exitKey: "Exit",
  decideKey: "Decide",
  revised: "↻ The agent rewrote this part:",

  // Chat commands
  help: "Write to me, and watch me work on it.\n{prefix}stop stops the run and drops your waiting messages\n{prefix}new forgets this conversation\n{prefix}status says what is running and waiting\n{prefix}history lists the latest tool calls\n{prefix}mode shows or sets how answers stream here\n{prefix}level shows or sets how much detail is shown here\n{prefix}help shows this",
  notAdmitted:
    'This bot is private. Your id is {id}. Its owner can let you in by adding that to "allowFrom" in its config.',
  pairingOffer:
    "This bot is private. Your id is {id}. To let you in, its owner runs this within {minutes} min:\nunderway pair {code}\nFrom a checkout, that is: npm start -- pair {code}\nThen send your message again.",
  accessUnknown:
    "❌ Your message was not run, because your access could not be checked. Send it again later.",
  queued: "📥 Queued: number {position} in line.",
  queueFull: "⚠️ Not accepted: {count} messages are already waiting. Send it again later.",
  queueDropped: "🗑️ Waiting messages dropped: {count}.",
  queueContinues: "▶️ Waiting messages that run next: {count}.",
  agentBusy: "⏳ The agent is busy elsewhere. Your message starts as soon as it is free.",
  tooFast:
    "⚠️ Not accepted: the limit is {count} messages a minute. Whatever you ask in the next {seconds}s is ignored, so send it again after that.",
  steered: "↪️ Passed on to the working agent.",
  switching: "↪️ Switching to your new message.",
  nothingToStop: "Nothing is running.",
  notYoursToStop: "Only the person who asked, or an approver, can stop this.",
  newConversation: "🆕 New conversation. The earlier messages are forgotten.",
  notYoursToReset: "Only the latest person to ask, or an approver, can start a new conversation.",
  nothingRunning: "Nothing is running.",
  waitingForAgent: "⏳ Waiting for the agent to be free",
  queueLength: "📥 Waiting messages: {count}",
  modeAndLevel: "Mode: {mode} · Level: {level}",
  modeIs: "Mode: {value}",
  levelIs: "Level: {value}",
  choiceHint:
    "Change it with {prefix}{command} and one of: {choices}. {prefix}{command} default goes back to {configured}.",
  choiceSet: "✅ This applies in this chat from your next message on.",
  choiceUnknown: '⚠️ "{value}" is not a choice, so nothing has changed.',
  choiceNotSaved: "❌ This chat's settings could not be reached, so nothing has changed.",
  choiceFixed: "This channel has no other.",
  notYoursToChoose: "Only the latest person to ask, or an approver, can use {prefix}{command}.",
  historyTitle: "🕘 Tool calls, oldest first: {count}",
  historyEntry: "{duration} ago · {card}",
  historyEmpty: "No tool calls yet.",
  notYoursToSee: "Only the latest person to ask, or an approver, can see the history.",
  codeNeeded: "Add the code from the request, as in {prefix}{command} CODE.",
  shuttingDown: "⚠️ The bot is shutting down. Messages not run: {count}. Send them again later.",
  notStarted:
    "❌ Your message was not run, because this conversation could not be loaded or saved.",
  notStored: "❌ Your message was not run, because it could not be saved. Send it again later.",
  maybeUnheard:
    "⚠️ The agent was interrupted, and may not have had your last message. Send it again.",
};

export type StringKey = keyof typeof en;

/** Every text that Underway itself shows. `{name}` marks a value that is filled in. */
export type Strings = Readonly<Record<StringKey, string>>;
