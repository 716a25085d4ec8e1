import { transformSync } from "oxc-transform";
import { readWhole, textFile, type Part, type Source } from "../converter.ts";

const NOTE = "Numbers and strings are written in their plainest form, and some comments are dropped.";

/** With no target and no JSX to compile, the transformer only parses and prints. */
export function convert(source: Source): Part[] {
  const { code, errors } = transformSync(source.name, new TextDecoder().decode(readWhole(source)), {
    lang: "jsx",
    jsx: "preserve",
    sourceType: "unambiguous",
  });
  const [error] = errors;
  if (error && code === "") throw new Error(`it is cut off, or not valid JavaScript (${error.message})`);
  return [textFile(source.name.replace(/[.-]min(?=\.\w+$)/i, ""), code), { kind: "note", text: NOTE }];
}
