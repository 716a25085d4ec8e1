import { tryTo } from "@ancalagon/fs";
import { findLanguage, recogniseLanguage, START_LENGTH, type Language } from "@ancalagon/graph";
import { chooseCodecByStart, type ResolvedPath, type Workspace } from "@ancalagon/tools";
import type { CodeSettings } from "../settings.ts";

/** Returns a file's language, by its name or else by how it starts. */
export async function identify(
  { fs }: Workspace,
  { languages }: { readonly languages: Readonly<CodeSettings["languages"]> },
  file: ResolvedPath,
  encoding?: string | null,
): Promise<Language | undefined> {
  const named = findLanguage(file.real.name, languages);
  const start = named ? undefined : tryTo(() => fs.readBytes(file.real, { offset: 0, length: START_LENGTH }));
  if (!start) return named;
  const codec = await chooseCodecByStart(start, encoding ?? file.encoding);
  return recogniseLanguage(codec.decode(start), languages);
}
