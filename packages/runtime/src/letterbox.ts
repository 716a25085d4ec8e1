import { Note, readJson, taskFiles, type Letterbox } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

/** The notes in a task's folder. */
export function letterboxOf(fs: FileSystem, dir: PurePath): Letterbox {
  const { note } = taskFiles(dir);
  return {
    after(id) {
      const notes: Note[] = [];
      for (let next = id + 1; fs.stat(note(next)).kind === "file"; next++) notes.push(readJson(fs, note(next), Note));
      return notes;
    },
  };
}

/** Leaves a note under the first free id. Two senders at once get two ids. */
export function postNote(fs: FileSystem, dir: PurePath, note: Omit<Note, "id">): void {
  const files = taskFiles(dir);
  let id = fs.list(files.notes).filter(({ name }) => name.endsWith(".json")).length + 1;
  while (!fs.writeNew(files.note(id), `${JSON.stringify({ id, ...note }, null, 2)}\n`)) id++;
}
