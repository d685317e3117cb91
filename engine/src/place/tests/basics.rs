//! Where content goes, and at which columns.

use serde_json::json;

use super::{Reply, check, check_refused};

#[track_caller]
fn replace(file: &str, before: &str, anchor: &str, content: &str, after: &str) -> Reply {
    check(file, before, json!({"anchor": anchor, "content": content}), after)
}

#[track_caller]
fn after(file: &str, before: &str, anchor: &str, content: &str, after: &str) -> Reply {
    check(
        file,
        before,
        json!({"operation": "insert_after", "anchor": anchor, "content": content}),
        after,
    )
}

#[track_caller]
fn before(file: &str, before: &str, anchor: &str, content: &str, after: &str) -> Reply {
    check(
        file,
        before,
        json!({"operation": "insert_before", "anchor": anchor, "content": content}),
        after,
    )
}

#[track_caller]
fn delete(file: &str, before: &str, anchor: &str, after: &str) {
    check(file, before, json!({"anchor": anchor}), after);
}

#[test]
fn a_replacement_takes_exactly_its_match() {
    replace(
        "a.rs",
        "fn a() {\n    x();\n}\nfn b() {}\n",
        "();\n}\nfn b",
        "(1);\n}\nfn c",
        "fn a() {\n    x(1);\n}\nfn c() {}\n",
    );
    replace("a.py", "a = 1\nb = 2\n", "a = 1\n", "a = 3", "a = 3\nb = 2\n");
}

#[test]
fn a_head_stands_for_its_item_only_when_nothing_else_is_valid() {
    let text = "/** Doc. */\nexport function a() {\n  old();\n}\n";
    replace(
        "a.ts",
        text,
        "function a() {",
        "function a() {\n  next();\n}",
        &text.replace("old", "next"),
    )
    .says(&["whole of function a"]);
    check_refused(
        "a.ts",
        text,
        json!({"anchor": "old();", "content": "function b() {"}),
        &["valid typescript"],
    );
    let edit = json!({"anchor": "b=0", "content": "b=0, c"});
    check_refused("a.py", "def a(b=0):\n    old()\n", edit, &["valid python"]);
    replace(
        "a.py",
        "def a():\n    old()\n",
        "def a():",
        "def a():\n    new()",
        "def a():\n    new()\n    old()\n",
    )
    .says(&["old body"]);
}

#[test]
fn content_from_column_zero_is_shifted_and_content_at_the_files_columns_is_not() {
    let (text, result) =
        ("fn a() {\n    x();\n}\n", "fn a() {\n    if b {\n        y();\n    }\n}\n");
    for content in
        ["if b {\n    y();\n}", "if b {\n        y();\n    }", "    if b {\n        y();\n    }"]
    {
        replace("a.rs", text, "x();", content, result);
        let plain = text.replace("    x();", content);
        replace("a.rs", text, "    x();", content, &plain);
    }
    replace("a.rs", text, "x();", "x()\n    .y();", "fn a() {\n    x()\n        .y();\n}\n");
    replace(
        "a.rs",
        text,
        "x();",
        "x();\n}\n\nfn b() {\n    y();",
        "fn a() {\n    x();\n}\n\nfn b() {\n    y();\n}\n",
    );
    replace(
        "a.js",
        "{\n  x();\n}\n",
        "x();",
        "/**\n * Doc.\n */\ny();",
        "{\n  /**\n   * Doc.\n   */\n  y();\n}\n",
    );
}

#[test]
fn python_content_stays_in_its_block_unless_it_plainly_leaves() {
    let text = "def a():\n    x()\n";
    replace("a.py", text, "x()", "y()\nz()", "def a():\n    y()\n    z()\n");
    replace(
        "a.py",
        text,
        "x()",
        "y()\n\n\ndef b():\n    z()",
        "def a():\n    y()\n\n\ndef b():\n    z()\n",
    );
    replace("a.py", "if a:\n    x()\n    y()\n", "    y()", "y()", "if a:\n    x()\ny()\n");
}

#[test]
fn lines_inside_strings_never_move() {
    replace(
        "a.py",
        "def a():\n    x()\n",
        "x()",
        "s = '''\none\n'''\ny()",
        "def a():\n    s = '''\none\n'''\n    y()\n",
    );
    replace(
        "a.js",
        "{\n  t(`\n  old\n`);\n}\n",
        "old",
        "one\ntwo",
        "{\n  t(`\n  one\ntwo\n`);\n}\n",
    );
}

#[test]
fn an_anchor_passes_its_correction_to_the_content() {
    let text = "class A:\n    def b(self):\n        if c:\n            d()\n";
    let result = "class A:\n    def b(self):\n        if c:\n            e()\n        f()\n";
    replace("a.py", text, "    if c:\n        d()", "    if c:\n        e()\n    f()", result);
    replace("a.py", text, "if c:\n    d()", "if c:\n    e()\nf()", result);
    replace(
        "a.py",
        text,
        "    if c:\n        d()",
        "        if c:\n            e()\n        f()",
        result,
    );
    replace(
        "a.js",
        "{\n\tif (a) {\n\t\tb();\n\t}\n}\n",
        "  if (a) {\n    b();",
        "  if (a) {\n    if (c)\n      b();",
        "{\n\tif (a) {\n\t\tif (c)\n\t\t\tb();\n\t}\n}\n",
    );
}

