//! What the confirmation stops, and what an edit does instead.

use super::check_rows;
use crate::fixture;
use crate::place::placement::{Placement, Role};
use crate::place::{Verdict, confirm};
use crate::text::Splice;

/// `fixture` marks the text that goes as `«…»`, and the target that is claimed as `‹…›`.
fn is_flawed(file: &str, fixture: &str, content: &str, sibling_of: Option<&str>) -> bool {
    let marked = |open: char, close: char, others: [char; 2]| {
        let text = fixture.replace(others, "");
        text.find(open).unwrap()..text.find(close).unwrap() - open.len_utf8()
    };
    let (gone, target) = (marked('«', '»', ['‹', '›']), marked('‹', '›', ['«', '»']));
    let source = fixture::source(file, &fixture.replace(['«', '»', '‹', '›'], ""));
    let item = |name| source.items().unwrap().iter().find(|item| item.name == name).unwrap();
    let role = sibling_of.map_or(Role::Lines, |name| Role::Sibling(item(name)));
    let placement = Placement::from(Splice::new(gone, content)).claiming(target, role);
    matches!(confirm(&source, &placement), Verdict::Flawed(_))
}

#[test]
fn a_faulty_reading_is_caught_whatever_made_it() {
    for (file, fixture, faulty, sound, sibling_of) in [
        ("a.js", "«‹›»a();\n", "// ", "b();\n", None),
        ("a.js", "a«‹›»;\n", "b", " + b", None),
        ("a.rs", "#[a]\n«‹›»fn b() {}\n", "fn c() {}\n", "#[c]\n", None),
        ("a.py", "class A:\n    x = 1\n«‹›»", "y = 2\n", "    y = 2\n", Some("x")),
        ("a.yml", "a:\n  b:«‹›»\n  c: 1\n", "\nd:", "\n  d:", None),
        ("a.toml", "[a]\nx = 1\n«‹›»y = 2\n", "[b]\n", "z = 3\n", None),
        (
            "a.css",
            "a {\n  «‹top: 0;›»\n  left: 0;\n}\n",
            "top: 1px; } b {",
            "top: 1px;",
            Some("top"),
        ),
        ("a.c", "void f() {\n  if (a)\n«‹›»    b();\n}\n", "c();\n", "/* c */\n", None),
    ] {
        assert!(is_flawed(file, fixture, faulty, sibling_of), "{faulty:?} in {fixture:?}");
        assert!(!is_flawed(file, fixture, sound, sibling_of), "{sound:?} in {fixture:?}");
    }
    assert!(is_flawed("a.js", "f(«‹a›, b, »c);\n", "", None));
    assert!(!is_flawed("a.js", "f(«‹a›, »b, c);\n", "", None));
}

