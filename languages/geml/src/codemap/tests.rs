use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::document::Document;

type Files = BTreeMap<String, String>;

fn file(path: &str, module_root: &str, methods: Vec<Method>) -> SourceFile {
    let (path, module_root) = (path.into(), module_root.into());
    SourceFile { path, module_root, language: "ts".into(), is_precise: false, methods }
}

fn method(name: &str, callees: Vec<Callee>) -> Method {
    let calls = callees.into_iter().zip(2..).map(|(callee, line)| Call { line, callee }).collect();
    Method { name: name.into(), signature: String::new(), first_line: 1, last_line: 9, calls }
}

fn at(file: u32, method: u32) -> MethodRef {
    MethodRef { file, method }
}

fn project(files: Vec<SourceFile>) -> Project {
    Project { repo: "shop".into(), files, ..Project::default() }
}

fn rendered(project: &Project) -> Files {
    let layout = Layout::new(project);
    (0..layout.len()).map(|index| (layout.name(index).into(), layout.render(index))).collect()
}

fn problems(files: &Files) -> Vec<String> {
    let names: Vec<_> = files.keys().collect();
    verify(&names, &|name| files.get(name).cloned()).iter().map(Problem::to_string).collect()
}

fn shop() -> Files {
    let calls = vec![
        Callee::Sure(at(1, 0)),
        Callee::Candidates(vec![at(1, 1), at(7, 7)]),
        Callee::Unresolved("hooks[a, b]".into()),
    ];
    let cart = vec![method("Cart.add", vec![]), method("Cart.drop", vec![])];
    let main = file("src/app.ts", "", vec![method("main", calls)]);
    rendered(&project(vec![main, file("src/cart.ts", "", cart)]))
}

#[test]
fn a_document_holds_its_methods_and_edges() {
    let files = shop();
    let expected = "=== meta\nprofile = geml-codemap/v1\nmodule = shop/app.ts\nsrc = src/app.ts\nentry = #main\n\
        resolution-default = heuristic\n===\n\n# shop/app.ts {#map-title}\n\n\
        === code {#main src=src/app.ts#L1-9 anchor=\"ts:src/app.ts#main()\"}\n===\n\n\
        === table {#calls format=csv}\nfrom, to, kind, confidence\n\
        #main, shop--cart.ts.geml#Cart-add, call,\n\
        #main, shop--cart.ts.geml#Cart-drop, candidate, low\n===\n\n\
        === table {#unresolved format=csv hidden}\nfrom, to\n#main, hooks(a  b)\n===\n";
    assert_eq!(files["shop--app.ts.geml"], expected);

    let cart = MapDocument::parse(&files["shop--cart.ts.geml"]);
    assert_eq!(cart.meta("entry"), Some("#Cart-add"));
    let add = cart.method("Cart-add").unwrap();
    assert_eq!((&*add.name, add.location()), ("Cart.add", ("src/cart.ts", Some((1, 9)))));
    assert_eq!(add.classes, ["leaf"]);
    let callers: Vec<_> = cart.edges(CALLED_BY).iter().map(|row| [&row.kind, &row.site]).collect();
    assert_eq!(callers, [["call", "src/app.ts:2"], ["candidate", "src/app.ts:3"]]);
    assert!(files[INDEX].contains("\nshop/app.ts, shop/cart.ts, 1\n"));
}

#[test]
fn names_are_found_whole_or_in_part() {
    let lookup = NameLookup::parse(&shop()[NAME_LOOKUP]).unwrap();
    let search = |query| lookup.search(query).iter().map(|found| found.0).collect::<Vec<_>>();
    assert_eq!(lookup.get("add"), lookup.get("Cart.add"));
    assert_eq!(lookup.get("add")[0].id, "Cart-add");
    assert_eq!(search("D"), ["Cart.add", "Cart.drop", "add", "drop"]);
    assert!(search("addcart").is_empty());
}

