import type { Fitness } from "@ancalagon/profiles";

const DAY_MS = 86_400_000;

const shapeOf = (text: string) => text.replaceAll(/[\dYMD]/g, "9");

/** An ISO date as `format` writes it. */
function written(iso: string, format: string): string {
  const [year = "", month = "", day = ""] = iso.split("-");
  const dayOfYear = (Date.parse(iso) - Date.parse(`${year}-01-01`)) / DAY_MS + 1;
  const fields: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MM: month,
    DDD: String(dayOfYear).padStart(3, "0"),
    DD: day,
  };
  return format.replaceAll(/YYYY|YY|MM|DDD|DD/g, (field) => fields[field] ?? field);
}

/** Scores the share of dates that the formats explain, and stops when they explain all. It believes no receipt. */
export const datesExplained: Fitness = (_round, { workspace, rounds }) => {
  const linesOf = (path: string) => {
    const { real, stat } = workspace.readable(path);
    return stat.kind === "file" ? workspace.fs.readText(real).trim().split(/\s*\n/) : [];
  };
  const [formats, rows] = [linesOf("out/formats.txt"), linesOf("dates.csv").slice(1)];
  const missed = rows.filter((row) => {
    const [text = "", meant = ""] = row.split(",");
    const format = formats.find((candidate) => shapeOf(candidate) === shapeOf(text));
    return format === undefined || written(meant, format) !== text;
  });

  const score = (rows.length - missed.length) / rows.length;
  const best = Math.max(0, ...rounds.map(({ judgement }) => judgement?.score ?? 0));
  const verdict = score > best ? "improved" : "rejected";
  if (missed.length === 0) return { kind: "stop", score, verdict };
  return { kind: "continue", score, verdict, comment: `Not explained: ${missed.slice(0, 3).join(" ")}` };
};
