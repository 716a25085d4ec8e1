import { head, Refusal } from "@ancalagon/contracts";
import { bytesOf, codecFor, defineTool, Encoding, omittable, Path, recordRead, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { helperFor, type Limits } from "../helper.ts";
import { ANSWERS } from "../jobs.ts";

export function queryJson(limits: Limits): Tool {
  return defineTool({
    name: "query_json",
    description:
      "Run a jq filter on a JSON or JSON Lines file. Gives one result a line. " +
      'To learn the shape of a large file, start with "keys", "length" or "map_values(type)".',
    effect: "none",
    whenCut: "To get less, narrow the filter.",
    input: v.object({
      path: Path,
      filter: v.pipe(v.string(), v.description('Such as ".items[] | select(.size > 9) | .name"')),
      slurp: omittable(v.boolean(), "Whether to take all the values of a JSON Lines file as one array"),
      encoding: Encoding,
    }),
    async run({ path, filter, slurp, encoding }, { workspace, signal }) {
      const place = workspace.existing(path, "file");
      const text = (await codecFor(encoding ?? place.encoding)).decode(bytesOf(workspace, place));
      recordRead(workspace, place);
      if (text.trim() === "") throw new Refusal(`${place.shown} is empty.`);
      // jq would take a NUL for the end of the file.
      if (text.includes("\0"))
        throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or in another encoding.`);
      const flags = slurp ? ["--compact-output", "--slurp"] : ["--compact-output"];
      const [done = { why: "no answer" }] = await helperFor(signal, limits)(
        [{ kind: "jq", text, filter, flags }],
        ANSWERS.jq,
      );
      if ("why" in done) throw new Refusal(`jq was stopped: ${done.why}. Use a filter that does less.`);
      if ("error" in done.answer)
        throw new Refusal(head(done.answer.error.replace(" (Unix shell quoting issues?)", ""), 2000));
      return done.answer.output || "The filter gave no results.";
    },
  });
}
