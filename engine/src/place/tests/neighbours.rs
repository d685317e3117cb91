//! What an edit owes the code beside it: separators, attributes and comments.

use serde_json::json;

use super::{check, check_refused};

/// Each case is a file's name, its text, an anchor, the content and the result.
#[track_caller]
fn check_each(operation: &str, cases: &[[&str; 5]]) {
    for [file, before, anchor, content, after] in cases {
        let edit = json!({"operation": operation, "anchor": anchor, "content": content});
        check(file, before, edit, after);
    }
}

#[test]
fn an_insert_after_a_lists_bracket_is_its_first_element() {
    check_each(
        "insert_after",
        &[
            ["a.py", "x = ['a']\n", "[", "'z'", "x = ['z', 'a']\n"],
            ["a.py", "x = [\n    'a',\n]\n", "x = [", "'z'", "x = [\n    'z',\n    'a',\n]\n"],
            ["a.json", "{\n  \"a\": 1\n}\n", "{", "\"z\": 0", "{\n  \"z\": 0,\n  \"a\": 1\n}\n"],
            ["a.json", "{}\n", "{", "\"z\": 0", "{\"z\": 0}\n"],
            ["a.js", "x = [1];\n", "[", "0", "x = [0, 1];\n"],
            ["a.py", "f(x)\n", "f(", "not ", "f(not x)\n"],
            ["a.py", "f(x)\n", "f(", "key=", "f(key=x)\n"],
        ],
    );
}

#[test]
fn an_insert_before_a_lists_bracket_or_comma_follows_the_element() {
    check_each(
        "insert_before",
        &[
            ["a.py", "x = [\n    'a'\n]\n", "]", "'z'", "x = [\n    'a',\n    'z'\n]\n"],
            ["a.py", "x = ['a', 'b']\n", ", 'b'", "'z'", "x = ['a', 'z', 'b']\n"],
            ["a.json", "{\n  \"a\": 1\n}\n", "}", "\"z\": 0", "{\n  \"a\": 1,\n  \"z\": 0\n}\n"],
            ["a.py", "f(a)\n", ")", "b", "f(a, b)\n"],
            ["a.py", "f(a)\n", ")", ", b", "f(a, b)\n"],
            ["a.py", "f(a)\n", ")", "[0]", "f(a[0])\n"],
            ["a.py", "f(a)\n", ")", " + 1", "f(a + 1)\n"],
        ],
    );
}

#[test]
fn a_delete_that_quotes_a_comma_joins_no_strings_and_keeps_a_tuple() {
    check_each(
        "replace",
        &[
            ["a.py", "x = ['a', 'b', 'c']\n", ", 'b',", "", "x = ['a', 'c']\n"],
            ["a.py", "x = ('a', 'b')\n", ", 'b'", "", "x = ('a',)\n"],
        ],
    );
}

#[test]
fn match_arms_and_shared_declarations_get_their_commas() {
    let arms = |arms: &str| format!("fn f() {{\n  match a {{\n{arms}    _ => c,\n  }}\n}}\n");
    let (one, two) = (arms("    1 => b,\n"), arms("    1 => b,\n    2 => d,\n"));
    check_each("insert_after", &[["a.rs", &one, "1 => b", "2 => d", &two]]);
    check_each("replace", &[["a.rs", &two, "2 => d", "", &one]]);
    check("a.ts", "const a = 1, b = 2;\n", json!({"item": "b"}), "const a = 1;\n");
    check("a.ts", "const a = 1, b = 2;\n", json!({"item": "a"}), "const b = 2;\n");
    check("a.json", "{\"a\": 1}", json!({"item": "a", "content": "\"a\": 2,"}), "{\"a\": 2}");
}

#[test]
fn a_statement_keeps_its_attributes_and_takes_them_when_it_goes() {
    let text = "#[cfg(x)]\nuse a;\nuse c;\n";
    check_each(
        "insert_before",
        &[
            ["a.rs", text, "use a;", "use b;", "use b;\n#[cfg(x)]\nuse a;\nuse c;\n"],
            ["a.rs", text, "use a;", "#[y]", "#[cfg(x)]\n#[y]\nuse a;\nuse c;\n"],
        ],
    );
    check_each(
        "replace",
        &[
            ["a.rs", text, "use a;", "", "use c;\n"],
            ["a.rs", "#[x]\n#[y]\nuse a;\n", "#[y]", "", "#[x]\nuse a;\n"],
            ["a.rs", "fn f() {\n  #[x]\n  a();\n  b();\n}\n", "a();", "", "fn f() {\n  b();\n}\n"],
        ],
    );
}

