//! The TOML pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, diagnostics};
use tenon_fixtures as fixtures;
use tenon_pack_toml::TomlPack;
use tenon_sdk::Severity;

#[test]
fn judges_by_version_1_1() {
    check::<TomlPack>(
        "Cargo.lock",
        &[
            "",
            "a = {\n  b = \"\\e\", # Note.\n  c = 07:32,\n}\n[[d]]\ne = 1\n[[d]]\ne = 2\n",
            "a = «word»\n",
            "a = «99999999999999999999»\n",
            "a = [1,«,]\n",
            "a = 1\n«\"a\"» = 2\n",
            "[a]\n[«a»]\n",
        ],
    );
}

#[test]
fn an_old_duplicate_hides_no_new_one() {
    let found = diagnostics::<TomlPack>("a.toml", "a = 1\na = 2\n[b]\na = 1\na = 2\n[b]\n");
    let found: Vec<_> = found.iter().map(|one| (one.severity, one.message.as_str())).collect();
    let expected = ["duplicate key `a`", "duplicate key `b.a`", "duplicate key `b`"];
    assert_eq!(found, expected.map(|message| (Severity::Rule, message)));
}

#[test]
fn a_value_that_the_grammar_lacks_never_joins_two_keys() {
    let found = fixtures::outline("a.toml", "a = \"\\e[0m\"\nb = 2\nc = 3\n");
    assert_eq!(found, ["key:c"]);
}

#[test]
fn tables_and_keys_are_items() {
    check_items(
        "a.toml",
        &[
            ("table:a.b", "«# Above.\n[a.b]\n‹c = 1›»\n\n# Next.\n[d]\n"),
            ("table:bin", "«[[bin]]\n‹c = 1›»\n"),
            ("key:a.c", "[a]\nb = 1 # After.\n«# Above.\n'c' = ‹[\n  1,\n]›» # After.\n"),
            ("key:a.b.c", "[a]\n«b.c = ‹1›»\n"),
            ("key:a.b.d", "[a]\nb = { c = 1, «d = ‹2›» }\n"),
            ("key:a.b.d", "[a]\nb = {\n  c = 1,\n  «d = ‹2›»,\n}\ne = 3\n"),
        ],
    );
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<TomlPack>();
}

#[test]
fn a_table_spans_the_subtables_that_follow_it() {
    check_items(
        "a.toml",
        &[
            ("table:a", "«[a]\n‹k = 1\n\n[a.b]\n[[a.'c'.d]]\nk = 2›»\n\n# Next.\n[ab]\n[a.e]\n"),
            ("table:a.b.c", "[a]\n[a.b]\n«[a.b.c]\n‹k = 1›»\n[a.d]\n"),
            ("table:a.b", "[[a]]\n«[a.b]»\n[[a]]\n"),
            ("key:a", "#:schema ./a.json\n«a = ‹1›»\n"),
        ],
    );
}
