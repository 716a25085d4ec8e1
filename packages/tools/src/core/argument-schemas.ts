import * as v from "valibot";

export const NonEmpty = v.pipe(v.string(), v.nonEmpty("must not be empty"));

export const Path = v.pipe(
  v.string(),
  v.check((path) => path !== "", "must not be empty"),
);

/** Describes an argument that may be left out. It also takes null, which models often send for such an argument. */
export function omittable<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  const described = v.pipe(schema, v.description(description));
  return v.nullish(described);
}

export const Encoding = omittable(
  v.string(),
  'Such as "utf-8", "latin1", "utf-16le" or "cp037" (EBCDIC); the default is the workspace\'s',
);
