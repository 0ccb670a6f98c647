//! Checks the shape of the crate: its layers import only those below them, and no modules that
//! stand side by side import each other in a ring.
//!
//! The source is parsed to find every path that one module names in another. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use syn::visit::{self, Visit};

/// The crate's layers, lowest first. The modules of one layer may import each other.
const CRATE_LAYERS: [&[&str]; 7] = [
    &["progress", "resources", "text"],
    &["dice"],
    &["rules"],
    &["army"],
    &["campaign"],
    &["commander", "import", "play", "report", "samples", "store"],
    &["ui", "cli", "internals"],
];

/// The window's layers, lowest first.
const WINDOW_LAYERS: [&[&str]; 7] = [
    &[
        "any_message",
        "browse",
        "geometry",
        "outline",
        "preferences",
        "renderer",
        "search",
        "theme",
    ],
    &["widget"],
    &["form", "picker"],
    &["effect"],
    &["dialog"],
    &["screen"],
    &["app"],
];

/// The names on the way from the crate's root to a module or an item, such as `ui`, `form`, `Form`.
type NamePath = Vec<String>;

/// What one module takes from others.
#[derive(Default)]
struct Module {
    children: BTreeSet<String>,
    /// The paths that it uses, as they are written.
    uses: Vec<NamePath>,
    /// For each name that a `use` brings into it, the path as it is written.
    imported_names: BTreeMap<String, NamePath>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        _ => false,
    })
}

/// Adds the path of every name in a `use` item to `paths`.
fn flatten(tree: &syn::UseTree, mut prefix: NamePath, paths: &mut Vec<NamePath>) {
    match tree {
        syn::UseTree::Path(path) => {
            prefix.push(path.ident.to_string());
            flatten(&path.tree, prefix, paths);
        }
        syn::UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, prefix.clone(), paths);
            }
        }
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            if ident != "self" {
                prefix.push(ident.to_string());
            }
            paths.push(prefix);
        }
        syn::UseTree::Glob(_) => paths.push(prefix),
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.content.is_none() && !is_for_tests(&item.attrs) {
            self.children.insert(item.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if is_for_tests(&item.attrs) {
            return;
        }
        let mut paths = Vec::new();
        flatten(&item.tree, Vec::new(), &mut paths);

        for path in paths {
            if let Some(name) = path.last() {
                self.imported_names.insert(name.clone(), path.clone());
            }
            self.uses.push(path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.uses.push(
            path.segments
                .iter()
                .map(|segment| segment.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }
}

/// Every module of the crate, by its path.
struct Crate(BTreeMap<NamePath, Module>);

impl Crate {
    fn read() -> Self {
        let mut whole = Self(BTreeMap::new());
        whole.read_module(Vec::new());
        whole
    }

    #[expect(
        clippy::unwrap_used,
        reason = "a source file that cannot be read fails the test"
    )]
    fn read_module(&mut self, path: NamePath) {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(path.join("/"));
        let files = [
            stem.join("lib.rs"),
            stem.join("mod.rs"),
            stem.with_extension("rs"),
        ];
        let source = files
            .iter()
            .find_map(|file| fs::read_to_string(file).ok())
            .unwrap();

        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&source).unwrap());
        for child in &module.children {
            self.read_module([path.clone(), vec![child.clone()]].concat());
        }
        self.0.insert(path, module);
    }

    /// The module that defines what a path names, following any re-exports. Gives `None` for a path
    /// that leads out of the crate, or that starts with a local name.
    fn defining_module(&self, written_in: &NamePath, path: &[String]) -> Option<NamePath> {
        let first = path.first()?;
        let is_in_the_crate = ["crate", "super", "self"].contains(&first.as_str())
            || self.0[written_in].children.contains(first);
        if !is_in_the_crate {
            return None;
        }

        let mut module = written_in.clone();
        for name in path {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => module.truncate(module.len() - 1),
                "self" => {}
                _ if self.0[&module].children.contains(name) => module.push(name.clone()),
                _ => {
                    return match self.0[&module].imported_names.get(name) {
                        Some(original) => self.defining_module(&module, original),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    /// Each pair of a module's children in which the first, or anything in it, imports the second.
    fn imports_among_children(&self, parent: &[String]) -> BTreeSet<(String, String)> {
        let child_holding = |path: &NamePath| path.strip_prefix(parent)?.first().cloned();

        let mut imports = BTreeSet::new();
        for (importer, module) in &self.0 {
            let Some(from) = child_holding(importer) else {
                continue;
            };
            for path in &module.uses {
                if let Some(imported) = self.defining_module(importer, path)
                    && let Some(to) = child_holding(&imported)
                    && to != from
                {
                    imports.insert((from.clone(), to));
                }
            }
        }
        imports
    }
}

/// Checks that each of a module's children is in a layer, and that none imports a higher one.
#[track_caller]
fn assert_layered(parent: &[String], layers: &[&[&str]]) {
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let whole = Crate::read();
    for child in &whole.0[parent].children {
        assert!(layer_of(child).is_some(), "give {child} a layer");
    }

    let mut imports = whole.imports_among_children(parent);
    assert!(
        imports.len() >= layers.len(),
        "too few imports were found: {imports:?}"
    );
    imports.retain(|(from, to)| layer_of(from) < layer_of(to));
    assert!(
        imports.is_empty(),
        "these import a higher layer: {imports:?}"
    );
}

#[test]
fn the_crates_layers_import_only_those_below_them() {
    assert_layered(&[], &CRATE_LAYERS);
}

#[test]
fn the_windows_layers_import_only_those_below_them() {
    assert_layered(&["ui".to_owned()], &WINDOW_LAYERS);
}

#[test]
fn no_modules_side_by_side_import_each_other_in_a_ring() {
    let whole = Crate::read();

    let mut rings = Vec::new();
    for parent in whole.0.keys() {
        let imports = whole.imports_among_children(parent);
        let mut graph = DiGraph::<&str, ()>::new();
        let children = &whole.0[parent].children;
        let nodes: BTreeMap<_, _> = children
            .iter()
            .map(|child| (child, graph.add_node(child)))
            .collect();
        for (from, to) in &imports {
            graph.add_edge(nodes[from], nodes[to], ());
        }

        for group in tarjan_scc(&graph) {
            if group.len() > 1 {
                let names: Vec<_> = group.iter().map(|&node| graph[node]).collect();
                rings.push(format!("{}: {names:?}", parent.join("::")));
            }
        }
    }
    assert!(rings.is_empty(), "{rings:#?}");
}