#[test]
fn an_insert_after_an_opening_line_is_first_inside() {
    after(
        "a.rs",
        "fn a() {\n    y();\n}\n",
        "fn a() {",
        "x();",
        "fn a() {\n    x();\n    y();\n}\n",
    );
    after("a.rs", "fn a() {\n}\n", "fn a() {", "x();", "fn a() {\n    x();\n}\n");
    after("a.py", "if a:  # why\n    y()\n", "if a:", "x()", "if a:  # why\n    x()\n    y()\n");
    before("a.rs", "fn a() {\n    x();\n}\n", "}", "y();", "fn a() {\n    x();\n    y();\n}\n");
    after(
        "a.rs",
        "fn a() {\n    x()\n        .y();\n}\n",
        ".y();",
        "z();",
        "fn a() {\n    x()\n        .y();\n    z();\n}\n",
    );
}

#[test]
fn an_insert_within_a_line_stays_there() {
    after("a.rs", "fn a() { f(x); }\n", "f(x", ".clone()", "fn a() { f(x.clone()); }\n");
    after("a.py", "f(x)\n", "x", " + 1", "f(x + 1)\n");
    before("a.rs", "fn a() {}\n", "fn a", "pub ", "pub fn a() {}\n");
    after("a.txt", "one two\n", "one", " and", "one and two\n");
}

#[test]
fn an_insert_takes_nothing_from_a_neighbour() {
    before(
        "a.rs",
        "/// B.\npub fn b() {}\n",
        "fn b",
        "fn a() {}\n\n",
        "fn a() {}\n\n/// B.\npub fn b() {}\n",
    );
    after(
        "a.rs",
        "#[test]\nfn a() {}\n",
        "#[test]",
        "fn b() {}",
        "#[test]\nfn a() {}\nfn b() {}\n",
    );
    before(
        "a.rs",
        "/// A.\nfn a() {}\n",
        "fn a() {}",
        "#[inline]",
        "/// A.\n#[inline]\nfn a() {}\n",
    );
    after(
        "a.toml",
        "[a]\nx = 1\ny = 2\n",
        "x = 1",
        "[b]\nz = 3",
        "[a]\nx = 1\ny = 2\n[b]\nz = 3\n",
    );
    let edit = json!({"operation": "insert_before", "anchor": "x = 1", "content": "[a]"});
    check_refused("a.toml", "x = 1\n", edit, &["neighbour"]);
    let edit = json!({"operation": "insert_after", "anchor": "# note", "content": "if x:"});
    check_refused("a.py", "# note\n", edit, &["valid python"]);
}

#[test]
fn an_insert_in_a_list_brings_its_comma() {
    after("a.py", "f('a', 'c')\n", "'a'", "'b'", "f('a', 'b', 'c')\n");
    before("a.py", "f('b')\n", "'b'", "'a'", "f('a', 'b')\n");
    after("a.py", "from m import a\n", "a", "b", "from m import a, b\n");
    after(
        "a.py",
        "def f():\n    return a, b\n",
        "return a, b",
        "g()",
        "def f():\n    return a, b\n    g()\n",
    );
    after(
        "a.js",
        "x = [\n  1 // one\n];\n",
        "1",
        "2 // two",
        "x = [\n  1, // one\n  2 // two\n];\n",
    );
    after("a.js", "x = [\n  1,\n];\n", "1,", "// none", "x = [\n  1,\n  // none\n];\n");
    after("a.rs", "enum E {\n    A,\n}\n", "A,", "B,", "enum E {\n    A,\n    B,\n}\n");
    after("a.rs", "const A: V = vec![1, 2];\n", "2", "3", "const A: V = vec![1, 2, 3];\n");
    before(
        "a.rs",
        "enum E {\n    #[x]\n    B,\n}\n",
        "B",
        "A",
        "enum E {\n    A,\n    #[x]\n    B,\n}\n",
    );
    after("a.toml", "a = { b = 1 }\n", "b = 1", "c = 2", "a = { b = 1, c = 2 }\n");
    after("a.json", "[\n  1\n]\n", "1", "2,", "[\n  1,\n  2\n]\n");
}

#[test]
fn a_delete_in_a_list_leaves_no_hole() {
    delete("a.js", "x = [1, 2, 3];\n", "2", "x = [1, 3];\n");
    delete("a.js", "x = [1, 2, 3];\n", "2, 3", "x = [1];\n");
    delete("a.js", "x = { a, b };\n", "b", "x = { a };\n");
    delete("a.py", "x = (1, 2)\n", "2", "x = (1,)\n");
    delete("a.py", "x = (1, 2)\n", "1", "x = (2,)\n");
    delete("a.py", "x = [\n    1,\n    2,  # two\n]\n", "2", "x = [\n    1,\n]\n");
    delete("a.jsonc", "[\n  1, // one\n  2\n]\n", "2", "[\n  1 // one\n]\n");
    delete("a.ts", "import { a, b } from 'm';\n", "a,", "import { b } from 'm';\n");
}

