import { openPostgresBus, type PostgresPlace, type StoredBus } from "@ancalagon/bus";

/** One open bus for each run. It lets go of its connection by itself while it is not used. */
export class Buses {
  readonly #open = new Map<string, Promise<StoredBus>>();

  at(place: PostgresPlace): Promise<StoredBus> {
    const bus = this.#open.get(place.schema) ?? openPostgresBus(place);
    this.#open.set(place.schema, bus);
    return bus;
  }

  async close(): Promise<void> {
    for (const bus of this.#open.values()) await (await bus).close();
  }
}
