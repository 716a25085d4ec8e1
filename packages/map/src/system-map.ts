import type { PurePath } from "@ancalagon/fs";
import type { Graph, GraphReference } from "@ancalagon/graph/query";
import { nameCall, type Account } from "./walk/account.ts";

/** These paths are not among a map's files. A folder's ends in "/", and stands for all that it holds. */
export interface LeftOut {
  /** The folder's own .gitignore files list these. */
  readonly ignored: readonly string[];
  /** These match `exclude`, or are hidden by default as likely secrets. */
  readonly excluded: readonly string[];
  /** These are links, node_modules folders and whatever could not be listed. */
  readonly passed_over: readonly string[];
  /** These are the views of its files. A map enters views only if it is itself of one. */
  readonly not_entered: readonly string[];
  /** A view lacks these, or a part of them. */
  readonly not_derived: readonly { readonly path: string; readonly reason: string }[];
}

/** Code found these in a folder. */
export interface Facts {
  readonly folder: PurePath;
  /** If the folder is a view or lies in one, it is derived from this file. */
  readonly source?: PurePath;
  readonly graph: Graph;
  readonly leftOut: LeftOut;
  /** Returns the text of one of the graph's files with any key withheld, or undefined if it can no longer be read. */
  readonly readSource: (path: string) => Promise<string | undefined>;
}

/** A model added these, in a run. */
export interface Described {
  readonly model: string;
  readonly run: PurePath;
  readonly account: Account;
  /** This says what the run left out, or that it did not finish. */
  readonly partial?: string;
}

/** This is all that a map says. Its graph has a model's bridges too. */
export interface SystemMap extends Facts {
  readonly described?: Described;
  /** If this is false, no output has a line of the source, or a quote of one. */
  readonly hasSource: boolean;
}

export interface MapResult extends SystemMap {
  /** The map was written into this folder. */
  readonly output: PurePath;
}

/** Takes the text out of each quote, and leaves its place. */
function dropQuotes({ units, bridges, ...summaries }: Account): Account {
  const blank = <T extends object>(evidence: T) => ({ ...evidence, quote: "" });
  return {
    ...summaries,
    units: units.map((unit) => ({
      ...unit,
      evidence: unit.evidence.map(blank),
      rules: unit.rules.map((rule) => ({ ...rule, evidence: blank(rule.evidence) })),
    })),
    bridges: bridges.map((bridge) => ({ ...bridge, evidence: blank(bridge.evidence) })),
  };
}

/** Puts facts and descriptions together. Each bridge becomes a reference beside the unresolved one, which stays. */
export function assembleMap(facts: Facts, hasSource: boolean, given?: Described): SystemMap {
  if (!given) return { ...facts, hasSource };
  const described = hasSource ? given : { ...given, account: dropQuotes(given.account) };
  const ids = new Set(facts.graph.symbols.map(({ id }) => id));
  const bridges = Map.groupBy(
    described.account.bridges.filter(({ to }) => ids.has(to)),
    nameCall,
  );
  const references = facts.graph.references.flatMap((reference): GraphReference[] => {
    const { kind, from, name, path, line, status } = reference;
    const own = status === "unresolved" ? (bridges.get(nameCall(reference)) ?? []) : [];
    const added = own.map(({ to, evidence }): GraphReference => ({
      kind,
      from,
      name,
      path,
      line,
      status: "possible",
      to: [to],
      by: "model",
      evidence,
    }));
    return [reference, ...added];
  });
  return { ...facts, graph: { ...facts.graph, references }, described, hasSource };
}
