import { MISSING, startPostgres } from "./servers.ts";

/** One Postgres for all the tests, which also shows that runs can share a database. */
export default async function setup(project) {
  if (MISSING.length > 0) return () => console.warn(`Skipped, as there is no ${MISSING.join(", ")} here.`);
  const postgres = await startPostgres();
  project.provide("postgres", postgres.url);
  return () => postgres.stop();
}
