import type { Facts, Term } from "../read/facts.ts";
import type { Grammar } from "../read/grammars.ts";
import type { Folder } from "../resolve/folder.ts";

/** An import leads to these files. A package that is only a folder has none. */
export interface FoundModule {
  readonly paths: readonly string[];
  readonly isSure: boolean;
}

/** A file has put this declaration in a namespace that files share. */
export interface Candidate {
  readonly term: Facts["declared"][number];
  readonly path: string;
}

/** A linker holds a language's rules for what lies between files. */
export interface Linker {
  /** Finds what a file imports by `name`. Returns undefined if that is not in the folder. */
  findModule?(name: string, from: string): FoundModule | undefined;
  /** Returns the name by which a member of a module could be imported as a module of its own. */
  nameSubmodule?(module: string, member: string): string | undefined;
  /** Returns the name that tells a file's namespace from all others in the folder. */
  placeNamespace?(namespace: string, path: string): string;
  /** Returns those declarations of one name that a file can mean. By default it can mean any. */
  choose?(candidates: readonly Candidate[], from: string): readonly Candidate[];
  /** Returns the name under which a file is listed, where its extension does not settle that. */
  nameLanguage?(path: string): string | undefined;
  /** This says what a build with no flags leaves out, in a language that has such a choice. */
  readonly build?: { leavesOut(path: string, line: number): boolean; dropsAsserts(path: string): boolean };
  /** Every file has the members of these in view. */
  readonly opens?: readonly Term[];
}

/** These rules say what names mean. Languages that have the same object for them can refer to each other. */
export interface Semantics {
  /** Variables have no declared type, so what is assigned, passed and returned is followed instead. */
  readonly isDynamic?: boolean;
  /** Inside a type, its members need no `this`. */
  readonly seesMembers?: boolean;
  /** A class's names are in view in its own body, though not in its methods. */
  readonly seesClassBody?: boolean;
  /** Functions may share a name, and their parameters tell them apart. */
  readonly hasOverloads?: boolean;
  /** A type implements each interface whose methods it has, without saying so. */
  readonly isStructural?: boolean;
  /** A name that is not in scope may be that of a package, with no import. */
  readonly seesPackages?: boolean;
  /** A name that is not in scope and matches this is the language's own. Any other may be a symbol of that name. */
  readonly builtIns?: RegExp;
  /** Calling one of these, when it is not in the folder, gives a value whose type is not in the folder either. */
  readonly makers?: RegExp;
  /** These members of a container from outside give one of its items, and the next give the same items again. */
  readonly itemMembers?: RegExp;
  readonly viewMembers?: RegExp;
  /** The linker needs the text of the files that have such a name. */
  readonly manifests?: RegExp;
  link?(folder: Folder): Linker;
}

export interface LanguageDefinition {
  readonly name: string;
  readonly extensions: readonly string[];
  readonly semantics: Semantics;
  read(text: string): Promise<Facts>;
}

export interface ParsedLanguage extends LanguageDefinition {
  readonly name: Grammar;
  /** A search pattern may stand where "§" is in one of these. Alone, `f(x)` is a type to C and a conversion to Go. */
  readonly contexts: readonly string[];
}

/** A clause cannot stand alone. Without these, `catch (e) {}` would pass for a method and match nothing. */
export const CLAUSES = ["try {} §", "if (x) {} §", "switch (x) { § }"];

/** These are the contexts of a language in which all code lies in classes. */
export const MEMBER_CONTEXTS = [
  "§",
  "class C { § }",
  "class C { void f() { § } }",
  "class C { void f() { §; } }",
  "class C { int x = §; }",
  ...CLAUSES.map((clause) => `class C { void f() { ${clause} } }`),
];

/** Returns a pattern that matches each of the words, which white space separates, and nothing else. */
export const anyOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);
