//! What is valid, and what an invalid file still allows.

use serde_json::json;

use crate::harness::{check, check_refused};

#[test]
fn a_broken_file_can_be_repaired_one_error_at_a_time() {
    let edit = json!({"anchor": "a(", "content": "a()"});
    check("a.js", "a(;\nb(;\n", edit, "a();\nb(;\n").says(&["invalid before", "line 2"]);
}

#[test]
fn an_old_duplicate_key_does_not_excuse_a_new_one() {
    let text = "{\n  \"a\": 1,\n  \"a\": 2,\n  \"b\": 3\n}\n";
    check("a.json", text, json!({"anchor": "3", "content": "4"}), &text.replace('3', "4"));
    check_refused("a.json", text, json!({"anchor": "3", "content": "3, \"b\": 4"}), &["line 4"]);
    check_refused("a.json", text, json!({"anchor": "3", "content": "3, \"a\": 4"}), &["line 4"]);
    check_refused("a.json", text, json!({"anchor": "3", "content": "[3"}), &["valid json"]);
}

#[test]
fn a_file_that_fails_only_the_strict_check_is_guarded_by_its_grammar() {
    let text = "print 'old'\nx = f(1)\n";
    check("a.py", text, json!({"anchor": "1", "content": "2"}), &text.replace('1', "2"));
    check_refused("a.py", text, json!({"anchor": "f(1)", "content": "f(1"}), &["valid python"]);
}

#[test]
fn language_text_turns_the_checks_off_and_says_so() {
    let edit = json!({"anchor": "1", "content": "(", "language": "text"});
    check("a.py", "x = 1\n", edit, "x = (\n").says(&["checks were off"]);
    let edit = json!({"anchor": "1", "content": "2", "language": "snake"});
    check_refused("a.py", "x = 1\n", edit, &["snake", "python"]);
}

#[test]
fn a_placeholder_is_refused_only_where_it_replaces_code() {
    let text = "fn a() {\n    one();\n    two();\n}\n";
    for comment in
        ["// ... existing code ...", "/* … rest unchanged */", "// rest of the function", "// ..."]
    {
        let content = format!("fn a() {{\n    zero();\n    {comment}\n}}");
        check_refused("a.rs", text, json!({"item": "a", "content": content}), &["placeholder"]);
    }
    for content in ["// ... the rest is the same\n    one();", "say(\"// ... existing code ...\");"]
    {
        check(
            "a.rs",
            text,
            json!({"anchor": "one();", "content": content}),
            &text.replace("one();", content),
        );
    }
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
fn a_placeholder_is_told_by_its_wording_and_not_its_length() {
    let edit = |content: &str| json!({"anchor": "a()\nb()", "content": content});
    let lazy = edit("a()\n# ... (the other calls stay just as they were in the old version)");
    check_refused("a.py", "a()\nb()\n", lazy, &["placeholder"]);
    let honest = "# Skip the rest of the line.\nc()";
    check("a.py", "a()\nb()\n", edit(honest), &format!("{honest}\n"));
}
