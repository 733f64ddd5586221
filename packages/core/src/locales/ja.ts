import type { Strings } from "./en.ts";

/** Japanese, translated by a language model and not yet checked by a native speaker. */
export const ja: Strings = {
  // Stages and tools
  thinking: "🤔 思考中…",
  searching: "🔍 検索中…",
  reading: "📖 読み込み中…",
  writing: "✍️ 書き込み中…",
  executing: "⚙️ 実行中…",
  analyzing: "📊 分析中…",
  searchingDetail: "検索：「{value}」",
  readingDetail: "読み込み：{value}",
  writingDetail: "書き込み：{value}",
  analyzingDetail: "分析：{value}",
  callingTool: "⚙️ 呼び出し中：{toolName}",
  processing: "リクエストを処理しています…",
  working: "⏳ 作業中…",
  more: "…ほか {count} 件",
  stepsDone: "✅ {count} ステップ完了",
  toolFailed: "失敗",
  toolBlocked: "ブロック済み",

  // Units
  hours: "{count}時間",
  minutes: "{count}分",
  seconds: "{count}秒",
  bytes: "{count} バイト",
  kilobytes: "{count} KB",
  megabytes: "{count} MB",
  decimalMark: ".",

  // Heartbeat
  runningFor: "⏱️ {duration}経過",
  silentFor: "エージェントから {duration}応答なし",
  usuallyTakes: "通常は {duration}",
  waitingForApproval: "⏸️ 承認待ち",
  waitingForAnswer: "⏸️ 回答待ち",

  // Endings
  done: "✅ {duration}で完了",
  stopped: "⏹️ 停止しました",
  interrupted: "⚠️ 中断されました",
  maybeUndelivered: "⚠️ 回答が届いていない可能性があります。",
  emptyAnswer: "エージェントは回答せずに終了しました。",
  failed: "❌ {reason}（ログ参照番号 {reference}）",
  failureUnreachable: "モデルまたはエージェントに接続できませんでした。",
  failureAuth: "モデルまたはエージェントがこのボットの認証情報を拒否しました。",
  failureRateLimit: "モデルまたはエージェントがレート制限を超えています。",
  failureProvider: "モデルまたはエージェントがエラーを返しました。",
  failureTimeout: "エージェントの処理に時間がかかりすぎました。",
  failureCrashed: "エージェントのプログラムが予期せず停止しました。",
  failureProtocol: "エージェントの出力を解釈できませんでした。",
  failureLimit: "エージェントの出力がサイズの上限を超えました。",
  failureInternal: "エージェントで問題が発生しました。",
  tokens: "入力 {input} トークン、出力 {output} トークン",

  // Approvals and questions
  approvalNeeded: "🔐 承認が必要です：{toolName}",
  risk: "リスク：{risk}",
  riskNone: "なし",
  riskLow: "低",
  riskMedium: "中",
  riskHigh: "高",
  riskCritical: "重大",
  areYouSure: "⚠️ 危険な操作です。実行しますか？",
  approvedBy: "✅ {user} が承認しました：{toolName}",
  alwaysCovers: "♾️ 「常に許可」の対象：{grant}",
  grantOfTool: "{toolName} のすべての呼び出し",
  grantOfFolder: "{folder} 内での {toolName}",
  grantOfCommand: "{folder} での「{command}」のみ",
  areYouSureAlways: "⚠️ 危険な操作です。今すぐ実行し、今後も確認なしで実行しますか？",
  alwaysAllowedBy: "✅ {user} が常に許可しました：{toolName}",
  deniedBy: "🚫 {user} が拒否しました：{toolName}",
  deniedUnasked: "🚫 確認できる承認者がいないため拒否しました：{toolName}",
  expired: "⌛ 時間内に回答がなかったため拒否しました：{toolName}",
  withdrawn: "⏹️ 取り下げられました：{toolName}",
  typeToDecide: "入力してください： /approve {code} または /deny {code}",
  typeToAnswer: "回答を返信してください。",
  notAnswered: "⌛ 未回答",
  policy: "ポリシー：{action}",
  policyAllow: "許可",
  policyConfirm: "要確認",
  policyBlock: "ブロック",

  // Buttons
  stop: "停止",
  retry: "再試行",
  showAgain: "もう一度表示",
  approve: "承認",
  alwaysAllow: "常に許可",
  deny: "拒否",
  details: "詳細",
  yesAlways: "はい、常に許可",
  yesRunIt: "はい、実行する",
  cancel: "キャンセル",
  dismiss: "閉じる",
  notYours: "これを決定する権限がありません。",
  buttonExpired: "これはすでに終了しています。",

  // Files
  fileTooBig: "⚠️ {name} は除外されました：サイズの上限（{limit}）を超えています。",
  fileUnsupported:
    "⚠️ {name} は除外されました：この種類の内容は読み込めません。テキストかファイルとして送ってください。",
  fileUnavailable: "⚠️ {name} は除外されました：取得できませんでした。もう一度送ってください。",
  fileForbidden:
    "⚠️ {name} は除外されました：ボットに取得する権限がありません。理由はボットのログにあります。",
  fileNeedsSetting:
    "⚠️ {name} は除外されました：取得するには、ボットの管理者が {setting} を設定する必要があります。",
  tooManyFiles: "⚠️ {count} 件のファイルが除外されました。1 メッセージの上限は {limit} 件です。",
  audioHeard: "🎤 {text}",
  audioUnsupported:
    "⚠️ {name} は除外されました：このボットは音声に対応する設定になっていません。文字で送ってください。",
  audioFailed:
    "⚠️ {name} は除外されました：文字に変換できませんでした。もう一度送るか、文字で送ってください。",
  audioSilent: "⚠️ {name} は除外されました：言葉を聞き取れませんでした。",
  fileNotSent:
    "⚠️ {name}（{size}）を送信できませんでした。大きすぎるか、ここでは許可されていない可能性があります。",
  fileSaved: "📎 {name} の保存先： {path}",
  fileNotSaved: "⚠️ {name} を保存できませんでした：{reason}",

  // The terminal
  historyKey: "履歴",
  exitKey: "終了",
  decideKey: "決定",
  revised: "↻ エージェントがこの部分を書き直しました：",

  // Chat commands
  help: "メッセージを送ると、作業の様子をご覧いただけます。\n{commands}",
  commandStop: "実行を止め、待機中のあなたのメッセージを破棄します",
  commandNew: "この会話を忘れます",
  commandStatus: "実行中と待機中の内容を表示します",
  commandHistory: "最近のツール呼び出しを一覧にします",
  commandMode: "ここでの回答の表示方法を確認・変更します",
  commandLevel: "ここでの表示の詳しさを確認・変更します",
  commandHelp: "このヘルプを表示します",
  notAdmitted:
    'このボットは非公開です。あなたの ID は {id} です。所有者が設定の "allowFrom" に追加すると利用できます。',
  pairingOffer:
    "このボットは非公開です。あなたの ID は {id} です。利用するには、所有者が {minutes} 分以内に次を実行する必要があります：\nunderway pair {code}\nソースコードのフォルダーからは： npm start -- pair {code}\nその後、メッセージをもう一度送ってください。",
  accessUnknown:
    "❌ アクセス権を確認できなかったため、メッセージは処理されませんでした。後でもう一度送ってください。",
  queued: "📥 順番待ち：{position} 番目です。",
  queueFull:
    "⚠️ 受け付けられません：すでに {count} 件のメッセージが待機中です。後でもう一度送ってください。",
  queueDropped: "🗑️ 待機中のメッセージを {count} 件破棄しました。",
  queueContinues: "▶️ 続けて待機中のメッセージを {count} 件処理します。",
  agentBusy: "⏳ エージェントは別の作業中です。空き次第、メッセージを処理します。",
  tooFast:
    "⚠️ 受け付けられません：上限は 1 分あたり {count} 件です。これから {seconds} 秒間の依頼は無視されるので、その後にもう一度送ってください。",
  steered: "↪️ 作業中のエージェントに伝えました。",
  switching: "↪️ 新しいメッセージに切り替えます。",
  nothingToStop: "実行中のものはありません。",
  notYoursToStop: "停止できるのは、依頼した本人か承認者だけです。",
  newConversation: "🆕 新しい会話です。これまでのメッセージは忘れました。",
  notYoursToReset: "新しい会話を始められるのは、最後に依頼した人か承認者だけです。",
  nothingRunning: "実行中のものはありません。",
  waitingForAgent: "⏳ エージェントの空き待ち",
  queueLength: "📥 待機中のメッセージ：{count} 件",
  modeAndLevel: "モード：{mode} · レベル：{level}",
  modeIs: "モード：{value}",
  levelIs: "レベル：{value}",
  choiceHint:
    "変更するには {prefix}{command} に続けて次のいずれかを入力します：{choices}。 {prefix}{command} default で {configured} に戻ります。",
  choiceSet: "✅ このチャットで、次のメッセージから適用されます。",
  choiceUnknown: "⚠️ 「{value}」は選択肢にないため、変更していません。",
  choiceNotSaved: "❌ このチャットの設定にアクセスできなかったため、変更していません。",
  choiceFixed: "このチャンネルにはほかの選択肢がありません。",
  notYoursToChoose: "{prefix}{command} を使えるのは、最後に依頼した人か承認者だけです。",
  historyTitle: "🕘 ツール呼び出し（古い順）：{count} 件",
  historyEntry: "{duration}前 · {card}",
  historyEmpty: "ツール呼び出しはまだありません。",
  notYoursToSee: "履歴を見られるのは、最後に依頼した人か承認者だけです。",
  codeNeeded: "リクエストのコードを付けてください。例： {prefix}{command} コード",
  shuttingDown:
    "⚠️ ボットを終了しています。未処理のメッセージは {count} 件です。後でもう一度送ってください。",
  notStarted:
    "❌ この会話の読み込みまたは保存ができなかったため、メッセージは処理されませんでした。",
  notStored:
    "❌ メッセージを保存できなかったため、処理されませんでした。後でもう一度送ってください。",
  maybeUnheard:
    "⚠️ エージェントが中断され、直前のメッセージが届いていない可能性があります。もう一度送ってください。",
};
