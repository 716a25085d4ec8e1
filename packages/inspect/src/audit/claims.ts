import { isRecord, TOP_LEVEL } from "@ancalagon/contracts";
import { findEvidence, joinPlace, looksLikeEvidence, sha256 } from "@ancalagon/tools";
import { WalkResult } from "@ancalagon/traversal/add-on";
import * as v from "valibot";
import { listOtherFields } from "../answer/citation.ts";
import { findName } from "../answer/name-item.ts";

type Fields = Readonly<Record<string, unknown>>;

/** A claim is a record of an answer that directly holds some evidence. */
export interface Claim {
  /** This is its place in the answer. */
  readonly at: string;
  /** These are the names of the records around it, the outermost first. */
  readonly about: readonly string[];
  /** These are its fields, without the evidence and without the claims inside it. */
  readonly says: Fields;
  readonly evidence: readonly Fields[];
}

/** A quote with words of its own is a claim. Under such a key it is also evidence for the record above. */
const EVIDENCE_KEY = /^(evidence|citation)s?$/i;

/** Returns a citation without whatever else its object says. */
function stripCitation(value: Fields): Fields {
  const others = new Set(listOtherFields(value).map(([key]) => key));
  return Object.fromEntries(Object.entries(value).filter(([key]) => key === "encoding" || !others.has(key)));
}

const isEvidenceFor = (key: string, value: unknown): value is Fields =>
  looksLikeEvidence(value) && (EVIDENCE_KEY.test(key) || listOtherFields(value).length === 0);

function findClaims(value: unknown, at: string, about: readonly string[]): Claim[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => findClaims(item, joinPlace(at, index), about));
  if (!isRecord(value)) return [];
  const isCitation = looksLikeEvidence(value);
  const fields = isCitation ? listOtherFields(value) : Object.entries(value);
  const held = fields.flatMap(([name, item]) => [item].flat(2).filter((one) => isEvidenceFor(name, one)));
  const evidence = [...(isCitation ? [value] : []), ...held].map(stripCitation);
  const plain = evidence.length > 0 ? fields.filter(([, item]) => findEvidence(item).length === 0) : [];
  const ownName = findName(value);
  const within = ownName === undefined ? about : [...about, ownName];
  return [
    ...(plain.length > 0 ? [{ at: at || TOP_LEVEL, about, says: Object.fromEntries(plain), evidence }] : []),
    ...fields.flatMap(([name, item]) => findClaims(item, joinPlace(at, name), within)),
  ];
}

/** Lists an answer's claims. A quote with no words beside it claims nothing, and neither does a traversal's coverage. */
export function listClaims(answer: unknown): Claim[] {
  return v.is(WalkResult, answer) ? findClaims(answer.answer, "answer", []) : findClaims(answer, "", []);
}

export const digestClaims = (claims: readonly Claim[]): string => sha256(JSON.stringify(claims)).slice(0, 32);

/** Draws claims at random, each as likely as any other. A larger sample with the same seed starts with the smaller one. */
export function drawSample<T extends Pick<Claim, "at">>(claims: readonly T[], size: number, seed: number): T[] {
  return claims
    .map((claim) => ({ claim, rank: sha256(`${seed} ${claim.at}`) }))
    .toSorted((a, b) => (a.rank < b.rank ? -1 : 1))
    .slice(0, size)
    .map(({ claim }) => claim);
}
