//! Arguments are lenient about types and strict about names.

use serde_json::json;

use crate::harness::{check, check_refused};

const TWO: &str = "fn a() {}\nfn b() {}\n";

#[test]
fn numbers_and_booleans_may_be_strings() {
    check("a.txt", "x x\n", json!({"anchor": "x", "content": "y", "occurrence": "2"}), "x y\n");
    check("a.txt", "x x\n", json!({"anchor": "x", "content": "y", "all": "true"}), "y y\n");
}

#[test]
fn an_item_has_several_forms() {
    let object = json!({"name": "b", "kind": "function"});
    let without_kind = json!({"name": "b", "kind": null});
    for item in [json!("b"), json!("function:b"), json!(object.to_string()), object, without_kind] {
        let arguments = json!({"item": item, "content": "fn c() {}"});
        check("a.rs", TWO, arguments, "fn a() {}\nfn c() {}\n");
    }
}

#[test]
fn null_and_an_empty_anchor_beside_an_item_are_absent() {
    let arguments = json!({"item": "a", "anchor": "", "content": null, "part": null, "all": null});
    check("a.rs", TWO, arguments, "fn b() {}\n");
}

#[test]
fn an_unknown_argument_is_refused_with_the_nearest_name() {
    let misspelt = json!({"anchor": "fn a() {}", "contents": "fn c() {}"});
    check_refused("a.rs", TWO, misspelt, &["`contents`", "Did you mean `content`?"]);
    let nested = json!({"item": {"name": "a", "knd": "function"}});
    check_refused("a.rs", TWO, nested, &["`item.knd`", "Did you mean `kind`?"]);
    check_refused("a.rs", TWO, json!({"path": "a.rs"}), &["Did you mean `file_path`?"]);
}

#[test]
fn a_bad_value_is_refused_with_what_would_do() {
    check_refused(
        "a.rs",
        TWO,
        json!({"operation": "delete", "item": "a"}),
        &["`operation`", "insert_after"],
    );
    check_refused(
        "a.rs",
        TWO,
        json!({"operation": null, "item": "a"}),
        &["`operation` is required"],
    );
    check_refused(
        "a.rs",
        TWO,
        json!({"anchor": "fn", "occurrence": 0}),
        &["`occurrence`", "at least 1"],
    );
    check_refused("a.rs", TWO, json!({"anchor": "fn", "occurrence": 1, "all": true}), &["`all`"]);
    check_refused(
        "a.rs",
        TWO,
        json!({"item": "a", "content": {"a": 1}}),
        &["`content` must be a string"],
    );
    check_refused("a.rs", TWO, json!({"content": "fn c() {}"}), &["anchor", "item"]);
}
