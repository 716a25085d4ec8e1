// These functions rewrite old C, and C full of macros, so that the grammar can parse it. No line moves.

const blank = (text: string) => text.replaceAll(/\S/g, " ");

/** This matches ahead of `main(argc, argv)` at the start of a line, with a body after it and no type before it. */
const UNTYPED =
  /^(?=(?!(?:if|for|while|switch)\b)\w+ ?\([\w\s,]*\)\s*(?:\w[^{}()]{0,500};\s*)?\{)(?<=(?:[;}]|\*\/|^#.*|(?<![^]))\s*)/gm;

/** This matches the stars of a K&R function that returns a pointer, which the grammar takes for a prototype. */
const RETURNED_POINTER =
  /(?=\*)(?<=^(?:\w[\w \t]{0,100})?)\*+(?=\s*\w+\s*\(\s*(?!void\b)\w+(?:\s*,\s*\w+)*\s*\)\s*[\w/])/gm;

/** This matches the macro in `int __init start(void)` and `int WINAPI main(…)`. */
const MACRO_AFTER_TYPE =
  /\b(?:__\w+|[A-Z][A-Z_\d]{2,})(?=\s+[A-Z_\d]*[a-z]\w*\s*\()(?<=\b(?:void|int|long|short|char|bool)[\s*]+\w+)/g;

/** This matches the macro in `class EXPORT Name {`. */
const MACRO_BEFORE_CLASS = /\b(?<=\bclass[ \t]+)[A-Z_][A-Z_\d]{2,}(?=\s+(?!final\b)\w+\s*(?:final\s*)?[:{])/g;

/** Returns `text` with the `int` that old C leaves unsaid. */
export function addImplicitInts(text: string): string {
  return text.replaceAll(UNTYPED, "int ");
}

/** Returns `text` with spaces in place of what would mislead the grammar. */
export function blankObstacles(text: string): string {
  return [MACRO_AFTER_TYPE, MACRO_BEFORE_CLASS, RETURNED_POINTER].reduce(
    (rest, obstacle) => rest.replaceAll(obstacle, blank),
    text,
  );
}