#[test]
fn documents_are_named_without_the_ceremony() {
    let named = [
        ("api/src/main/java/org/x/core/A.java", "api", "api--core--A.java.geml"),
        ("api/src/main/java/org/x/B.java", "api", "api--B.java.geml"),
        ("api/src/test/java/org/x/C.java", "api", "test--api--C.java.geml"),
        ("a b.py", "", "shop--a-b.py-2.geml"),
        ("A-b.py", "", "shop--A-b.py.geml"),
    ];
    let project = project(named.iter().map(|(path, root, _)| file(path, root, vec![])).collect());
    let layout = Layout::new(&project);
    for (index, (_, _, expected)) in named.iter().enumerate() {
        assert_eq!(layout.name(index), *expected);
    }
}

#[test]
fn every_dangling_reference_is_reported() {
    let mut files = shop();
    assert!(problems(&files).is_empty());
    let cart = files.get_mut("shop--cart.ts.geml").unwrap();
    *cart = cart.replace("{#Cart-add ", "{#Cart-drop ");
    let expected = [
        "shop--app.ts.geml:16: #calls: `shop--cart.ts.geml#Cart-add` names no block",
        "shop--cart.ts.geml: entry: `#Cart-add` names no block",
        "shop--cart.ts.geml:14: duplicate id `#Cart-drop`",
        "shop--cart.ts.geml:19: #called-by: `#Cart-add` names no block",
        "_index/name-lookup.json: Cart.add: `shop--cart.ts.geml#Cart-add` names no block",
        "_index/name-lookup.json: add: `shop--cart.ts.geml#Cart-add` names no block",
    ];
    assert_eq!(problems(&files), expected);
}

struct Alone;

impl tenon_sdk::Siblings for Alone {
    fn read(&self, _: &str) -> Option<String> {
        None
    }
}

fn awkward() -> impl Strategy<Value = String> {
    const PARTS: &str = "a|A|calls|called.by|map-title|index|main|src/|tests/|/|.|::| |\"|'|,|\n|\r|\
        \\|`|$|#|=== |===|%%|[[#x]]|[a](b)|[^n]|{{k}}|{#y}|}|é|字|\u{2028}|_|1";
    let part = proptest::sample::select(PARTS.split('|').collect::<Vec<_>>());
    proptest::collection::vec(part, 0..4).prop_map(|parts| parts.concat())
}

fn awkward_file() -> impl Strategy<Value = SourceFile> {
    let target = || (0..3u32, 0..4u32).prop_map(|(file, method)| at(file, method));
    let callee = prop_oneof![
        target().prop_map(Callee::Sure),
        proptest::collection::vec(target(), 0..3).prop_map(Callee::Candidates),
        awkward().prop_map(Callee::Unresolved),
    ];
    let one = (awkward(), awkward(), proptest::collection::vec(callee, 0..3))
        .prop_map(|(name, signature, callees)| Method { signature, ..method(&name, callees) });
    (awkward(), awkward(), proptest::collection::vec(one, 0..6))
        .prop_map(|(path, root, methods)| file(&path, &root, methods))
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_names_give_a_sound_map(
        repo in awkward(),
        files in proptest::collection::vec(awkward_file(), 0..5),
    ) {
        let project = Project { commit: Some(repo.clone()), repo, ..project(files) };
        let (layout, files) = (Layout::new(&project), rendered(&project));
        prop_assert_eq!(problems(&files), Vec::<String>::new());
        let distinct: HashSet<_> = files.keys().map(|name| name.to_lowercase()).collect();
        prop_assert_eq!(distinct.len(), layout.len());
        for (_, text) in files.iter().filter(|(name, _)| *name != NAME_LOOKUP) {
            prop_assert!(Document::parse(text).check(&Alone).is_empty(), "{}", text);
        }
        for (index, source) in project.files.iter().enumerate() {
            let document = MapDocument::parse(&files[layout.name(index)]);
            let lines: Vec<_> = document.methods().iter().map(|each| each.location().1).collect();
            prop_assert_eq!(lines, vec![Some((1, 9)); source.methods.len()]);
        }
    }
}
