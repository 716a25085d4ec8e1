import * as v from "valibot";

/** Returns `schema` with the text that an editor shows for its key in ancalagon.toml. */
export function described<Schema extends v.GenericSchema>(text: string, schema: Schema) {
  return v.pipe(schema, v.description<v.InferOutput<Schema>, string>(text));
}