#[test]
#[rustfmt::skip]
fn no_statement_changes_its_condition_unasked() {
    let text = "void f() {\n  if (a)\n    b();\n  c();\n}\n";
    check_rows("insert_before", &[["a.c", text, "b();", "x();", "! which statement"]]);
    let cases = "void f() {\n  switch (a) {\n  case 1:\n    using T = int;\n    b();\n  }\n}\n";
    check_rows("replace", &[
        ["a.c", text, "b();", "", "! which statement"],
        ["a.cpp", cases, "item T", "", &cases.replace("    using T = int;\n", "")],
    ]);
    check_rows("insert_after", &[
        ["a.js", "switch (a) {\n  case 1:\n    b();\n}\n", "case 1:", "case 2:", "switch (a) {\n  case 1:\n  case 2:\n    b();\n}\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn content_is_never_glued_to_a_token() {
    check_rows("insert_after", &[
        ["a.py", "a = 1  # one\n", "one", "b = 2", "a = 1  # one\nb = 2\n"],
        ["a.py", "a = 1  # one\n", "one", ", at most", "a = 1  # one, at most\n"],
        ["a.py", "go()\n", "go()", "  # Why.", "go()  # Why.\n"],
        ["a.js", "if (a) {\n  b();\n}\n", "}", " else {\n  c();\n}", "if (a) {\n  b();\n} else {\n  c();\n}\n"],
        ["a.py", "a = 1\n", "1", "  # One.", "a = 1  # One.\n"],
        ["a.sh", "run -a b\n", "-a", "c", "run -a c b\n"],
        ["a.sh", "run -a -b\n", "-a", "-c", "run -a -c -b\n"],
        ["a.sh", "ls \"$a\"\n", "\"$a\"", "\"$b\"", "ls \"$a\" \"$b\"\n"],
        ["a.rs", "pub fn a() {}\n", "pub", "async", "pub async fn a() {}\n"],
        ["a.jsx", "<a b=\"1\">x</a>;\n", "b=\"1\"", "c={2}", "<a b=\"1\" c={2}>x</a>;\n"],
        ["a.css", "a { top: 0 }\n", "top: 0", "left: 0", "a { top: 0; left: 0; }\n"],
        ["a.css", "a { top: 0 }\n", "top: 0", " !important", "a { top: 0 !important }\n"],
        ["a.yml", "a: one\n", "one", " two", "a: one two\n"],
        ["a.py", "a = 'one'\n", "on", "c", "a = 'once'\n"],
    ]);
    check_rows("insert_before", &[
        ["a.rs", "fn a() {}\n", "fn a", "pub", "pub fn a() {}\n"],
        ["a.js", "f(() => 1);\n", "() =>", "async", "f(async () => 1);\n"],
        ["a.js", "go();\n", "go();", "await ", "await go();\n"],
        ["a.js", "go();\n", "go();", "this.", "this.go();\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn an_element_is_told_from_more_of_the_one_before() {
    check_rows("insert_after", &[
        ["a.py", "f(a)\n", "a", "*rest", "f(a, *rest)\n"],
        ["a.py", "x = [1]\n", "1", "-2", "x = [1, -2]\n"],
        ["a.py", "x = [[1]]\n", "[1]", "[2]", "x = [[1], [2]]\n"],
        ["a.py", "f(a)\n", "a", " if b else c", "f(a if b else c)\n"],
        ["a.c", "S s = { .a = b };\n", ".a = b", ".c = d", "S s = { .a = b, .c = d };\n"],
        ["a.rb", "f(:a)\n", ":a", ":b", "f(:a, :b)\n"],
        ["a.js", "f(a);\n", "a", "...rest", "f(a, ...rest);\n"],
        ["a.rs", "m!(a);\n", "a", ".b()", "m!(a.b());\n"],
        ["a.java", "enum A {\n  X;\n  int a;\n}\n", "item X", "Y", "enum A {\n  X,\n  Y;\n  int a;\n}\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn content_that_cannot_stand_at_its_anchor_goes_beside_the_item() {
    check_rows("insert_after", &[
        ["a.py", "def a(x):\n    pass\n", "def a(", "def b():\n    pass", "def a(x):\n    pass\ndef b():\n    pass\n"],
        ["a.py", "def a():\n    '''Doc.'''\n    b()\n", "def a():", "c()", "def a():\n    '''Doc.'''\n    c()\n    b()\n"],
        ["a.py", "A = 1\n'''Doc.'''\n", "A = 1", "B = 2", "A = 1\n'''Doc.'''\nB = 2\n"],
        ["a.py", "class A:\n    def a(s):\n        go()\n", "go()", "\n\ndef b(s):\n    pass", "class A:\n    def a(s):\n        go()\n\n    def b(s):\n        pass\n"],
        ["a.toml", "[a]\nx = 1\ny = 2\n", "item x", "[b]", "[a]\nx = 1\ny = 2\n[b]\n"],
        ["a.toml", "[a]\nx = 1\n", "item a", "y = 2", "[a]\nx = 1\ny = 2\n"],
        ["a.toml", "[a]\nx = 1\n[a.b]\nz = 1\n", "item a", "y = 2", "! part of a neighbour"],
        ["a.py", "class A:\n    x = 1\n", "item A", "    y = 2", "class A:\n    x = 1\n    y = 2\n"],
        ["a.js", "const a = b\n", "item a", "(c)()", "! part of a neighbour"],
        ["a.rb", "A = <<~X\n  a\nX\n", "item A", "B = 1", "A = <<~X\n  a\nX\nB = 1\n"],
    ]);
    check_rows("insert_before", &[
        ["a.rb", "sig { void }\ndef a; end\n", "def a", "def b; end", "def b; end\nsig { void }\ndef a; end\n"],
        ["a.java", "class A {\n  @X\n  void a() {}\n}\n", "void a", "int b;", "class A {\n  int b;\n  @X\n  void a() {}\n}\n"],
        ["a.go", "// Package a.\npackage a\n", "package a", "// More.", "// Package a.\n// More.\npackage a\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_delete_leaves_no_stray_delimiter_and_takes_no_heading() {
    check_rows("replace", &[
        ["a.py", "a(); b()\n", "a()", "", "b()\n"],
        ["a.py", "f(\n    'a'\n    'b',\n    c,\n)\n", "'b'", "", "f(\n    'a',\n    c,\n)\n"],
        ["a.yml", "- x\n- y\n", "x", "", "- y\n"],
        ["a.css", ".a,\n.b {}\n", ".a", "", ".b {}\n"],
        ["a.toml", "a = [\n  # Group.\n  1,\n  2,\n]\n", "1,", "", "a = [\n  # Group.\n  2,\n]\n"],
        ["a.yml", "a:\n  # - old\n  - x\n  - y\n", "item a.0", "", "a:\n  # - old\n  - y\n"],
    ]);
}
