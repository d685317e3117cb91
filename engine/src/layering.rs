//! Tests that no modules of this crate import each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first name of each `crate::` path in `code`: `a` and `c` for `crate::{a::{x, y}, c}`.
fn first_names(code: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (at, prefix) in code.match_indices("crate::") {
        let (mut depth, mut starts_path) = (0, true);
        for piece in code[at + prefix.len()..].split_inclusive(|c| !crate::text::is_word(c)) {
            let name = piece.trim_end_matches(|c| !crate::text::is_word(c));
            if starts_path && !name.is_empty() {
                names.insert(name.to_owned());
                starts_path = false;
            }
            match piece.chars().last() {
                Some('{') => depth += 1,
                Some('}') => depth -= 1,
                Some(',') if depth == 1 => starts_path = true,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
    }
    names
}

/// The code of a file or a folder, without its comments and tests.
fn code_at(path: &Path) -> String {
    let name = path.file_stem().unwrap().to_string_lossy();
    if name.ends_with("tests") || name == "fixture" {
        return String::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_at(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let inline_tests = Regex::new(r"(?m)^#\[cfg\(.*test.*\)\]\r?\nmod \w+ \{").unwrap();
    let code = inline_tests.split(&text).next().unwrap();
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// A circle that the chain of imports in `chain` leads to.
fn circle_from(chain: &mut Vec<String>, unvisited: &mut Imports) -> Option<String> {
    let module = chain.last()?.clone();
    for next in unvisited.remove(&module)?.into_iter().filter(|next| *next != module) {
        if let Some(start) = chain.iter().position(|earlier| *earlier == next) {
            return Some(format!("{} → {next}", chain[start..].join(" → ")));
        }
        chain.push(next);
        if let Some(circle) = circle_from(chain, unvisited) {
            return Some(circle);
        }
        chain.pop();
    }
    None
}

fn circle(mut imports: Imports) -> Option<String> {
    let modules: Vec<String> = imports.keys().cloned().collect();
    modules.into_iter().find_map(|module| circle_from(&mut vec![module], &mut imports))
}

#[test]
fn no_modules_import_each_other() {
    let mut imports = Imports::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_string_lossy().into_owned();
        if module != "lib" && module != "layering" {
            imports.entry(module).or_default().extend(first_names(&code_at(&path)));
        }
    }
    assert!(imports["apply"].contains("commit"), "the imports were not found");
    for (module, names) in &imports {
        // A re-export from the crate's root would hide which module is meant.
        for name in names {
            assert!(imports.contains_key(name), "{module} should take `{name}` from its module");
        }
    }
    assert_eq!(circle(imports), None);
}

#[test]
fn a_circle_is_found_through_any_form_of_import() {
    let modules = [
        ("a", "use crate::b::B;"),
        ("b", "use crate::{\n    x::{a, y},\n    c,\n};"),
        ("c", "fn f() { crate::d::g(a, b) }"),
        ("d", "use crate::{b};"),
    ];
    let imports = modules.map(|(name, code)| (name.to_owned(), first_names(code)));
    assert_eq!(circle(imports.iter().take(3).cloned().collect()), None);
    assert_eq!(circle(imports.into()).as_deref(), Some("b → c → d → b"));
}
