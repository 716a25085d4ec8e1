/** Characters that a terminal obeys or that leave no mark, apart from tab and newline. */
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Returns whether a joiner or a selector has a visible effect: in an emoji, or between the letters of a script that joins them. */
function isShaping(text: string, index: number): boolean {
  const shaping =
    /(?<=\p{Extended_Pictographic})\uFE0F|(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})|(?<=[\u0620-\u0DFF])[\u200C\u200D](?=[\u0620-\u0DFF])/uy;
  shaping.lastIndex = index;
  return shaping.test(text);
}

/** Writes each UTF-16 unit as JSON would, so that JSON text keeps its value when it is made visible. */
function escape(characters: string): string {
  return characters.replaceAll(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Returns `text` with an escape such as \u009b in place of each character that a reader would not see. None is dropped. */
export function visible(text: string): string {
  return text.replaceAll(UNSEEN, (character, index: number) =>
    isShaping(text, index) ? character : escape(character),
  );
}

/** Returns `value` as one line of JSON in which even the kinds of space can be told apart, for a person who must judge it. */
export function visibleJson(value: unknown): string {
  return visible(JSON.stringify(value) ?? "null").replaceAll(/(?! )\p{Zs}/gu, escape);
}

/** Returns a model's or a file's words as a block whose every line is behind a gutter, so that none passes for ours. */
export function setApart(text: string, gutter = "> "): string {
  return text
    .split(/\r?\n/)
    .map((line) => (line === "" ? gutter.trimEnd() : gutter + visible(line)))
    .join("\n");
}

/** Returns a name or a path as it can stand inside one of our own lines: as it is if it is plain, and otherwise in quotes. */
export function inline(text: string): string {
  return /[\t\n]/.test(text) || visible(text) !== text ? visibleJson(text) : text;
}
