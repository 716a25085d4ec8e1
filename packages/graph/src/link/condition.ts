type Operate = (left: number, right: number) => number | boolean;

/** These are the binary operators, from those that bind least tightly. */
const LEVELS: readonly Readonly<Record<string, Operate>>[] = [
  { "||": (a, b) => Boolean(a || b) },
  { "&&": (a, b) => Boolean(a && b) },
  { "|": (a, b) => a | b },
  { "^": (a, b) => a ^ b },
  { "&": (a, b) => a & b },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, ">": (a, b) => a > b, "<=": (a, b) => a <= b, ">=": (a, b) => a >= b },
  { "<<": (a, b) => a * 2 ** b, ">>": (a, b) => Math.floor(a / 2 ** b) },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];

const UNARY: Readonly<Record<string, (value: number) => number>> = {
  "!": (value) => Number(!value),
  "-": (value) => -value,
  "+": (value) => value,
  "~": (value) => ~value,
};

/** Macros are expanded no further once a condition has so many words. */
const MOST_WORDS = 500;

const split = (text: string): string[] => text.match(/\w+|&&|\|\||[<>=!]=|<<|>>|\S/g) ?? [];

/** Works out the condition of an #if. `findBody` gives a macro's text, and any other name counts as 0. */
export function evaluateCondition(text: string, findBody: (name: string) => string | undefined): boolean {
  const words = split(text).slice(0, MOST_WORDS);
  let [at, expansions] = [0, 0];
  const take = (word: string) => words[at] === word && ++at > 0;

  function readOperand(): number {
    const word = words[at++] ?? "0";
    const unary = UNARY[word.length === 1 ? word : ""];
    if (unary) return unary(readOperand());
    if (word === "(") {
      const value = readChoice();
      take(")");
      return value;
    }
    if (/^\d/.test(word)) return Number(word.replace(/[ul]+$/i, ""));
    if (word === "defined") {
      const isWrapped = take("(");
      const isDefined = findBody(words[at++] ?? "") !== undefined;
      if (isWrapped) take(")");
      return Number(isDefined);
    }
    const body =
      words[at] === "(" || words.length > MOST_WORDS || ++expansions > MOST_WORDS ? undefined : findBody(word);
    if (body) words.splice(at, 0, ...split(body));
    if (body) return readOperand();
    // A macro with arguments is not expanded.
    if (take("(")) while (at < words.length && !take(")")) at++;
    return 0;
  }

  function readLevel(level: number): number {
    const operators = LEVELS[level];
    if (!operators) return readOperand();
    let value = readLevel(level + 1);
    while (Object.hasOwn(operators, words[at] ?? ""))
      value = Number(operators[words[at++] ?? ""]?.(value, readLevel(level + 1)));
    return value;
  }

  function readChoice(): number {
    const condition = readLevel(0);
    if (!take("?")) return condition;
    const whenTrue = readChoice();
    const whenFalse = take(":") ? readChoice() : 0;
    return condition ? whenTrue : whenFalse;
  }

  return Boolean(readChoice());
}
