//! How anchors and item names find their place.

use serde_json::json;

use crate::harness::{check, check_refused};

#[test]
fn overlapping_matches_are_ambiguous() {
    let edit = json!({"anchor": "go()\ngo()", "content": "stop()"});
    check_refused("a.py", "go()\ngo()\ngo()\n", edit, &["2 places"]);
}

#[test]
fn line_endings_do_not_count() {
    let edit = json!({"anchor": "b\nc\n", "content": "b\nx\ny\n"});
    check("a.txt", "a\r\nb\r\nc\r\nd\n", edit, "a\r\nb\r\nx\r\ny\r\nd\n");
    let edit = json!({"anchor": "a\r\nb", "content": "a\r\nc"});
    check("a.txt", "a\nb\n", edit, "a\nc\n");
    let edit = json!({"anchor": "a\nb\nc\nd", "content": "a\nb\nC\nd"});
    check("a.txt", "a\r\nb\nc\r\nd\n", edit, "a\r\nb\nC\r\nd\n");
}

#[test]
fn curly_quotes_and_line_numbers_are_cleaned_last() {
    let edit = json!({"anchor": "mode = ‘slow’", "content": "mode = 'fast'"});
    check("a.toml", "mode = 'slow'\n", edit, "mode = 'fast'\n").says(&["straightening"]);
    for anchor in
        ["7→  one();\n8→  two();", "7:   one();\n8:   two();", " 9|   one();\n10|   two();"]
    {
        let edit = json!({"anchor": anchor, "content": "  three();"});
        check("a.js", "{\n  one();\n  two();\n}\n", edit, "{\n  three();\n}\n");
    }
}

#[test]
fn a_near_miss_shows_the_line_that_differs() {
    let text = "fn a() {\n    let total = price * count;\n    ship(total);\n}\n";
    let edit = json!({"anchor": "let total = price + count;\nship(total);", "content": ""});
    let reply = check_refused(
        "a.rs",
        text,
        edit,
        &["line 2", "- let total = price + count;", "+     let total = price * count;"],
    );
    assert!(!reply.text.contains("ship"), "{}", reply.text);
}

#[test]
fn a_full_name_outranks_the_tail_of_a_longer_one() {
    let text = r#"{"owner": {"id": 1}, "id": 2, "run:all": 3}"#;
    let value = |item: &str| json!({"item": item, "part": "body", "content": "9"});
    check("a.json", text, value("id"), &text.replace('2', "9"));
    check("a.json", text, value("owner.id"), &text.replace('1', "9"));
    check("a.json", text, value("run:all"), &text.replace('3', "9"));
    check_refused("a.json", text, value("onwer"), &["key:owner"]);
}

#[test]
fn a_trait_tells_two_impls_apart() {
    let text = "impl Pen {}\nimpl Drop for Pen {}\n";
    check_refused("a.rs", text, json!({"item": "impl:Pen"}), &["2 places"]);
    check("a.rs", text, json!({"item": "impl:Drop for Pen"}), "impl Pen {}\n");
}

#[test]
fn all_takes_neighbours_in_a_list_together() {
    check("a.py", "f(0, x, x)\ng(x, 1)\n", json!({"anchor": "x", "all": true}), "f(0)\ng(1)\n");
    check_refused("a.py", "x = 1\n", json!({"anchor": "x", "occurrence": 2}), &["no occurrence 2"]);
}

#[test]
fn half_a_line_break_in_an_anchor_stays() {
    check("a.txt", "a\r\nb\r\n", json!({"anchor": "a\r", "content": "x"}), "x\r\nb\r\n");
}

#[test]
fn the_reply_says_that_whitespace_differed() {
    let edit = json!({"anchor": "sum(a,b)", "content": "sum(b, a)"});
    check("a.js", "sum(\n  a,\n  b\n);\n", edit, "sum(b, a);\n").says(&["other whitespace"]);
}

#[test]
fn a_byte_order_mark_that_was_copied_with_the_first_line_stays_single() {
    for content in ["b = 1", "\u{feff}b = 1"] {
        let edit = json!({"anchor": "\u{feff}a = 1", "content": content});
        check("a.py", "\u{feff}a = 1\n", edit, "\u{feff}b = 1\n");
    }
}
