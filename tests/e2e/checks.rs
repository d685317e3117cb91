//! What is valid, and what an invalid file still allows.

use serde_json::json;

use crate::harness::{check, check_refused};

#[test]
fn a_broken_file_can_be_repaired_one_error_at_a_time() {
    let edit = json!({"anchor": "a(", "content": "a()"});
    check("a.js", "a(;\nb(;\n", edit, "a();\nb(;\n").says(&["invalid before", "line 2"]);
}

#[test]
fn language_text_turns_the_checks_off_and_says_so() {
    let edit = json!({"anchor": "1", "content": "(", "language": "text"});
    check("a.py", "x = 1\n", edit, "x = (\n").says(&["checks were off"]);
    let edit = json!({"anchor": "1", "content": "2", "language": "snake"});
    check_refused("a.py", "x = 1\n", edit, &["snake", "python"]);
}

#[test]
fn a_second_definition_gets_a_warning() {
    let edit = json!({"anchor": "def b", "content": "def a"});
    check("a.py", "def a(): ...\ndef b(): ...\n", edit, "def a(): ...\ndef a(): ...\n")
        .says(&["more than once", "lines 1 and 2"]);
}

#[test]
fn nesting_past_the_limit_is_refused_and_brackets_in_strings_do_not_count() {
    let deep = format!("{}{}", "[".repeat(1001), "]".repeat(1001));
    check_refused("a.json", "[0]", json!({"anchor": "0", "content": deep}), &["1000 levels"]);
    for chain in
        ["-".repeat(100_000) + "1", vec!["1"; 100_000].join(" + "), vec!["1"; 5000].join("\n + ")]
    {
        let edit = json!({"anchor": "0", "content": format!("({chain})")});
        check_refused("a.py", "x = 0\n", edit, &["1000 levels"]);
    }
    let quoted = format!("\"{}\"", "[".repeat(2000));
    check("a.json", "[0]", json!({"anchor": "0", "content": quoted}), &format!("[{quoted}]"));
}

#[test]
fn a_placeholder_is_refused_unless_the_checks_are_off() {
    let placeholder = "-- ... existing code ...";
    let edit = json!({"anchor": "go()", "content": placeholder});
    check_refused("a.lua", "go()", edit, &["placeholder"]);
    let edit = json!({"anchor": "go()", "content": placeholder, "language": "text"});
    check("a.lua", "go()", edit, placeholder);
}
