/** Ways to agree, in the languages of the built-in strings, and the polite words that go with them. */
const AGREEMENTS = [
  "y yes yeah yep yup ok okay k sure fine alright lgtm approve approved allow allowed always confirm confirmed proceed continue go goahead goforit looksgood soundsgood doit runit it please thanks",
  "ja jawohl jep klar gerne gern gut passt einverstanden freigeben freigegeben erlauben immer mach machdas maches weiter los ausführen bitte danke",
  "sí si vale claro dale bueno adelante deacuerdo aprobar aprobado apruebo permitir siempre hazlo ejecutar ejecutarlo porfavor gracias",
  "да ага угу ок окей хорошо ладно конечно давай давайте можно одобрить одобряю разрешить разрешаю всегда подтверждаю выполнить выполняй делай пожалуйста спасибо",
  "はい うん ええ いい よ です オーケー オッケー 了解 承認 許可 常に 実行 する して します ください どうぞ お願い おねがい",
  "是 好 对 對 行 嗯 可以 同意 批准 允许 始终 确认 确定 没问题 继续 执行 的 吧 啊 请 谢谢",
  "👍 👌 ✅ ✔ 🆗 +1 :+1: :thumbsup: :ok_hand: :white_check_mark:",
].flatMap((words) => words.split(" ").map(bare));

const MAX_AGREEMENT_CHARS = 40;

/** Whether a text only agrees, as "Yes, please!" does. `labels` count as agreement too. */
export function isOnlyYes(text: string, labels: readonly string[]): boolean {
  const letters = bare(text);
  if (letters === "" || letters.length > MAX_AGREEMENT_CHARS) return false;
  const words = [...AGREEMENTS, ...labels.map(bare)];
  // Chinese and Japanese have no spaces, so this finds each place at which a run of words can end.
  const ends = new Set([0]);
  for (const start of ends)
    for (const word of words) if (letters.startsWith(word, start)) ends.add(start + word.length);
  return ends.has(letters.length);
}

/** In lower case, without spaces, punctuation, Markdown marks and skin tones. */
function bare(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s\p{P}`~\p{Emoji_Modifier}]|\p{Variation_Selector}/gu, "");
}
