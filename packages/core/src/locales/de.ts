import type { Strings } from "./en.ts";

/** German, translated by a language model and not yet checked by a native speaker. */
export const de: Strings = {
  // Stages and tools
  thinking: "🤔 Denkt nach…",
  searching: "🔍 Sucht…",
  reading: "📖 Liest…",
  writing: "✍️ Schreibt…",
  executing: "⚙️ Führt aus…",
  analyzing: "📊 Analysiert…",
  searchingDetail: "Sucht: „{value}“",
  readingDetail: "Liest: {value}",
  writingDetail: "Schreibt: {value}",
  analyzingDetail: "Analysiert: {value}",
  callingTool: "⚙️ Ruft auf: {toolName}",
  processing: "Deine Anfrage wird bearbeitet…",
  working: "⏳ Arbeitet…",
  more: "…und {count} mehr",
  planHeading: "📋 Plan {done}/{total}",
  stepsDone: "✅ Erledigte Schritte: {count}",
  toolFailed: "fehlgeschlagen",
  toolBlocked: "blockiert",

  // Units
  hours: "{count} Std.",
  minutes: "{count} Min.",
  seconds: "{count} Sek.",
  bytes: "{count} B",
  kilobytes: "{count} KB",
  megabytes: "{count} MB",
  decimalMark: ",",

  // Heartbeat
  runningFor: "⏱️ Läuft seit {duration}",
  silentFor: "seit {duration} nichts vom Agenten gehört",
  usuallyTakes: "dauert meist {duration}",
  waitingToRetry: "⏳ Das Modell kann noch nicht antworten. Neuer Versuch in {duration}",
  waitingForApproval: "⏸️ Wartet auf Freigabe",
  waitingForAnswer: "⏸️ Wartet auf deine Antwort",

  // Endings
  done: "✅ Fertig nach {duration}",
  filesChangedOne: "1 Datei geändert",
  filesChanged: "{count} Dateien geändert",
  commandsRunOne: "1 Befehl",
  commandsRun: "{count} Befehle",
  callsFailed: "{count} fehlgeschlagen",
  causeHeading: "❌ Ursache",
  causeForApprovers: "Nur wer Freigaben erteilen darf, kann die Ursache sehen.",
  narrationHeading: "💬 Was der Agent unterwegs gesagt hat",
  stopped: "⏹️ Gestoppt",
  interrupted: "⚠️ Unterbrochen",
  restarting: "Neustart. Es geht gleich weiter.",
  callInDoubt: "❔ {call} wurde möglicherweise ausgeführt. Bitte vor dem Fortfahren prüfen.",
  maybeUndelivered: "⚠️ Die Antwort ist vielleicht nicht angekommen.",
  emptyAnswer: "Der Agent ist ohne Antwort fertig geworden.",
  hintDenied:
    "🚫 Der Aufruf wurde abgelehnt, daher hat der Agent angehalten. Schreib ihm, was er stattdessen tun soll.",
  hintStartOver: "Das schlägt immer wieder fehl. Mit /new beginnt eine neue Unterhaltung.",
  hintNoCredit:
    "Das Konto des Modells hat kein Guthaben mehr. Bitte den Betreiber des Bots, es aufzuladen, und versuche es dann erneut.",
  hintTooLong:
    "Diese Unterhaltung ist zu lang für das Modell. Beginne mit /new eine neue, oder sende weniger auf einmal.",
  hintCutOff:
    "Die Antwort wurde am Token-Limit des Modells abgeschnitten. Bitte um eine kürzere. Passiert das weiter, sende /new.",
  hintRawToolCall:
    "Der Server des Modells erkennt keine Werkzeugaufrufe. Bitte den Betreiber des Bots, das einzuschalten oder ein anderes Modell zu wählen.",
  hintUnknownModel:
    "Das Modell wurde nicht gefunden. Bitte den Betreiber des Bots, den Namen in der Konfiguration zu prüfen.",
  hintUnsupportedFile:
    "Der Agent kann eine gesendete Datei nicht verarbeiten. Sende ihren Inhalt als Text. Schlägt es weiter fehl, sende zuerst /new und dann den Text.",
  failed: "❌ {reason} (Protokollverweis {reference})",
  failureUnreachable: "Das Modell oder der Agent war nicht erreichbar.",
  failureAuth: "Das Modell oder der Agent hat die Zugangsdaten dieses Bots abgelehnt.",
  failureRateLimit: "Das Modell oder der Agent hat sein Anfragelimit überschritten.",
  failureProvider: "Das Modell oder der Agent hat mit einem Fehler geantwortet.",
  failureTimeout: "Der Agent hat zu lange gebraucht.",
  failureCrashed: "Das Programm des Agenten wurde unerwartet beendet.",
  failureProtocol: "Die Ausgabe des Agenten war nicht zu verstehen.",
  failureLimit: "Die Ausgabe des Agenten hat eine Größengrenze überschritten.",
  failureInternal: "Im Agenten ist etwas schiefgegangen.",
  tokens: "Token: {input} Eingabe, {output} Ausgabe",

  // Approvals and questions
  approvalNeeded: "🔐 Freigabe nötig: {toolName}",
  askCommand: "🔐 Befehl ausführen?",
  askEdit: "🔐 Datei ändern?",
  askEdits: "🔐 {count} Dateien ändern?",
  inFolder: "📁 in {folder}",
  editOf: "{paths} ändern",
  risk: "{risk}",
  riskNone: "keines",
  riskLow: "niedrig",
  riskMedium: "mittel",
  riskHigh: "hoch",
  riskCritical: "kritisch",
  areYouSure: "⚠️ Das ist riskant. Ausführen?",
  approvedBy: "✅ {action} · freigegeben von {user}",
  alwaysCovers: "♾️ „Immer erlauben“ gilt für: {grant}",
  grantOfTool: "jeden Aufruf von {toolName}",
  grantOfFolder: "{toolName} innerhalb von {folder}",
  grantOfCommand: "genau „{command}“ in {folder}",
  grantOfThisCommand: "genau diesen Befehl in diesem Ordner",
  areYouSureAlways: "⚠️ Das ist riskant. Jetzt und künftig ohne Nachfrage ausführen?",
  alwaysAllowedBy: "✅ {action} · immer erlaubt von {user}",
  deniedBy: "🚫 {action} · abgelehnt von {user}",
  deniedUnasked: "🚫 {action} · abgelehnt, da niemand um Freigabe gebeten werden konnte",
  expired: "⌛ {action} · nicht rechtzeitig beantwortet, daher abgelehnt",
  withdrawn: "⏹️ {action} · zurückgezogen",
  pressToApprove:
    "Eine Nachricht gibt nichts frei: Drück den Knopf an der Anfrage. Um abzulehnen und zu sagen, was stattdessen zu tun ist, schreib „ablehnen: …“.",
  typeToDecide: "Schreib /approve {code} oder /deny {code}",
  typeToAnswer: "Schreib deine Antwort als Nachricht.",
  notAnswered: "⌛ Nicht beantwortet",
  policy: "Richtlinie: {action}",
  policyAllow: "erlauben",
  policyConfirm: "nachfragen",
  policyBlock: "blockieren",

  // Buttons
  stop: "Stopp",
  retry: "Wiederholen",
  continue: "Fortsetzen",
  askAgain: "Erneut fragen",
  showAgain: "Erneut zeigen",
  approve: "Freigeben",
  alwaysAllow: "Immer erlauben",
  deny: "Ablehnen",
  details: "Details",
  yesAlways: "Ja, immer",
  yesRunIt: "Ja, ausführen",
  cancel: "Abbrechen",
  dismiss: "Ausblenden",
  notYours: "Das darfst du nicht entscheiden.",
  buttonExpired: "Das ist nicht mehr offen.",

  // Files
  fileTooBig: "⚠️ {name} wurde ausgelassen: Die Datei überschreitet die Grenze von {limit}.",
  fileUnsupported:
    "⚠️ {name} wurde ausgelassen: Der Bot kann solche Inhalte nicht lesen. Sende sie als Text oder als Datei.",
  fileUnavailable:
    "⚠️ {name} wurde ausgelassen: Die Datei ließ sich nicht abrufen. Sende sie noch einmal.",
  fileForbidden:
    "⚠️ {name} wurde ausgelassen: Der Bot darf die Datei nicht abrufen. Der Grund steht in seinem Protokoll.",
  fileNeedsSetting:
    "⚠️ {name} wurde ausgelassen: Der Bot kann die Datei erst abrufen, wenn sein Betreiber {setting} festlegt.",
  tooManyFiles: "⚠️ Ausgelassene Dateien: {count}. Die Grenze liegt bei {limit} pro Nachricht.",
  audioHeard: "🎤 {text}",
  audioUnsupported:
    "⚠️ {name} wurde ausgelassen: Dieser Bot ist nicht für Audio eingerichtet. Bitte als Text schreiben.",
  audioFailed:
    "⚠️ {name} wurde ausgelassen: Die Umwandlung in Text ist fehlgeschlagen. Bitte erneut senden oder als Text schreiben.",
  audioSilent: "⚠️ {name} wurde ausgelassen: Es waren keine Worte zu hören.",
  fileNotSent:
    "⚠️ {name} ({size}) konnte nicht gesendet werden. Die Datei ist vielleicht zu groß oder hier nicht erlaubt.",
  fileSaved: "📎 {name} ist gespeichert als {path}",
  fileNotSaved: "⚠️ {name} konnte nicht gespeichert werden: {reason}",

  // The terminal
  historyKey: "Verlauf",
  exitKey: "Beenden",
  decideKey: "Entscheiden",
  revised: "↻ Der Agent hat diesen Teil neu geschrieben:",

  // Chat commands
  help: "Schreib mir und sieh mir bei der Arbeit zu.\n{commands}",
  commandStop: "stoppt den Lauf und verwirft deine wartenden Nachrichten",
  commandNew: "vergisst diese Unterhaltung",
  commandStatus: "sagt, was läuft und was wartet",
  commandHistory: "listet die letzten Werkzeugaufrufe auf",
  commandMode: "zeigt oder ändert, wie Antworten hier erscheinen",
  commandLevel: "zeigt oder ändert, wie viele Details hier zu sehen sind",
  commandAgent: "wählt den Agenten, der hier antwortet",
  commandModel: "wählt das Modell des Agenten",
  commandOptions: "ändert den Modus und weitere Optionen des Agenten",
  commandSessions: "kehrt zu einer früheren Sitzung zurück",
  commandHelp: "zeigt diese Hilfe",
  notAdmitted:
    'Dieser Bot ist privat. Deine ID ist {id}. Wer ihn betreibt, kann dich zulassen und sie dazu in der Konfiguration unter "allowFrom" eintragen.',
  pairingOffer:
    "Dieser Bot ist privat. Deine ID ist {id}. Um dich zuzulassen, führt sein Betreiber innerhalb von {minutes} Min. dies aus:\nunderway pair {code}\nIm Quellcode-Ordner: npm start -- pair {code}\nSende deine Nachricht danach noch einmal.",
  accessUnknown:
    "❌ Deine Nachricht wurde nicht bearbeitet, weil dein Zugang nicht geprüft werden konnte. Sende sie später noch einmal.",
  queued: "📥 In der Warteschlange: Platz {position}.",
  queueFull:
    "⚠️ Nicht angenommen: Es warten schon {count} Nachrichten. Sende sie später noch einmal.",
  queueDropped: "🗑️ Verworfene wartende Nachrichten: {count}.",
  queueContinues: "▶️ Wartende Nachrichten, die jetzt folgen: {count}.",
  agentBusy: "⏳ Der Agent ist anderswo beschäftigt. Deine Nachricht ist dran, sobald er frei ist.",
  tooFast:
    "⚠️ Nicht angenommen: Die Grenze für Nachrichten pro Minute liegt bei {count}. Für {seconds} Sek. werden deine Anfragen ignoriert. Sende sie danach noch einmal.",
  steered: "↪️ An den arbeitenden Agenten weitergegeben.",
  switching: "↪️ Wechselt zu deiner neuen Nachricht.",
  nothingToStop: "Es läuft nichts.",
  notYoursToStop: "Nur wer gefragt hat oder freigeben darf, kann das stoppen.",
  newConversation: "🆕 Neue Unterhaltung. Die früheren Nachrichten sind vergessen.",
  notYoursToReset:
    "Nur wer zuletzt gefragt hat oder freigeben darf, kann eine neue Unterhaltung beginnen.",
  nothingRunning: "Es läuft nichts.",
  waitingForAgent: "⏳ Wartet, bis der Agent frei ist",
  queueLength: "📥 Wartende Nachrichten: {count}",
  agentCommands: "Eigene Befehle des Agenten:",
  twoSlashes: "Zwei Schrägstriche erreichen den Agenten, wenn ich einen gleichnamigen Befehl habe.",
  agentIs: "Agent: {name}",
  menuAgent: "Agent",
  menuModel: "Modell",
  menuOptions: "Optionen",
  menuSession: "Sitzung",
  menuGrants: "Immer erlaubt",
  menuPage: "Seite {page} von {pages}",
  menuChosen: "✅ {title}: {name}",
  menuChosenLater: "✅ {title}: {name}, sobald dieser Lauf beendet ist",
  noSessions: "Es gibt keine früheren Sitzungen.",
  sessionBusy:
    "Während eines Laufs lässt sich die Sitzung nicht wechseln. Stoppe ihn oder warte sein Ende ab.",
  approversOnly: "Diesen Befehl kann hier nur nutzen, wer freigeben darf.",
  controlFailed: "⚠️ Das ist fehlgeschlagen oder hat zu lange gedauert. Der Grund steht im Log.",
  optionNotSet: "⚠️ Der Agent hat {name} nicht übernommen und macht ohne weiter.",
  grantFor: "für {id}",
  revoke: "Widerrufen: {grant}",
  revoked: "🚫 Nicht mehr erlaubt: {grant}",
  otherRunWorks: "Ein Lauf in einer anderen Unterhaltung läuft seit {duration} und arbeitet.",
  otherRunAwaitsApproval:
    "Ein Lauf in einer anderen Unterhaltung läuft seit {duration} und wartet auf eine Freigabe.",
  otherRunAwaitsAnswer:
    "Ein Lauf in einer anderen Unterhaltung läuft seit {duration} und wartet auf eine Antwort.",
  modeAndLevel: "Modus: {mode} · Stufe: {level}",
  modeIs: "Modus: {value}",
  levelIs: "Stufe: {value}",
  choiceHint:
    "Ändern kannst du das mit {prefix}{command} und einem dieser Werte: {choices}. {prefix}{command} default stellt {configured} wieder her.",
  choiceSet: "✅ Das gilt in diesem Chat ab deiner nächsten Nachricht.",
  choiceUnknown: "⚠️ „{value}“ steht nicht zur Wahl, daher bleibt alles, wie es ist.",
  choiceNotSaved:
    "❌ Die Einstellungen dieses Chats waren nicht erreichbar, daher bleibt alles, wie es ist.",
  choiceFixed: "In diesem Kanal gibt es keine andere Wahl.",
  notYoursToChoose:
    "Nur wer zuletzt gefragt hat oder freigeben darf, kann {prefix}{command} verwenden.",
  used: "Dieses Gespräch: {usage}",
  usedAtLeast: "Dieses Gespräch, mindestens: {usage}",
  historyTitle: "🕘 Werkzeugaufrufe, älteste zuerst: {count}",
  historyEntry: "vor {duration} · {card}",
  historyApproved: "Freigegeben von {user}",
  historyAlwaysAllowed: "Immer erlaubt von {user}",
  historyDenied: "Abgelehnt von {user}",
  historyExpired: "Nicht rechtzeitig beantwortet",
  historyEmpty: "Noch keine Werkzeugaufrufe.",
  notYoursToSee: "Nur wer zuletzt gefragt hat oder freigeben darf, kann den Verlauf sehen.",
  codeNeeded: "Gib den Code aus der Anfrage mit an, etwa {prefix}{command} CODE.",
  shuttingDown:
    "⚠️ Der Bot wird beendet. Nicht bearbeitete Nachrichten: {count}. Sende sie später noch einmal.",
  notStarted:
    "❌ Deine Nachricht wurde nicht bearbeitet, weil diese Unterhaltung nicht geladen oder gespeichert werden konnte.",
  notStored:
    "❌ Deine Nachricht wurde nicht bearbeitet, weil sie nicht gespeichert werden konnte. Sende sie später noch einmal.",
  maybeUnheard:
    "⚠️ Der Agent wurde unterbrochen und hat deine letzte Nachricht vielleicht nicht erhalten. Sende sie noch einmal.",
};
