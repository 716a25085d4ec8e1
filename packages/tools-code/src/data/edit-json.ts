import { findDepthFault, formatCount, isRecord, Refusal } from "@ancalagon/contracts";
import { decodeExactly, defineWritingTool, findMarkedCodec, Path, readWholeFile } from "@ancalagon/tools";
import * as v from "valibot";

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
    isRawJSON(value: unknown): boolean;
  }
}

const JsonEdit = v.object({
  path: Path,
  op: v.pipe(
    v.picklist(["set", "append", "extend", "remove"]),
    v.description('"append" adds one item to an array, and "extend" adds each item of `value`'),
  ),
  pointer: v.pipe(
    v.string(),
    v.check((pointer) => pointer === "" || pointer.startsWith("/"), 'must be "" or start with "/"'),
    v.description('A JSON Pointer, such as "/findings/0/title"; "" is the whole document'),
  ),
  value: v.optional(v.unknown()),
});
type JsonEdit = v.InferOutput<typeof JsonEdit>;

/** An update returns the new value for a place. Undefined stands for nothing there, in its argument and its result. */
type JsonUpdate = (found: unknown) => unknown;

function updateArray(items: readonly unknown[], key: string, change: JsonUpdate): unknown[] {
  const index = key === "-" ? items.length : Number(/^\d+$/.exec(key)?.[0]);
  if (!(index <= items.length))
    throw new Refusal(`"${key}" is no place in an array of ${formatCount(items.length, "item")}.`);
  const value = change(items[index]);
  return value === undefined ? items.toSpliced(index, 1) : items.toSpliced(index, 1, value);
}

function updateAt(holder: unknown, [key, ...rest]: readonly string[], change: JsonUpdate): unknown {
  if (key === undefined) return change(holder);
  const inner: JsonUpdate = (found) => updateAt(found, rest, change);
  const parent = holder === undefined ? (/^(\d+|-)$/.test(key) ? [] : {}) : holder;
  if (Array.isArray(parent)) return updateArray(parent, key, inner);
  if (!isRecord(parent) || JSON.isRawJSON(parent))
    throw new Refusal(`What should hold "${key}" is not an object or an array.`);
  return { ...parent, [key]: inner(Object.hasOwn(parent, key) ? parent[key] : undefined) };
}

function applyEdit({ op, pointer, value }: JsonEdit, found: unknown): unknown {
  if (op === "remove") {
    if (found === undefined || pointer === "") throw new Refusal(`There is nothing to remove at "${pointer}".`);
    return undefined;
  }
  if (value === undefined) throw new Refusal(`"${op}" needs a \`value\`.`);
  if (op === "set") return value;
  const items = op === "append" ? [value] : value;
  if (!Array.isArray(items)) throw new Refusal('For "extend", `value` must be an array.');
  if (found !== undefined && !Array.isArray(found)) throw new Refusal("What is there is not an array.");
  return [found ?? [], items].flat();
}

/** Each number keeps its digits, even where a double cannot hold them. */
function keepDigits(_: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && context?.source ? JSON.rawJSON(context.source) : value;
}

function parseDocument(text: string, shown: string): unknown {
  const fault = findDepthFault(text);
  if (fault) throw new Refusal(`${shown} is ${fault}, and was left as it is.`);
  try {
    return text.trim() === "" ? undefined : JSON.parse(text, keepDigits);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal(`${shown} is not valid JSON, and was left as it is: ${error.message}`, { cause: error });
  }
}

export const editJson = defineWritingTool({
  name: "edit_json",
  changes: "file or new file",
  description:
    "Change one place in a JSON file, to build a large answer across calls. " +
    "The file, and any objects and arrays on the way, are created if they are missing.",
  // An append would be made twice.
  effect: "unsafe",
  input: JsonEdit,
  change(args, workspace) {
    const place = workspace.writable(args.path);
    const bytes = place.stat.kind === "missing" ? Buffer.alloc(0) : readWholeFile(workspace, place);
    const { text, encode } = decodeExactly(bytes, place.shown);
    const before = parseDocument(text, place.shown);
    const keys = args.pointer
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    // An appended value lies inside the array that the pointer names.
    const fault = findDepthFault(JSON.stringify(args.value ?? null), keys.length + (args.op === "append" ? 1 : 0));
    if (fault) throw new Refusal(`${place.shown} would be ${fault}. Use a shorter pointer or a flatter value.`);
    let now: unknown;
    const after = updateAt(before, keys, (found) => (now = applyEdit(args, found)));
    const json = `${JSON.stringify(after, null, 2)}\n`;
    // UTF-16 needs its mark. In UTF-8 it is left out, because many readers of JSON refuse it.
    workspace.fs.write(place.real, findMarkedCodec(bytes)?.name === "utf-8" ? json : encode(json));
    const size = Array.isArray(now) ? `: ${args.pointer || "it"} has ${formatCount(now.length, "item")}` : "";
    return `Edited ${place.shown}${size}`;
  },
});
