import { messageOf } from "@ancalagon/fs";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { PREFIX, type QueuedAttempt } from "./job.ts";

/** Puts jobs in BullMQ's queues. Redis may lose one or deliver it twice, so sending is safe to repeat, and never waited for. */
export class Dispatcher {
  readonly #connection: Redis;
  readonly #queues = new Map<string, Queue<QueuedAttempt>>();
  /** Why the latest job could not be sent, if it could not. */
  trouble: string | undefined;

  constructor(connection: Redis) {
    this.#connection = connection;
  }

  /** Does nothing while the queue still has the job. */
  send(name: string, job: QueuedAttempt): void {
    this.#queue(name)
      .add("attempt", job, { jobId: `${job.schema}-${job.agent}`, removeOnComplete: true, removeOnFail: true })
      .then(
        () => (this.trouble = undefined),
        (error: unknown) => (this.trouble = messageOf(error)),
      );
  }

  async close(): Promise<void> {
    for (const queue of this.#queues.values()) await queue.close();
    this.#connection.disconnect();
  }

  #queue(name: string): Queue<QueuedAttempt> {
    const known = this.#queues.get(name);
    if (known) return known;
    const queue = new Queue<QueuedAttempt>(name, { connection: this.#connection, prefix: PREFIX });
    this.#queues.set(
      name,
      queue.on("error", (error) => (this.trouble = error.message)),
    );
    return queue;
  }
}