#[test]
fn an_inserted_comment_is_kept_and_swallows_no_code() {
    check_each(
        "insert_before",
        &[
            ["a.js", "a(); b();\n", "b();", "// why", "a(); // why\nb();\n"],
            ["a.js", "f(1, 2);\n", "2", "3 // why", "f(1, 3, // why\n2);\n"],
        ],
    );
    check_each(
        "insert_after",
        &[["a.js", "a(); b();\n", "a();", " // why", "a(); // why\nb();\n"]],
    );
}

#[test]
fn a_comment_resent_with_an_item_appears_once() {
    let item = |content: &str| json!({"item": "a", "content": content});
    check("a.toml", "a = 1 # why\n", item("a = 2 # why"), "a = 2 # why\n");
    check("a.py", "a = 1  # why\n", item("a = 2"), "a = 2  # why\n");
    check("a.py", "# Why.\na = 1\n", item("# Why.\na = 2"), "# Why.\na = 2\n");
}

#[test]
fn a_body_that_outgrows_its_heads_line_stays_in_its_block() {
    let edit = json!({"item": "f", "part": "body", "content": "a()\nb()"});
    check("a.py", "def f(): pass\n", edit, "def f():\n    a()\n    b()\n");
}

#[test]
fn a_line_of_a_string_keeps_the_indentation_that_its_anchor_left_out() {
    let text = "s = '''\n    old\n'''\n";
    check_each("replace", &[["a.py", text, "  old", "  new", &text.replace("old", "new")]]);
}

#[test]
fn content_that_is_no_element_gets_no_comma() {
    let in_macro = |lines: &str| format!("m! {{\n  {lines}\n}}\n");
    check_each("insert_before", &[["a.rs", &in_macro("a"), "a", "b();", &in_macro("b();\n  a")]]);
    check_each(
        "insert_after",
        &[
            ["a.rs", &in_macro("a()"), "m! {", "if b {}", &in_macro("if b {}\n  a()")],
            ["a.rs", &in_macro("a: u8,"), "m! {", "#[b]", &in_macro("#[b]\n  a: u8,")],
            [
                "a.js",
                "x = [\n  1,\n];\n",
                "1,",
                "/*\n * c\n */",
                "x = [\n  1,\n  /*\n   * c\n   */\n];\n",
            ],
            ["a.py", "f(\n  a\n  + b\n)\n", "+ b", "+ c", "f(\n  a\n  + b\n  + c\n)\n"],
        ],
    );
}

#[test]
fn a_separator_stays_outside_a_comment_and_a_terminator_stays() {
    let edit = json!({"item": "a", "content": "a: u16 // new"});
    check("a.rs", "struct S {\n  a: u8, // old\n}\n", edit, "struct S {\n  a: u16, // new\n}\n");
    check("a.js", "let a = 1,\n  b = 2;\n", json!({"item": "b"}), "let a = 1;\n");
}

#[test]
fn tabbed_content_is_shifted_with_the_files_spaces() {
    let edit = json!({"item": "f", "content": "def f():\n\tx()"});
    check("a.py", "class A:\n  def f(): ...\n", edit, "class A:\n  def f():\n    x()\n");
}

#[test]
fn an_anchor_cut_inside_its_indentation_moves_no_later_line() {
    let text = "{\n  {\n    a();\n  }\n}\n";
    let result = text.replace('a', "b");
    check_each("replace", &[["a.js", text, "  a();\n  }", "  b();\n  }", &result]]);
}

#[test]
fn a_broken_attribute_takes_no_code_along() {
    for above in ["#[a(b]\nfn keep() {}\n#[c)]\n", "#[a(b])\nfn keep() {}\n#[c]]\n"] {
        let text = format!("{above}fn gone() {{}}\n");
        check("a.rs", &text, json!({"item": "gone"}), above);
        check_each("replace", &[["a.rs", &text, "fn gone() {}", "", above]]);
        check_each("replace", &[["a.rs", &format!("{above}gone!();\n"), "gone!();", "", above]]);
    }
}

#[test]
fn an_insert_in_a_broken_file_never_passes_over_the_next_item() {
    let insert =
        |content| json!({"operation": "insert_after", "anchor": "use a;", "content": content});
    let text = "use a;\nfn inner() {}\n}\n";
    check("a.rs", text, insert("mod lost {"), "use a;\nmod lost {\nfn inner() {}\n}\n");
    let twice_broken = format!("{text}fn other() {{ let = ; }}\n");
    check_refused("a.rs", &twice_broken, insert("mod lost {"), &["neighbour"]);
}
