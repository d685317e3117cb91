//! Tests that no two modules of a crate import each other, directly or through others.
//!
//! Modules are compared with their siblings, at every depth, and each one stands for all that is
//! below it: a path from `a::x` to `b::y` is an import of `b` by `a`. A parent and its own children
//! may know each other. A name that a parent re-exports counts for the child that it comes from.

// A helper fails a test by panicking, outside any `#[test]` function.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The types whose import is not counted, each after the module that defines it.
const EXEMPT: [(&str, &str); 2] = [
    // The public `Tool` trait takes a `&Tenon`, and a `Tenon` holds its tools and their state.
    ("instance", "Tenon"),
    // Its methods are spread over its siblings, and it caches what each of them works out.
    ("structure::source", "Source"),
];

/// The names from a crate's root down to a module or an item.
type Names = Vec<String>;
/// The code of each module of a crate.
type Modules = BTreeMap<Names, String>;
/// For each module, the siblings that it imports, each with one place where it does.
type Imports = BTreeMap<Names, BTreeMap<Names, String>>;

/// Adds the modules in the file or folder `path`, which is inside the module `parent`.
fn read_modules(path: &Path, parent: &[String], modules: &mut Modules) {
    let name = path.file_stem().unwrap().to_str().unwrap();
    if name.ends_with("tests") || name == "fixture" || name == "main" {
        return;
    }
    let mut module = parent.to_vec();
    if !["src", "lib", "mod"].contains(&name) {
        module.push(name.to_owned());
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            read_modules(&entry.unwrap().path(), &module, modules);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        modules.insert(module, without_comments_and_tests(&fs::read_to_string(path).unwrap()));
    }
}

fn without_comments_and_tests(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let opens_tests = |pair: &[&str]| {
        let is_for_tests = pair[0].starts_with("#[cfg(") && pair[0].contains("test");
        is_for_tests && pair[1].starts_with("mod ") && pair[1].ends_with('{')
    };
    let end = lines.windows(2).position(opens_tests).unwrap_or(lines.len());
    let code = lines[..end].iter().filter(|line| !line.trim_start().starts_with("//"));
    code.copied().collect::<Vec<_>>().join("\n")
}

/// The words and the marks of `code`, with `::` as one.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A path in the code, from the crate's root, and the name under which `use` would bind it.
struct Reference {
    target: Names,
    name: String,
}

/// Reads one path that continues `base`, or the several in `a::{b, c::d}`. Returns what follows.
fn read_path<'t>(
    mut tokens: &'t [&'t str],
    mut base: Names,
    references: &mut Vec<Reference>,
) -> &'t [&'t str] {
    while let [segment, rest @ ..] = tokens {
        tokens = rest;
        match *segment {
            "{" => {
                while tokens[0] != "}" {
                    tokens = read_path(tokens, base.clone(), references);
                    tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
                }
                return &tokens[1..];
            }
            "crate" => base.clear(),
            "super" => drop(base.pop()),
            "self" => {}
            name => base.push(name.to_owned()),
        }
        let Some(rest) = tokens.strip_prefix(&["::"]) else { break };
        tokens = rest;
    }
    let mut name = base.last().cloned().unwrap_or_default();
    if let ["as", alias, rest @ ..] = tokens {
        (name, tokens) = ((*alias).to_owned(), rest);
    }
    references.push(Reference { target: base, name });
    tokens
}

/// The paths in the code of `module`. With `only_uses`, those of its `use` declarations alone.
fn references(module: &Names, modules: &Modules, only_uses: bool) -> Vec<Reference> {
    let tokens = tokens(&modules[module]);
    let is_child = |name: &str| modules.contains_key(&[module, &[name.to_owned()][..]].concat());
    let mut references = Vec::new();
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        rest = match (*first, after) {
            ("use", ["{", ..]) => read_path(after, module.clone(), &mut references),
            ("use", [next, "::", ..])
                if ["crate", "super", "self"].contains(next) || is_child(next) =>
            {
                read_path(after, module.clone(), &mut references)
            }
            ("crate" | "super", ["::", ..]) if !only_uses => {
                read_path(rest, module.clone(), &mut references)
            }
            _ => after,
        };
    }
    references
}

