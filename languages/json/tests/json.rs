//! The JSON pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, diagnostics};
use tenon_fixtures as fixtures;
use tenon_pack_json::JsonPack;
use tenon_sdk::{Document, LanguagePack, Severity};

#[test]
fn json_is_strict() {
    check::<JsonPack>(
        "a.json",
        &[
            r#" {"a": [-0, 1.5e+10, true, null, {}], "b": {"a": "é\u00e9\ud800\/"}} "#,
            "1",
            "«»",
            "[1.«]»",
            "[0«1»]",
            "[«+»1]",
            "[«N»aN]",
            "{} «{»}",
            "[1 «2»]",
            "[«,»]",
            "[1«,»]",
            "{«'»a': 1}",
            "[\"a«\t»\"]",
            "[«\"a»\n\"]",
            r#"["«\»x41"]"#,
            r#"["«\»u00é"]"#,
            "[«\u{a0}»1]",
            "«// Note.»\n1",
            r#"{"a": 1, «"\u0061"»: 2}"#,
            r#"{"😀": 1, «"\ud83d\ude00"»: 2}"#,
            r#"{"\ud800": 1, "\ud801": 2}"#,
        ],
    );
}

#[test]
fn some_names_allow_comments_and_trailing_commas() {
    for path in ["a.jsonc", "/p/tsconfig.base.json", "/p/.vscode/tasks.json", ".eslintrc"] {
        check::<JsonPack>(path, &["// A.\n{\"a\": [1,], /* B. */}", "[1,«,»]", "1 «/*» A."]);
    }
}

#[test]
fn a_file_keeps_the_dialect_that_it_has() {
    let accepts = |path, previous, text| {
        let mut document = Document::new("json", path, text);
        document.previous = Some(previous);
        JsonPack.validate(&document) == Some(Vec::new())
    };
    assert!(accepts("a.json", "[1] // A.", "[2] // B."));
    assert!(accepts("a.json", "[1,]", "[[2,],]"));
    assert!(!accepts("a.json", "[1] // A.", "[1,] // A."));
    assert!(!accepts("a.json", "[\"// A.\"]", "[1] // A."));
    assert!(!accepts("package.json", "{} // A.", "{} // A."));
}

#[test]
fn every_duplicate_is_named_by_its_path() {
    let found = diagnostics::<JsonPack>("a.json", r#"{"a": [{"b": 1, "b": 2}], "c": 1, "c": 2}"#);
    let found: Vec<_> = found.iter().map(|one| (one.severity, one.message.as_str())).collect();
    assert_eq!(
        found,
        [(Severity::Rule, "duplicate key `a[].b`"), (Severity::Rule, "duplicate key `c`")]
    );
}

#[test]
fn keys_and_elements_are_items() {
    check_items(
        "a.jsonc",
        &[
            ("key:a.b", r#"{"a": {«"b": ‹1e+5›»,},}"#),
            ("element:a.1", r#"{"a": [[], «‹{"b": 1,}›»,]}"#),
            ("key:b", "{\n  \"a\": 1, // After.\n  «// Above.\n  \"b\": ‹[2,]›»,\n}"),
        ],
    );
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<JsonPack>();
}

#[test]
fn plain_values_are_elements() {
    check_items(
        "a.json",
        &[("element:a.1", "{\"a\": [1, «‹\"b\"›», null]}"), ("key:\"\"", "{«\"\": ‹1›»}")],
    );
}
