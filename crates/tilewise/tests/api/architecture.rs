//! The library's dependencies point one way. A file depends on the files that define the items it names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, ItemMod, Lit, Meta, UseTree, Visibility};

/// Each top-level module, and the others that it may use.
const LAYERS: &[(&str, &str)] = &[
    ("model", ""),
    ("search", "model"),
    ("index", "model"),
    ("store", "model search"),
    ("eval", "model"),
    ("heuristic", "model search index store"),
    ("engine", "model search index store heuristic eval"),
    ("journal", "model search"),
    ("solver", "model search journal index store heuristic eval engine"),
    ("text", "model"),
    ("picture", "model"),
    ("practice", "model search index solver"),
    ("api", "model search journal index store heuristic eval engine solver text picture practice"),
];

type Names = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

/// What a name in a module stands for.
enum Binding {
    Module,
    DefinedIn(String),
    Import(Names),
}

/// Reads a crate from `lib.rs` down, leaving out what only tests compile.
struct Reader<'a> {
    source: &'a dyn Fn(&str) -> Option<String>,
    file: String,
    module: Names,
    /// By module and name. Glob imports are under `*`.
    bindings: BTreeMap<(Names, String), Vec<Binding>>,
    /// Every path in the code, with its file and module.
    mentions: Vec<(String, Names, Names)>,
}

impl Reader<'_> {
    fn read(&mut self, file: String) {
        let code = (self.source)(&file).unwrap_or_else(|| panic!("cannot read {file}"));
        let outer = std::mem::replace(&mut self.file, file);
        self.visit_file(&syn::parse_file(&code).expect("the code compiles"));
        self.file = outer;
    }

    fn bind(&mut self, name: impl ToString, binding: Binding) {
        self.bindings.entry((self.module.clone(), name.to_string())).or_default().push(binding);
    }

    fn mention(&mut self, path: Names) {
        self.mentions.push((self.file.clone(), self.module.clone(), path));
    }

    fn import(&mut self, tree: &UseTree, mut path: Names, is_reexport: bool) {
        let (item, name) = match tree {
            UseTree::Glob(_) => return self.bind("*", Binding::Import(path)),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, path.clone(), is_reexport));
            }
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((item != "self").then(|| item.to_string()));
        self.bind(name.unwrap_or_else(|| path[path.len() - 1].clone()), Binding::Import(path.clone()));
        if !is_reexport {
            self.mention(path);
        }
    }

    /// The files that define what `path` names in `module`. Imports may go round in circles, hence `hops`.
    fn resolve(&self, module: &[String], path: &[String], hops: u8) -> Vec<String> {
        let Some((name, rest)) = path.split_first().filter(|_| hops > 0) else { return Vec::new() };
        let bound = |name: &str| self.bindings.get(&(module.to_vec(), name.to_owned()));
        let follow = |binding: &Binding, rest: &[String]| match binding {
            Binding::Module => self.resolve(&[module, &path[..1]].concat(), rest, hops),
            Binding::DefinedIn(file) => vec![file.clone()],
            Binding::Import(target) => self.resolve(module, &[target, rest].concat(), hops - 1),
        };
        match (name.as_str(), bound(name)) {
            ("crate", _) => self.resolve(&[], rest, hops),
            ("self", _) => self.resolve(module, rest, hops),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest, hops),
            (_, Some(bindings)) => bindings.iter().flat_map(|binding| follow(binding, rest)).collect(),
            (_, None) => bound("*").into_iter().flatten().flat_map(|glob| follow(glob, path)).collect(),
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name): (&[Attribute], _) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Mod(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            _ => (&[], None),
        };
        if !is_for_tests(attributes) {
            name.into_iter().for_each(|name| self.bind(name, Binding::DefinedIn(self.file.clone())));
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_for_tests(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.bind(&item.ident, Binding::Module);
        self.module.push(item.ident.to_string());
        let stem = self.module.join("/");
        if item.content.is_some() {
            visit::visit_item_mod(self, item);
        } else if let Some(name) = item.attrs.iter().find_map(path_attribute) {
            self.read(format!("{}{name}", &self.file[..self.file.rfind('/').map_or(0, |slash| slash + 1)]));
        } else {
            let file = Some(format!("{stem}.rs")).filter(|file| (self.source)(file).is_some());
            self.read(file.unwrap_or(format!("{stem}/mod.rs")));
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Names::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's arguments have no grammar, so whatever looks like a path counts.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        for word in text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)) {
            if word.contains("::") {
                self.mention(word.split("::").map(str::to_owned).collect());
            }
        }
        self.visit_path(&call.path);
    }

    /// `pub(in path)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    let mut conditions = lists.filter(|list| list.path.is_ident("cfg")).map(|list| list.tokens.to_string());
    conditions.any(|condition| condition == "test" || condition.starts_with("all (test ,"))
}