#[test]
fn a_delete_takes_the_lines_that_it_empties() {
    delete("a.py", "if a:\n    x()\n    y()\n", "x()", "if a:\n    y()\n");
    delete("a.py", "if a:\n    x()\n    y()\n", "\n    y()", "if a:\n    x()\n");
    delete("a.txt", "a\nb", "b", "a");
    delete(
        "a.rs",
        "fn a() {}\n\n/// B.\nfn b() {}\n\nfn c() {}\n",
        "fn b() {}",
        "fn a() {}\n\nfn c() {}\n",
    );
    let class = "class A:\n    def a(self): ...\n\n    @x\n    def b(self): ...\n\n\nB = 1\n";
    check("a.py", class, json!({"item": "A.b"}), "class A:\n    def a(self): ...\n\n\nB = 1\n");
    check(
        "a.py",
        class,
        json!({"item": "B"}),
        "class A:\n    def a(self): ...\n\n    @x\n    def b(self): ...\n",
    );
    check(
        "a.ts",
        "interface A {\n  a: 1;\n  b: 2;\n}\n",
        json!({"item": "A.a"}),
        "interface A {\n  b: 2;\n}\n",
    );
    check("a.toml", "[a]\nx = 1\n\n# B.\n[b]\ny = 2\n", json!({"item": "a"}), "# B.\n[b]\ny = 2\n");
}

#[test]
fn a_replaced_item_keeps_its_docs_and_export_unless_the_content_brings_them() {
    let text = "/** Old. */\nexport const a = () => 1;\n";
    let item = |content: &str| json!({"item": "a", "content": content});
    check("a.ts", text, item("const a = () => 2;\n"), "/** Old. */\nexport const a = () => 2;\n");
    check("a.ts", text, item("export const a = 2;"), "/** Old. */\nexport const a = 2;\n");
    check("a.ts", text, item("/** New. */\nconst a = 2;"), "/** New. */\nexport const a = 2;\n");
    check(
        "a.ts",
        text,
        item("const b = 2;\nconst a = b;"),
        "const b = 2;\n/** Old. */\nexport const a = b;\n",
    );
    check(
        "a.rs",
        "impl A {\n    /// Old.\n    #[x]\n    fn a() {}\n}\n",
        item("#[y]\nfn a() {\n    b();\n}"),
        "impl A {\n    #[y]\n    fn a() {\n        b();\n    }\n}\n",
    );
    check("a.ts", "interface A {\n  a: 1;\n}\n", item("a: 2;"), "interface A {\n  a: 2;\n}\n");
}

#[test]
fn a_head_or_a_body_may_come_with_or_without_its_punctuation() {
    let part = |part: &str, content: &str| json!({"item": "a", "part": part, "content": content});
    let text = "/// Doc.\nfn a() {\n    x();\n}\n";
    for head in ["fn a(b: u8)", "fn a(b: u8) {"] {
        check("a.rs", text, part("head", head), &text.replace("a()", "a(b: u8)"));
    }
    for body in ["y();\nz();", "{\n    y();\n    z();\n}", "    y();\n    z();\n"] {
        check("a.rs", text, part("body", body), &text.replace("x();", "y();\n    z();"));
    }
    check("a.rs", "fn a() {}\n", part("body", "x();"), "fn a() {\n    x();\n}\n");
    let text = "def a():\n    # Why.\n    x()\n";
    check("a.py", text, part("head", "def a(b)"), &text.replace("a()", "a(b)"));
    check("a.py", text, part("body", "y()\nz()"), "def a():\n    y()\n    z()\n");
    let append =
        json!({"operation": "insert_after", "item": "a", "part": "body", "content": "\"c\": 2"});
    check("a.json", "{\"a\": {\n  \"b\": 1\n}}", append, "{\"a\": {\n  \"b\": 1,\n  \"c\": 2\n}}");
}

#[test]
fn an_insert_takes_nothing_from_a_neighbour_far_away_in_a_large_file() {
    let keys: String = (0..900).map(|number| format!("k{number} = 0\n")).collect();
    after("a.toml", &format!("[a]\n{keys}"), "k450 = 0", "[b]", &format!("[a]\n{keys}[b]\n"));
    let docs = "/// A long story.\n".repeat(400);
    let text = format!("fn a() {{}}\n{docs}fn c() {{}}\n");
    before("a.rs", &text, "fn c", "fn b() {}", &text.replacen("///", "fn b() {}\n///", 1));
}

#[test]
fn a_line_in_brackets_is_not_joined_to_the_statement_above() {
    let insert =
        |content| json!({"operation": "insert_after", "anchor": "a()", "content": content});
    for content in ["[1].map(b)\n", "(b as any).c = 1\n", "`b`.trim()\n"] {
        check_refused("a.ts", "a()\nc()\n", insert(content), &["run into its neighbour"]);
    }
    check("a.py", "a()\nc()\n", insert("[b] = d\n"), "a()\n[b] = d\nc()\n");
}
