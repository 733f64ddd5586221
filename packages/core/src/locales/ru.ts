import type { Strings } from "./en.ts";

/**
 * Russian, translated by a language model and not yet checked by a native speaker.
 * A count follows its noun or has a short unit, so that no word has to agree with it.
 */
export const ru: Strings = {
  // Stages and tools
  thinking: "🤔 Думаю…",
  searching: "🔍 Ищу…",
  reading: "📖 Читаю…",
  writing: "✍️ Пишу…",
  executing: "⚙️ Выполняю…",
  analyzing: "📊 Анализирую…",
  searchingDetail: "Поиск: «{value}»",
  readingDetail: "Чтение: {value}",
  writingDetail: "Запись: {value}",
  analyzingDetail: "Анализ: {value}",
  callingTool: "⚙️ Вызываю: {toolName}",
  processing: "Обрабатываю ваш запрос…",
  working: "⏳ Работаю…",
  more: "…и ещё {count}",
  stepsDone: "✅ Выполнено шагов: {count}",
  toolFailed: "ошибка",
  toolBlocked: "заблокировано",

  // Units
  hours: "{count} ч",
  minutes: "{count} мин",
  seconds: "{count} с",
  bytes: "{count} Б",
  kilobytes: "{count} КБ",
  megabytes: "{count} МБ",
  decimalMark: ",",

  // Heartbeat
  runningFor: "⏱️ Выполняется {duration}",
  silentFor: "агент молчит уже {duration}",
  usuallyTakes: "обычно занимает {duration}",
  waitingForApproval: "⏸️ Жду одобрения",
  waitingForAnswer: "⏸️ Жду вашего ответа",

  // Endings
  done: "✅ Готово за {duration}",
  stopped: "⏹️ Остановлено",
  interrupted: "⚠️ Прервано",
  maybeUndelivered: "⚠️ Ответ мог не дойти.",
  emptyAnswer: "Агент завершил работу без ответа.",
  failed: "❌ {reason} (метка в журнале: {reference})",
  failureUnreachable: "Не удалось связаться с моделью или агентом.",
  failureAuth: "Модель или агент не приняли учётные данные этого бота.",
  failureRateLimit: "Превышен лимит запросов к модели или агенту.",
  failureProvider: "Модель или агент вернули ошибку.",
  failureTimeout: "Агент не уложился в отведённое время.",
  failureCrashed: "Программа агента неожиданно завершилась.",
  failureProtocol: "Не удалось разобрать вывод агента.",
  failureLimit: "Вывод агента превысил допустимый размер.",
  failureInternal: "В агенте что-то пошло не так.",
  tokens: "токены: {input} на входе, {output} на выходе",

  // Approvals and questions
  approvalNeeded: "🔐 Нужно одобрение: {toolName}",
  risk: "Риск: {risk}",
  riskNone: "нет",
  riskLow: "низкий",
  riskMedium: "средний",
  riskHigh: "высокий",
  riskCritical: "критический",
  areYouSure: "⚠️ Это рискованно. Выполнить?",
  approvedBy: "✅ Одобрено ({user}): {toolName}",
  alwaysCovers: "♾️ «Разрешать всегда» охватывает: {grant}",
  grantOfTool: "любой вызов {toolName}",
  grantOfFolder: "{toolName} внутри {folder}",
  grantOfCommand: "только «{command}» в {folder}",
  areYouSureAlways: "⚠️ Это рискованно. Выполнить сейчас и впредь не спрашивать?",
  alwaysAllowedBy: "✅ Разрешено всегда ({user}): {toolName}",
  deniedBy: "🚫 Отклонено ({user}): {toolName}",
  deniedUnasked: "🚫 Отклонено, так как запросить одобрение не у кого: {toolName}",
  expired: "⌛ Ответа не было вовремя, поэтому отклонено: {toolName}",
  withdrawn: "⏹️ Отозвано: {toolName}",
  typeToDecide: "Напишите /approve {code} или /deny {code}",
  typeToAnswer: "Напишите ответ сообщением.",
  notAnswered: "⌛ Нет ответа",
  policy: "Правило: {action}",
  policyAllow: "разрешать",
  policyConfirm: "спрашивать",
  policyBlock: "блокировать",

  // Buttons
  stop: "Остановить",
  retry: "Повторить",
  showAgain: "Показать снова",
  approve: "Одобрить",
  alwaysAllow: "Разрешать всегда",
  deny: "Отклонить",
  details: "Подробнее",
  yesAlways: "Да, всегда",
  yesRunIt: "Да, выполнить",
  cancel: "Отмена",
  dismiss: "Скрыть",
  notYours: "У вас нет права это решать.",
  buttonExpired: "Это уже неактуально.",

  // Files
  fileTooBig: "⚠️ Файл {name} пропущен: он больше допустимых {limit}.",
  fileUnsupported:
    "⚠️ Файл {name} пропущен: бот не читает такое содержимое. Отправьте его текстом или файлом.",
  fileUnavailable: "⚠️ Файл {name} пропущен: его не удалось загрузить. Отправьте его ещё раз.",
  fileForbidden:
    "⚠️ Файл {name} пропущен: боту нельзя его загрузить. Причина указана в журнале бота.",
  fileNeedsSetting:
    "⚠️ Файл {name} пропущен: бот сможет загрузить его, когда владелец задаст {setting}.",
  tooManyFiles: "⚠️ Пропущено файлов: {count}. Максимум в одном сообщении: {limit}.",
  audioHeard: "🎤 {text}",
  audioUnsupported:
    "⚠️ Файл {name} пропущен: бот не настроен для работы со звуком. Напишите текстом.",
  audioFailed:
    "⚠️ Файл {name} пропущен: не удалось распознать речь. Отправьте его ещё раз или напишите текстом.",
  audioSilent: "⚠️ Файл {name} пропущен: в нём не слышно слов.",
  fileNotSent:
    "⚠️ Не удалось отправить файл {name} ({size}). Возможно, он слишком велик или здесь запрещён.",
  fileSaved: "📎 Файл {name} сохранён как {path}",
  fileNotSaved: "⚠️ Не удалось сохранить файл {name}: {reason}",

  // The terminal
  historyKey: "История",
  exitKey: "Выход",
  decideKey: "Решить",
  revised: "↻ Агент переписал эту часть:",

  // Chat commands
  help: "Напишите мне и следите за моей работой.\n{commands}",
  commandStop: "останавливает работу и убирает ваши сообщения из очереди",
  commandNew: "забывает этот разговор",
  commandStatus: "показывает, что выполняется и что ждёт",
  commandHistory: "показывает последние вызовы инструментов",
  commandMode: "показывает или меняет способ вывода ответов в этом чате",
  commandLevel: "показывает или меняет уровень подробности в этом чате",
  commandHelp: "показывает эту справку",
  notAdmitted:
    'Это закрытый бот. Ваш идентификатор: {id}. Владелец может открыть вам доступ, добавив его в "allowFrom" в настройках.',
  pairingOffer:
    "Это закрытый бот. Ваш идентификатор: {id}. Чтобы открыть вам доступ, владелец должен в течение {minutes} мин выполнить:\nunderway pair {code}\nИз папки с исходным кодом: npm start -- pair {code}\nЗатем отправьте сообщение ещё раз.",
  accessUnknown:
    "❌ Сообщение не обработано: не удалось проверить ваш доступ. Отправьте его позже ещё раз.",
  queued: "📥 Место в очереди: {position}.",
  queueFull: "⚠️ Не принято. Сообщений в очереди уже {count}. Отправьте позже ещё раз.",
  queueDropped: "🗑️ Убрано сообщений из очереди: {count}.",
  queueContinues: "▶️ Осталось сообщений в очереди: {count}.",
  agentBusy:
    "⏳ Агент занят в другом месте. Он возьмётся за ваше сообщение, как только освободится.",
  tooFast:
    "⚠️ Не принято. Максимум сообщений в минуту: {count}. Ещё {seconds} с ваши запросы будут пропускаться, поэтому отправьте сообщение после этого.",
  steered: "↪️ Передано работающему агенту.",
  switching: "↪️ Перехожу к вашему новому сообщению.",
  nothingToStop: "Сейчас ничего не выполняется.",
  notYoursToStop: "Остановить может только автор запроса или тот, кто вправе одобрять.",
  newConversation: "🆕 Новый разговор. Прежние сообщения забыты.",
  notYoursToReset:
    "Начать новый разговор может только автор последнего запроса или тот, кто вправе одобрять.",
  nothingRunning: "Сейчас ничего не выполняется.",
  waitingForAgent: "⏳ Жду, пока агент освободится",
  queueLength: "📥 Сообщений в очереди: {count}",
  modeAndLevel: "Режим: {mode} · Уровень: {level}",
  modeIs: "Режим: {value}",
  levelIs: "Уровень: {value}",
  choiceHint:
    "Чтобы изменить, напишите {prefix}{command} и одно из значений: {choices}. {prefix}{command} default вернёт {configured}.",
  choiceSet: "✅ Это действует в этом чате со следующего вашего сообщения.",
  choiceUnknown: "⚠️ Варианта «{value}» нет, поэтому ничего не изменилось.",
  choiceNotSaved: "❌ Настройки этого чата недоступны, поэтому ничего не изменилось.",
  choiceFixed: "В этом канале других вариантов нет.",
  notYoursToChoose:
    "Команда {prefix}{command} доступна только автору последнего запроса и тем, кто вправе одобрять.",
  historyTitle: "🕘 Вызовы инструментов, от старых к новым: {count}",
  historyEntry: "{duration} назад · {card}",
  historyEmpty: "Вызовов инструментов пока не было.",
  notYoursToSee: "История доступна только автору последнего запроса и тем, кто вправе одобрять.",
  codeNeeded: "Добавьте код из запроса, например {prefix}{command} КОД.",
  shuttingDown: "⚠️ Бот выключается. Не обработано сообщений: {count}. Отправьте их позже ещё раз.",
  notStarted: "❌ Сообщение не обработано: не удалось загрузить или сохранить этот разговор.",
  notStored: "❌ Сообщение не обработано: его не удалось сохранить. Отправьте его позже ещё раз.",
  maybeUnheard:
    "⚠️ Работа агента была прервана, и он мог не получить ваше последнее сообщение. Отправьте его ещё раз.",
};
