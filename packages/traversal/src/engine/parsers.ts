import type { Config } from "@ancalagon/config";
import type { ToolContext } from "@ancalagon/tools";
import type { Parsed } from "@ancalagon/tools-code";
import { readLineRules } from "@ancalagon/tools-code/add-on";
import type { FileRequest } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";

export type ParserRequest = Extract<FileRequest, { op: "outline" | "search" }>;

export type Parsers = (request: ParserRequest) => Promise<Parsed<object>>;

type Context = Pick<ToolContext, "workspace" | "signal">;

async function parse(config: Config, ctx: Context, request: ParserRequest): Promise<Parsed<object>> {
  const { definitionsIn, matchesIn } = await import("@ancalagon/tools-code");
  const options = { lineRules: readLineRules(config), limits: { seconds: readTraversalSettings(config).timeout_s } };
  const where = { paths: [request.path], globs: [...request.globs] };
  return request.op === "outline"
    ? definitionsIn(ctx, where, options)
    : matchesIn(ctx, { ...where, pattern: request.pattern }, options);
}

/** The parsers of `tools-code`. Each request is parsed for once, however often the walk runs again in this process. */
export function parsersFor(config: Config, ctx: Context): Parsers {
  const known = new Map<string, Promise<Parsed<object>>>();
  return (request) => {
    const key = JSON.stringify(request);
    const parsed = known.get(key) ?? parse(config, ctx, request);
    known.set(key, parsed);
    return parsed;
  };
}
