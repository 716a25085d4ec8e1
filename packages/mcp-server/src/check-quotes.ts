import { Evidence, formatCount, Refusal } from "@ancalagon/contracts";
import { checkEvidence, defineTool, describeMismatch } from "@ancalagon/tools";
import * as v from "valibot";

const MOST_QUOTES = 1000;

export const checkQuotes = defineTool({
  name: "check_quotes",
  description:
    "Check that quotes are really in their files, at the lines or bytes given, before you rely on them or show them. For one that is not, gives the nearest place where it is.",
  effect: "none",
  whenCut: "To see the rest, give fewer quotes.",
  input: v.object({ evidence: v.pipe(v.array(Evidence), v.minLength(1), v.maxLength(MOST_QUOTES)) }),
  async run(args, { workspace }) {
    const checked = await checkEvidence(args, workspace);
    const faulty = checked.filter(({ status }) => status !== "intact");
    const count = `${checked.length - faulty.length} of ${formatCount(checked.length, "quote")} matched.`;
    if (faulty.length > 0) throw new Refusal([count, ...faulty.map(describeMismatch)].join("\n"));
    return `${count} That proves where the words are, not that they support a claim.`;
  },
});