/// The module that defines what `target` names, through any re-exports.
fn home(target: &[String], uses: &BTreeMap<&Names, Vec<Reference>>) -> Names {
    let depth = (0..=target.len()).rfind(|&n| uses.contains_key(&target[..n].to_vec())).unwrap();
    let module = target[..depth].to_vec();
    let binds = |used: &&Reference| target.get(depth) == Some(&used.name);
    match uses[&module].iter().find(binds) {
        Some(used) if used.target != target[..=depth] => {
            home(&[&used.target, &target[depth + 1..]].concat(), uses)
        }
        _ => module,
    }
}

fn imports(modules: &Modules) -> Imports {
    let uses = modules.keys().map(|module| (module, references(module, modules, true))).collect();
    let mut imports = Imports::new();
    for module in modules.keys() {
        for Reference { target, .. } in references(module, modules, false) {
            let home = home(&target, &uses);
            let is_target = |(module, name): &(&str, &str)| {
                home.join("::") == *module && target.iter().any(|own| own == name)
            };
            if EXEMPT.iter().any(is_target) {
                continue;
            }
            // Where the two paths never part, one module is inside the other.
            if let Some(fork) = module.iter().zip(&home).position(|(ours, theirs)| ours != theirs) {
                let place = format!("{} uses {}", module.join("::"), target.join("::"));
                let siblings = imports.entry(module[..=fork].to_vec()).or_default();
                siblings.entry(home[..=fork].to_vec()).or_insert(place);
            }
        }
    }
    imports
}

/// Every import that is part of a circle.
fn circular(imports: &Imports) -> Vec<&str> {
    let leads_to = |start: &Names, goal: &Names| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            let next = imports.get(module).into_iter().flat_map(BTreeMap::keys);
            pending.extend(next.filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let mut places = Vec::new();
    for (module, siblings) in imports {
        let in_circle = siblings.iter().filter(|(sibling, _)| leads_to(sibling, module));
        places.extend(in_circle.map(|(_, place)| place.as_str()));
    }
    places
}

#[test]
fn no_modules_import_each_other() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut report = String::new();
    for name in ["sdk", "engine", "server"] {
        let mut modules = Modules::new();
        read_modules(&workspace.join(name).join("src"), &[], &mut modules);
        let imports = imports(&modules);
        assert!(imports.len() > 10, "the imports of {name} were not found");
        report.extend(circular(&imports).iter().map(|place| format!("\n{name}: {place}")));
    }
    assert!(report.is_empty(), "these imports form circles:{report}");
}

#[track_caller]
fn check(modules: &[(&str, &str)], expected: &[&str]) {
    let names = |path: &str| path.split_terminator("::").map(str::to_owned).collect();
    let mut modules: Modules =
        modules.iter().map(|(path, code)| (names(path), (*code).to_owned())).collect();
    modules.entry(Names::new()).or_default();
    assert_eq!(circular(&imports(&modules)), expected);
}

#[test]
fn a_circle_is_found_through_any_form_of_import() {
    let modules = [
        ("a", "use crate::b::B;"),
        ("b", "use crate::{\n    x::{a, y},\n    c,\n};"),
        ("c", "fn f() { crate::d::g(a, b) }"),
        ("d", "use super::{b as other};"),
    ];
    check(&modules[..3], &[]);
    check(&modules, &["b uses c", "c uses d::g", "d uses b"]);
}

#[test]
fn a_re_export_does_not_hide_a_circle() {
    let modules = [
        ("p", "pub use a::Inner as A; pub struct P;"),
        ("p::a", "use super::b::B;"),
        ("p::b", "use super::{A, P};"),
    ];
    check(&modules, &["p::a uses p::b::B", "p::b uses p::A"]);
}

#[test]
fn a_parent_and_its_child_may_know_each_other() {
    check(&[("p", "use a::A; pub struct P;"), ("p::a", "use super::P;")], &[]);
}