fn path_attribute(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else { return None };
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(name), .. }) = &pair.value else { return None };
    pair.path.is_ident("path").then(|| name.value())
}

fn dependencies(source: &dyn Fn(&str) -> Option<String>) -> Graph {
    let (file, module, bindings, mentions) = Default::default();
    let mut reader = Reader { source, file, module, bindings, mentions };
    reader.read("lib.rs".to_owned());
    let mut graph = Graph::new();
    for (file, module, path) in &reader.mentions {
        // A module with a file for each platform has several homes for one name.
        let homes = reader.resolve(module, path, 8);
        if !homes.contains(file) {
            graph.entry(file.clone()).or_default().extend(homes);
        }
    }
    graph
}

fn edges(graph: &Graph) -> impl Iterator<Item = (&String, &String)> {
    graph.iter().flat_map(|(file, used)| used.iter().map(move |used| (file, used)))
}

/// Each group of files that all reach each other, as the dependencies within it.
fn cycles(graph: &Graph) -> Vec<String> {
    let mut reach = graph.clone();
    for via in graph.keys() {
        let beyond = reach[via].clone();
        reach.values_mut().filter(|used| used.contains(via)).for_each(|used| used.extend(beyond.clone()));
    }
    let reaches = |from: &String, to: &String| reach.get(from).is_some_and(|used| used.contains(to));
    let mut groups = BTreeMap::<_, String>::new();
    for (file, used) in edges(graph).filter(|(file, used)| reaches(used, file)) {
        let first = reach[file].iter().find(|other| reaches(other, file));
        *groups.entry(first).or_default() += &format!("{file} uses {used}\n");
    }
    groups.into_values().collect()
}

/// The dependencies that break `LAYERS`, or that lead from one engine into another.
fn trespasses(graph: &Graph) -> Vec<String> {
    let is_allowed = |file: &str, used: &str| {
        let [from, to] = [file, used].map(|path| path.trim_end_matches(".rs").split('/').collect::<Vec<_>>());
        let layer = LAYERS.iter().find(|(name, _)| *name == from[0]);
        match (&from[..], &to[..]) {
            (["engine", one, ..], ["engine", other, _, ..]) => one == other,
            _ => {
                from[0] == to[0] || layer.is_some_and(|(_, below)| below.split(' ').any(|name| name == to[0]))
            }
        }
    };
    let forbidden = edges(graph).filter(|(file, used)| !is_allowed(file, used));
    forbidden.map(|(file, used)| format!("{file} uses {used}")).collect()
}

fn library() -> Graph {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    dependencies(&|file| std::fs::read_to_string(folder.join(file)).ok())
}

#[test]
fn no_files_use_each_other() {
    let cycles = cycles(&library());
    assert!(cycles.is_empty(), "{} cycles:\n\n{}", cycles.len(), cycles.join("\n"));
}

#[test]
fn modules_use_only_the_layers_below_and_no_engine_knows_another() {
    let trespasses = trespasses(&library());
    assert!(trespasses.is_empty(), "not allowed:\n{}", trespasses.join("\n"));
}

#[test]
fn faults_are_found_through_reexports_and_tests_are_exempt() {
    let sources = BTreeMap::from([
        ("lib.rs", "mod engine; mod model; #[cfg(test)] mod testing; pub use engine::Fast as Quick;"),
        ("model.rs", "pub struct Board(crate::Quick); #[cfg(test)] use crate::engine::Engine;"),
        ("engine/mod.rs", "mod fast; mod slow; pub use fast::*; pub trait Engine {}"),
        ("engine/fast/mod.rs", "use crate::model::{self}; pub struct Fast(model::Board);"),
        ("engine/slow.rs", "use super::Engine; fn run() { dbg!(super::Fast::new()); }"),
    ]);
    let graph = dependencies(&|file| sources.get(file).map(|code| code.to_string()));
    assert_eq!(cycles(&graph), ["engine/fast/mod.rs uses model.rs\nmodel.rs uses engine/fast/mod.rs\n"]);
    assert_eq!(
        trespasses(&graph),
        ["engine/slow.rs uses engine/fast/mod.rs", "model.rs uses engine/fast/mod.rs"]
    );
}
