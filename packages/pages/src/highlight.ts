import core from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import cobol from "highlightjs-cobol";

const GRAMMARS = {
  bash,
  c,
  cobol,
  cpp,
  csharp,
  css,
  go,
  ini,
  java,
  javascript,
  json,
  kotlin,
  php,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
};

const highlighter = core.newInstance();
for (const [name, grammar] of Object.entries(GRAMMARS)) highlighter.registerLanguage(name, grammar);
highlighter.registerAliases(["cbl", "cob", "cpy"], { languageName: "cobol" });

/** A grammar can take time that grows faster than its text, so code beyond these lengths is left plain. */
const LONGEST_CODE = 200_000;
const LONGEST_LINE = 1000;

/** A stretch of code in one colour. `scope` is highlight.js's word for it, such as "keyword". */
export interface Token {
  readonly text: string;
  readonly scope?: string;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

/** Returns the name of a file's language as `tokenize` takes it, which is its extension. */
export const guessLanguage = (path: string): string | undefined => /\.(\w+)$/.exec(path)?.[1];

/** Splits code into tokens, which together are exactly `code`. A language that is not known gives one plain token. */
export function tokenize(code: string, language = ""): Token[] {
  const isTooLong = code.length > LONGEST_CODE || code.split("\n").some(({ length }) => length > LONGEST_LINE);
  if (isTooLong || !highlighter.getLanguage(language)) return [{ text: code }];
  const { value } = highlighter.highlight(code, { language, ignoreIllegals: true });
  // The library gives nested markup. Flat tokens can be cut at line ends, and are then escaped like all other text.
  const scopes: string[] = [];
  const tokens: Token[] = [];
  for (const [, opened, text] of value.matchAll(/<span class="(?:hljs-)?([\w-]*)[^>]*>|<\/span>|([^<]+)/g)) {
    if (opened !== undefined) scopes.push(opened);
    else if (text === undefined) scopes.pop();
    else
      tokens.push({
        text: text.replaceAll(/&([#\w]+);/g, (_, name: string) => ENTITIES[name] ?? ""),
        scope: scopes.at(-1),
      });
  }
  return tokens;
}
