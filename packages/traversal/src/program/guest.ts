// This program runs in the sandbox, bundled into one file. Generated code is loaded here and nowhere else.
// Whatever goes wrong is left uncaught: Node then prints the place, also of a syntax error, for the engine to read.
import { stripTypeScriptTypes } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";
import { SourceTextModule, SyntheticModule } from "node:vm";
import { ByteEvidence, Evidence, isRecord, LineEvidence } from "@ancalagon/contracts";
import * as v from "valibot";
import { defineTraversal, isTraversal } from "./define.ts";
import { driveWalk, parseStrictly } from "./drive.ts";
import { forbidNondeterminism } from "./forbid.ts";
import { WalkResponse } from "./protocol.ts";

const FILE = "program.ts";

const MODULES = new Map<string, object>([
  ["valibot", v],
  ["@ancalagon/traversal", { defineTraversal, Evidence, LineEvidence, ByteEvidence }],
]);

function provide(specifier: string, source: string): SyntheticModule {
  const exports = MODULES.get(specifier);
  if (exports) {
    return new SyntheticModule(Object.keys(exports), function (this: SyntheticModule) {
      for (const [name, value] of Object.entries(exports)) this.setExport(name, value);
    });
  }
  const line = source.split("\n").findIndex((text) => /\b(import|from)\b/.test(text) && text.includes(specifier)) + 1;
  const error = new Error(`${specifier} cannot be imported; only ${[...MODULES.keys()].join(" and ")} can.`);
  throw Object.assign(error, { stack: `${error.message}\n    at ${FILE}:${line}` });
}

async function load(source: string): Promise<unknown> {
  // Types become blanks, so every line keeps its number.
  const module = new SourceTextModule(stripTypeScriptTypes(source, { sourceUrl: FILE }), {
    identifier: FILE,
    importModuleDynamically(specifier) {
      provide(specifier, source);
      throw new Error(`Import ${specifier} at the top of the program.`);
    },
  });
  forbidNondeterminism();
  await module.link((specifier) => provide(specifier, source));
  await module.evaluate();
  return isRecord(module.namespace) ? module.namespace.default : undefined;
}

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const send = (message: unknown) => process.stdout.write(`${JSON.stringify(message)}\n`);

/** Input keeps the process alive only while it is awaited, so a walk that waits for nothing is noticed. */
async function receive(): Promise<unknown> {
  process.stdin.ref();
  const line = await lines.next();
  process.stdin.unref();
  if (line.done) process.exit(1);
  return JSON.parse(line.value);
}

Error.stackTraceLimit = 50;
process.on("uncaughtExceptionMonitor", (error: unknown) => {
  const message = error instanceof Error && error.name === "Error" ? error.message : String(error);
  send({ op: "fault", message: message.slice(0, 4000) });
});
process.once("beforeExit", () => send({ op: "fault", message: "walk awaits a promise that nothing will ever settle" }));

const program = v.parse(v.object({ source: v.string(), input: v.optional(v.unknown()) }), await receive());
const traversal = await load(program.source);
if (!isTraversal(traversal)) throw new Error("The program must have: export default defineTraversal({ … })");
await driveWalk(traversal, parseStrictly(traversal.input, program.input, "The traversal's input"), async (request) => {
  send(request);
  return v.parse(WalkResponse, await receive());
});
