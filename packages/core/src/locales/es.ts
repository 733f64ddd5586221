import type { Strings } from "./en.ts";

/** Spanish, translated by a language model and not yet checked by a native speaker. */
export const es: Strings = {
  // Stages and tools
  thinking: "🤔 Pensando…",
  searching: "🔍 Buscando…",
  reading: "📖 Leyendo…",
  writing: "✍️ Escribiendo…",
  executing: "⚙️ Ejecutando…",
  analyzing: "📊 Analizando…",
  searchingDetail: "Buscando: «{value}»",
  readingDetail: "Leyendo: {value}",
  writingDetail: "Escribiendo: {value}",
  analyzingDetail: "Analizando: {value}",
  callingTool: "⚙️ Llamando a: {toolName}",
  processing: "Procesando tu solicitud…",
  working: "⏳ Trabajando…",
  more: "…y {count} más",
  stepsDone: "✅ Pasos completados: {count}",
  toolFailed: "falló",
  toolBlocked: "bloqueada",

  // Units
  hours: "{count} h",
  minutes: "{count} min",
  seconds: "{count} s",
  bytes: "{count} B",
  kilobytes: "{count} KB",
  megabytes: "{count} MB",
  decimalMark: ",",

  // Heartbeat
  runningFor: "⏱️ En marcha desde hace {duration}",
  silentFor: "sin noticias del agente desde hace {duration}",
  usuallyTakes: "suele tardar {duration}",
  waitingForApproval: "⏸️ Esperando aprobación",
  waitingForAnswer: "⏸️ Esperando tu respuesta",

  // Endings
  done: "✅ Listo en {duration}",
  stopped: "⏹️ Detenido",
  interrupted: "⚠️ Interrumpido",
  maybeUndelivered: "⚠️ Puede que la respuesta no haya llegado.",
  emptyAnswer: "El agente terminó sin dar una respuesta.",
  failed: "❌ {reason} (referencia del registro: {reference})",
  failureUnreachable: "No se pudo contactar con el modelo o el agente.",
  failureAuth: "El modelo o el agente rechazó las credenciales de este bot.",
  failureRateLimit: "El modelo o el agente superó su límite de solicitudes.",
  failureProvider: "El modelo o el agente respondió con un error.",
  failureTimeout: "El agente tardó demasiado.",
  failureCrashed: "El programa del agente se detuvo de forma inesperada.",
  failureProtocol: "No se pudo interpretar la salida del agente.",
  failureLimit: "La salida del agente superó un límite de tamaño.",
  failureInternal: "Algo salió mal en el agente.",
  tokens: "tokens: {input} de entrada, {output} de salida",

  // Approvals and questions
  approvalNeeded: "🔐 Se necesita aprobación: {toolName}",
  risk: "Riesgo: {risk}",
  riskNone: "ninguno",
  riskLow: "bajo",
  riskMedium: "medio",
  riskHigh: "alto",
  riskCritical: "crítico",
  areYouSure: "⚠️ Esto es arriesgado. ¿Ejecutarlo?",
  approvedBy: "✅ Aprobado por {user}: {toolName}",
  alwaysCovers: "♾️ «Permitir siempre» abarca: {grant}",
  grantOfTool: "cualquier llamada a {toolName}",
  grantOfFolder: "{toolName} dentro de {folder}",
  grantOfCommand: "exactamente «{command}» en {folder}",
  areYouSureAlways: "⚠️ Esto es arriesgado. ¿Ejecutarlo ahora y, en adelante, sin preguntar?",
  alwaysAllowedBy: "✅ Permitido siempre por {user}: {toolName}",
  deniedBy: "🚫 Denegado por {user}: {toolName}",
  deniedUnasked: "🚫 Denegado, porque no había a quién pedir aprobación: {toolName}",
  expired: "⌛ Sin respuesta a tiempo, así que se denegó: {toolName}",
  withdrawn: "⏹️ Retirado: {toolName}",
  typeToDecide: "Escribe /approve {code} o /deny {code}",
  typeToAnswer: "Envía tu respuesta en un mensaje.",
  notAnswered: "⌛ Sin respuesta",
  policy: "Política: {action}",
  policyAllow: "permitir",
  policyConfirm: "confirmar",
  policyBlock: "bloquear",

  // Buttons
  stop: "Detener",
  retry: "Reintentar",
  showAgain: "Mostrar de nuevo",
  approve: "Aprobar",
  alwaysAllow: "Permitir siempre",
  deny: "Denegar",
  details: "Detalles",
  yesAlways: "Sí, siempre",
  yesRunIt: "Sí, ejecutar",
  cancel: "Cancelar",
  dismiss: "Descartar",
  notYours: "No te corresponde decidir esto.",
  buttonExpired: "Esto ya no está pendiente.",

  // Files
  fileTooBig: "⚠️ Se omitió {name}: supera el límite de {limit}.",
  fileUnsupported:
    "⚠️ Se omitió {name}: el bot no puede leer este tipo de contenido. Envíalo como texto o como archivo.",
  fileUnavailable: "⚠️ Se omitió {name}: no se pudo descargar. Envíalo de nuevo.",
  fileForbidden:
    "⚠️ Se omitió {name}: el bot no tiene permiso para descargarlo. Su registro dice por qué.",
  fileNeedsSetting:
    "⚠️ Se omitió {name}: el bot no podrá descargarlo hasta que su propietario configure {setting}.",
  tooManyFiles: "⚠️ Archivos omitidos: {count}. El límite es de {limit} por mensaje.",
  audioHeard: "🎤 {text}",
  audioUnsupported:
    "⚠️ Se omitió {name}: este bot no está configurado para audio. Escribe tu mensaje.",
  audioFailed:
    "⚠️ Se omitió {name}: no se pudo convertir en texto. Envíalo de nuevo o escribe tu mensaje.",
  audioSilent: "⚠️ Se omitió {name}: no se oyó ninguna palabra.",
  fileNotSent:
    "⚠️ No se pudo enviar {name} ({size}). Puede que sea demasiado grande o que aquí no se permita.",
  fileSaved: "📎 {name} se guardó como {path}",
  fileNotSaved: "⚠️ No se pudo guardar {name}: {reason}",

  // The terminal
  historyKey: "Historial",
  exitKey: "Salir",
  decideKey: "Decidir",
  revised: "↻ El agente reescribió esta parte:",

  // Chat commands
  help: "Escríbeme y mira cómo trabajo.\n{commands}",
  commandStop: "detiene la ejecución y descarta tus mensajes en espera",
  commandNew: "olvida esta conversación",
  commandStatus: "dice qué está en marcha y qué espera",
  commandHistory: "muestra las últimas llamadas a herramientas",
  commandMode: "muestra o cambia cómo llegan aquí las respuestas",
  commandLevel: "muestra o cambia cuánto detalle se ve aquí",
  commandHelp: "muestra esta ayuda",
  notAdmitted:
    'Este bot es privado. Tu id es {id}. Su propietario puede darte acceso añadiéndolo a "allowFrom" en la configuración.',
  pairingOffer:
    "Este bot es privado. Tu id es {id}. Para darte acceso, su propietario debe ejecutar esto en un plazo de {minutes} min:\nunderway pair {code}\nDesde el código fuente: npm start -- pair {code}\nDespués, envía tu mensaje de nuevo.",
  accessUnknown:
    "❌ Tu mensaje no se procesó porque no se pudo comprobar tu acceso. Envíalo de nuevo más tarde.",
  queued: "📥 En cola: puesto {position}.",
  queueFull: "⚠️ No aceptado: ya hay {count} mensajes en espera. Envíalo de nuevo más tarde.",
  queueDropped: "🗑️ Mensajes en espera descartados: {count}.",
  queueContinues: "▶️ Mensajes en espera que siguen ahora: {count}.",
  agentBusy: "⏳ El agente está ocupado en otra parte. Tu mensaje empezará en cuanto quede libre.",
  tooFast:
    "⚠️ No aceptado: el límite de mensajes por minuto es {count}. Se ignorará lo que pidas durante {seconds} s, así que envíalo de nuevo después.",
  steered: "↪️ Enviado al agente que está trabajando.",
  switching: "↪️ Pasando a tu nuevo mensaje.",
  nothingToStop: "No hay nada en marcha.",
  notYoursToStop: "Solo quien lo pidió, o un aprobador, puede detener esto.",
  newConversation: "🆕 Nueva conversación. Se han olvidado los mensajes anteriores.",
  notYoursToReset:
    "Solo la última persona que preguntó, o un aprobador, puede empezar una conversación nueva.",
  nothingRunning: "No hay nada en marcha.",
  waitingForAgent: "⏳ Esperando a que el agente quede libre",
  queueLength: "📥 Mensajes en espera: {count}",
  modeAndLevel: "Modo: {mode} · Nivel: {level}",
  modeIs: "Modo: {value}",
  levelIs: "Nivel: {value}",
  choiceHint:
    "Cámbialo con {prefix}{command} y una de estas opciones: {choices}. {prefix}{command} default vuelve a {configured}.",
  choiceSet: "✅ Se aplica en este chat a partir de tu próximo mensaje.",
  choiceUnknown: "⚠️ «{value}» no es una opción, así que no ha cambiado nada.",
  choiceNotSaved: "❌ No se pudo acceder a los ajustes de este chat, así que no ha cambiado nada.",
  choiceFixed: "Este canal no tiene otra opción.",
  notYoursToChoose:
    "Solo la última persona que preguntó, o un aprobador, puede usar {prefix}{command}.",
  historyTitle: "🕘 Llamadas a herramientas, desde la más antigua: {count}",
  historyEntry: "hace {duration} · {card}",
  historyEmpty: "Aún no hay llamadas a herramientas.",
  notYoursToSee: "Solo la última persona que preguntó, o un aprobador, puede ver el historial.",
  codeNeeded: "Añade el código de la solicitud, como en {prefix}{command} CÓDIGO.",
  shuttingDown:
    "⚠️ El bot se está apagando. Mensajes sin procesar: {count}. Envíalos de nuevo más tarde.",
  notStarted: "❌ Tu mensaje no se procesó porque no se pudo cargar o guardar esta conversación.",
  notStored: "❌ Tu mensaje no se procesó porque no se pudo guardar. Envíalo de nuevo más tarde.",
  maybeUnheard:
    "⚠️ El agente se interrumpió y puede que no recibiera tu último mensaje. Envíalo de nuevo.",
};
