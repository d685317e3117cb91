//! JSON Lines: what the pack calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, check_regions, outline};
use tenon_fixtures as fixtures;
use tenon_pack_json::JsonPack;
use tenon_sdk::{Document, LanguagePack};

#[test]
fn each_line_is_one_strict_value() {
    check::<JsonPack>(
        "a.jsonl",
        &[
            "",
            "{\"a\": 1}\r\n\r\n[2]\n\"b\"",
            "1\n{\"a\":«»\n1}\n",
            "1\n{} «{»}\n",
            "{}«,»\n{}\n",
            "1\n[1«,»]\n",
            "1\n2 «// Two.»\n",
            "{\"a\": 1}\n{\"a\": 1, «\"a\"»: 2}\n",
        ],
    );
    check_regions::<JsonPack>("a.ndjson", "«{\n1\n«[\n");
}

#[test]
fn an_edit_brings_no_first_blank_line() {
    let errors = |previous| {
        let mut document = Document::new("jsonl", "a.jsonl", "1\n\n2\n");
        document.previous = Some(previous);
        JsonPack.validate(&document).unwrap().len()
    };
    assert_eq!([errors("1\n"), errors("1\n\n3\n")], [1, 0]);
}

#[test]
fn records_are_named_by_their_position() {
    let items = outline("a.jsonl", "{\"a\": [1]}\n\n2\n");
    assert_eq!(items, ["element:0", "key:0.a", "element:0.a.0", "element:1"]);
    check_items(
        "a.jsonl",
        &[("record:1", "1e+5\n«‹{\"a\": 1}›»\n3\n"), ("key:0.a", "{«\"a\": ‹1E+5›», \"b\": 2}\n")],
    );
}
