//! `move_item`.

use serde_json::json;

use crate::harness::{Project, check, check_refused};

#[test]
fn an_item_moves_within_its_file() {
    for (file, before, item, after, wanted) in [
        (
            "a.rs",
            "/// A.\nfn a() {} // Old.\n\nfn b() {}\n\nfn c() {}\n",
            "a",
            "b",
            "fn b() {}\n\n/// A.\nfn a() {} // Old.\n\nfn c() {}\n",
        ),
        (
            "a.json",
            "{\n  \"a\": [\n    1\n  ],\n  \"b\": 2\n}\n",
            "a",
            "",
            "{\n  \"b\": 2,\n  \"a\": [\n    1\n  ]\n}\n",
        ),
        (
            "a.yaml",
            "s:\n  - a: 1\n    b: 1\n  - c: 1\n  - d: 1\n",
            "s[0]",
            "s[1]",
            "s:\n  - c: 1\n  - a: 1\n    b: 1\n  - d: 1\n",
        ),
        (
            "a.md",
            "# T\n\n## A\n\nOne.\n\n## B\n\nTwo.\n",
            "A",
            "B",
            "# T\n\n## B\n\nTwo.\n\n## A\n\nOne.\n",
        ),
        (
            "a.py",
            "class A:\n    def f(self):\n        \"\"\"A.\n\n        B.\n        \"\"\"\n        return '''\n    c'''\n\n    x = 1\n",
            "f",
            "",
            "class A:\n    x = 1\n\n\ndef f(self):\n    \"\"\"A.\n\n    B.\n    \"\"\"\n    return '''\n    c'''\n",
        ),
        (
            "a.ts",
            "class A {\r\n  f() {\r\n    g();\r\n  }\r\n}\r\nclass B {\r\n  h() {}\r\n}\r\n",
            "f",
            "h",
            "class A {\r\n}\r\nclass B {\r\n  h() {}\r\n\r\n  f() {\r\n    g();\r\n  }\r\n}\r\n",
        ),
    ] {
        check(
            file,
            before,
            json!({"operation": "move_item", "item": item, "after": after}),
            wanted,
        );
    }
}

#[test]
fn an_item_moves_to_a_new_file_as_one_change() {
    let before = "import b from 'b';\n\nexport const f = () => 1;\n\nexport function g() {}\n";
    let project = Project::with(&[("a.ts", before)]);
    project.run(&["edit", "a.ts", "move-item", "--item", "f", "--to", "lib/f.ts"]).exits(0);
    assert_eq!(project.read("lib/f.ts"), "export const f = () => 1;\n");
    assert_eq!(project.read("a.ts"), "import b from 'b';\n\nexport function g() {}\n");
    project.run(&["undo-edit", "lib/f.ts"]).exits(0);
    assert!(project.read("a.ts") == before && !project.root().join("lib").exists());
}

#[test]
fn a_move_that_would_break_or_lose_the_item_is_refused() {
    for (file, before, item, more, words) in [
        ("a.py", "class A:\n    def f(self): pass\n", "f", json!({}), "not be valid"),
        ("a.py", "class A:\n    x = 1\n", "A", json!({"after": "x"}), "inside it"),
        ("a.toml", "x = 1\n\n[t]\nz = 1\n", "x", json!({}), "a part of table t"),
        (
            "a.md",
            "## A\n\n## B\n\n### C\n\n### D\n",
            "A",
            json!({"after": "C"}),
            "a part of section A",
        ),
        ("a.c", "int a, b;\n", "b", json!({}), "shares its statement"),
        ("a.php", "<?php\nfunction f() {}\n", "f", json!({"to": "b.php"}), "no item in b.php"),
        ("a.py", "x = 1\n", "x", json!({"to": "b.py", "after": "y"}), "b.py does not exist"),
    ] {
        let mut arguments = more;
        (arguments["operation"], arguments["item"]) = ("move_item".into(), item.into());
        check_refused(file, before, arguments, &[words]);
    }
}
