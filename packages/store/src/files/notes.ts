import { Note, readJson, taskFiles, toJson, type Letterbox } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { maskWords, type Secrets } from "../secrets.ts";
import { declareFamily, readNumber, type StoredFile } from "../stored-file.ts";

/** The notes to a task, which are numbered from 1 without gaps. */
export interface Notes extends Letterbox, StoredFile {
  count(): number;
  has(id: number): boolean;
  /** Leaves a note under the first free id, and returns that id. Two senders at once get two ids. */
  post(note: Omit<Note, "id">): number;
}

export function declareNotes(fs: FileSystem, dir: PurePath, secrets: Secrets): Notes {
  const paths = taskFiles(dir);
  const family = declareFamily(fs, paths.notes, /\.json$/, (name, cut) => readNumber(name) <= cut.notes);
  const count = () => family.list().length;
  const has = (id: number) => fs.stat(paths.note(id)).kind === "file";
  return {
    ...family,
    count,
    has,
    after(id) {
      const notes: Note[] = [];
      for (let next = id + 1; has(next); next++) notes.push(readJson(fs, paths.note(next), Note));
      return notes;
    },
    post(note) {
      const text = maskWords(secrets, note.text);
      let id = count() + 1;
      while (!fs.writeNew(paths.note(id), `${toJson({ id, ...note, text }, 2)}\n`)) id++;
      return id;
    },
  };
}
