import { hash } from "node:crypto";
import { described, Seconds } from "@ancalagon/contracts";
import { DISK, tryTo, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { SECONDS } from "./limits.ts";
import type { KnownFormat } from "./view.ts";

const Extension = v.pipe(v.string(), v.regex(/^\.?[\w+$#@-][\w+$#@.-]*$/, 'must be an extension, such as ".gzf"'));

/** A `[views.<name>]` table: a command that derives a view from each file of some kind. */
export const OwnFormat = v.strictObject({
  extensions: described("The files that it is for. It comes before the built-in formats.", v.array(Extension)),
  command: described(
    "The program and its arguments. {input} is a copy of the file, and {output} a folder to write the view in.",
    v.pipe(
      v.array(v.string()),
      v.check(
        (words) => words.some((word) => word.includes("{input}")),
        "must hold {input}, which stands for the file",
      ),
    ),
  ),
  cwd: described("The folder that the command starts in.", v.optional(v.string(), ".")),
  env: described("Variables for the command, beside PATH.", v.optional(v.record(v.string(), v.string()), {})),
  version: described("Change this to have the views made again.", v.optional(v.string(), "")),
  timeout_s: described("How long one file may take.", v.optional(Seconds, SECONDS)),
});
export type OwnFormat = v.InferOutput<typeof OwnFormat>;

/** Lists the files that a format's command names, such as its script. */
export function listCommandFiles({ command, cwd }: OwnFormat, base: PurePath): PurePath[] {
  const paths = command.map((word) => base.join(cwd, word));
  return paths.filter((path) => tryTo(() => DISK.stat(path).kind) === "file");
}

/** Makes a format of a table. `requireConsent` is called before its command is used, and throws to forbid that. */
export function defineOwnFormat(name: string, own: OwnFormat, base: PurePath, requireConsent: () => void): KnownFormat {
  const { command: words, cwd, env, timeout_s: seconds } = own;
  const endings = own.extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, "."));
  const takesName = (file: string) => endings.some((ending) => file.endsWith(ending));
  let version: string | undefined;
  const hashScripts = () => listCommandFiles(own, base).map((path) => hash("sha256", DISK.readBytes(path)));
  return {
    name: `own ${name}`,
    holds: `what the ${name} converter makes of it`,
    takesName,
    recognises: (_, file) => takesName(file),
    load() {
      requireConsent();
      version ??= JSON.stringify([words, env, own.version, hashScripts()]);
      return { converter: { words, cwd: base.join(cwd).text, env, seconds }, version };
    },
  };
}
