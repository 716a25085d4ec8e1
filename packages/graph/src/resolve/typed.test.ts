import { describe, expect, test } from "vitest";
import { listEdges } from "../../test/edges.ts";
import { graphTexts } from "../index.ts";

describe("Java", () => {
  test("a single import comes before the package, and that before a wildcard", async () => {
    const edges = await listEdges({
      "a/Main.java": `package a; import b.One; import c.*; import static c.Three.make;
        class Main { void run(One x, Two y, Three z, String s) { x.go(); y.go(); z.go(); make(); s.go(); } }`,
      "a/One.java": "package a; class One { void go() {} } class Two { void go() {} }",
      "b/One.java": "package b; public class One { void go() {} }",
      "c/Three.java": "package c; public class Three { void go() {} static void make() {} } class Two { void go() {} }",
    });
    expect(edges).toEqual([
      "Main.run -> b/One.java#One.go",
      "Main.run -> a/One.java#Two.go",
      "Main.run -> c/Three.java#Three.go",
      "Main.run -> c/Three.java#Three.make",
      "Main.run external go",
    ]);
  });

  test("a virtual call goes to the method of the declared type, and the override says what it stands in for", async () => {
    const files = {
      "A.java": `interface Shape { int area(); }
        class Square implements Shape { public int area() { return 1; } }
        class A { void run() { Shape s = new Square(); s.area(); } }`,
    };
    expect(await listEdges(files, ["call", "inherit"])).toEqual([
      "Square -> Shape",
      "A.run -> Square",
      "A.run -> Shape.area",
    ]);
    const { symbols } = await graphTexts(files);
    expect(symbols.filter(({ overrides }) => overrides)).toMatchObject([
      { id: "A.java#Square.area", overrides: ["A.java#Shape.area"] },
    ]);
  });

  test("overloads, constructors, generics, inner classes and lambdas", async () => {
    const edges = await listEdges({
      "A.java": `class Base<T> { Base() {} T get() { return null; } void put(int a) {} }
        class Item { void use() {} }
        class A extends Base<Item> {
          Item use;
          A() { }
          A(int n) { this(); }
          void put(String s) {}
          void put(Item a, Item b) {}
          void run(java.util.List<Item> items) {
            put(1); put("s"); put(null, null);
            get().use(); use.use();
            for (var item : items) item.use();
            items.forEach(x -> x.use());
            new Runnable() { public void run() { put(2); } };
          }
        }`,
    });
    expect(edges).toEqual([
      "A.A -> Base.Base",
      "A.A~2 -> A.A",
      "A.run -> Base.put",
      "A.run -> A.put",
      "A.run -> A.put~2",
      "A.run -> Base.get",
      "A.run -> Item.use",
      "A.run -> Item.use",
      "A.run -> Item.use",
      "A.run external forEach",
      "A.run ~> Item.use",
      "A.run external Runnable",
      "A.run.run -> Base.put",
    ]);
  });
});

describe("C#", () => {
  test("usings, partial classes, properties and extension methods", async () => {
    const edges = await listEdges({
      "a.cs": `using Alias = Shop.Data.Db;
        namespace Shop.Web;
        partial class Page { Alias Store => new(); void Show() { Store.Load(); Draw(); Store?.Retry(); new Part().Go(); "s".Trim(); } }`,
      "b.cs": "namespace Shop.Web { partial class Page { void Draw() {} class Part { public void Go() {} } } }",
      "c.cs": `global using Shop.Data;
        namespace Shop.Data { class Db { public Db() {} public void Load() {} } static class More { public static void Retry(this Db db) {} } }`,
    });
    expect(edges).toEqual([
      "Shop.Web.Page.Store -> c.cs#Shop.Data.Db.Db",
      "Shop.Web.Page.Show -> c.cs#Shop.Data.Db.Load",
      "Shop.Web.Page.Show -> b.cs#Shop.Web.Page.Draw",
      "Shop.Web.Page.Show -> c.cs#Shop.Data.More.Retry",
      "Shop.Web.Page.Show -> b.cs#Shop.Web.Page.Part",
      "Shop.Web.Page.Show -> b.cs#Shop.Web.Page.Part.Go",
      "Shop.Web.Page.Show external Trim",
    ]);
  });

  test("every branch of an #if is read, also where it splits a statement", async () => {
    const code =
      "class A { void One() {} void Two() {} void Run() {\n#if NET\nif (x) { One();\n#else\nif (y) { Two();\n#endif\n} } }";
    expect(await listEdges({ "a.cs": code })).toEqual(["A.Run -> A.One", "A.Run -> A.Two"]);
    expect((await graphTexts({ "a.cs": code })).files).toMatchObject([{ status: "parsed" }]);
  });
});

test("Go: packages, several results, embedding, and interfaces that are met without a word", async () => {
  const files = {
    "main.go": `package main
      import ("fmt"; db "example.com/shop/store")
      type App struct { *db.Disk }
      func run(s db.Saver, all map[string]*db.Disk) {
        d, err := db.Open(); d.Save()
        s.Save(); App{}.Save(); local(); fmt.Println(err)
        for _, one := range all { one.Save() }
        local := func() {}; local()
      }`,
    "more.go": "package main\nfunc local() {}",
    "go.mod": "module example.com/shop\n",
    "store/a.go": "package store\ntype Saver interface { Save() }\ntype Disk struct{}\nfunc Open() (*Disk, error) {}",
    "store/b.go": "package store\nfunc (d *Disk) Save() {}\nfunc local() {}",
  };
  const save = "run -> store/b.go#Disk.Save";
  expect(await listEdges(files)).toEqual([
    "run -> store/a.go#Open",
    save,
    "run -> store/a.go#Saver.Save",
    save,
    "run -> more.go#local",
    "run external Println",
    save,
    "run unresolved local",
  ]);
  expect(await listEdges(files, ["inherit"])).toEqual([
    "App -> store/a.go#Disk",
    "App ~> store/a.go#Saver",
    "store/a.go#Disk ~> store/a.go#Saver",
  ]);
});

test("Rust: modules, crates, impls, traits, and calls inside macros", async () => {
  const edges = await listEdges({
    "app/src/main.rs": `mod util;
      use crate::util::{trim as cut, *};
      use shop_core::{Disk, Save};
      macro_rules! twice { () => { cut() } }
      fn run(any: &dyn Save) -> Result<(), ()> {
        let disk = Disk::open()?;
        let disk = Box::new(disk);
        disk.save(); disk.flush(); any.save(); pad();
        println!("{}", disk.size()); twice!();
      }
      mod tests { use super::*; fn check() { run(); } }`,
    "app/src/util.rs": "pub fn trim() { super::run(); } pub fn pad() {}",
    "core/Cargo.toml": '[package]\nname = "shop-core"\n',
    "core/src/lib.rs": `pub struct Disk { size: u8 }
      pub trait Save { fn save(&self); fn flush(&self) {} }
      impl Disk { pub fn open() -> Result<Self, ()> {} fn size(&self) {} }
      impl Save for Disk { fn save(&self) {} }`,
  });
  const core = "run -> core/src/lib.rs#";
  expect(edges).toEqual([
    "twice -> app/src/util.rs#trim",
    `${core}Disk.open`,
    "run external new",
    `${core}Disk.save`,
    `${core}Save.flush`,
    `${core}Save.save`,
    "run -> app/src/util.rs#pad",
    "run external println",
    `${core}Disk.size~2`,
    "run -> twice",
    "tests.check -> run",
    "app/src/util.rs#trim -> run",
  ]);
});
