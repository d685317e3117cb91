//! `append`. In each row, `‸` marks where the expected text goes.

use super::check_rows;

#[track_caller]
fn check(rows: &[[&str; 5]]) {
    let texts: Vec<_> = rows
        .iter()
        .map(|[_, marked, .., added]| {
            let wanted = if added.starts_with("! ") {
                (*added).to_owned()
            } else {
                marked.replace('‸', added)
            };
            (marked.replace('‸', ""), wanted)
        })
        .collect();
    let rows = rows.iter().zip(&texts).map(|([file, _, target, content, _], (before, wanted))| {
        [*file, before, target, content, wanted]
    });
    check_rows("append", &rows.collect::<Vec<_>>());
}

#[test]
fn a_definition_gets_the_gap_of_those_before_it() {
    check(&[
        ["a.py", "def f():\n    pass\n‸", "", "def g():\n    pass\n", "\n\ndef g():\n    pass\n"],
        ["a.py", "def f(): pass\n\ndef g(): pass\n‸", "", "def h(): pass", "\ndef h(): pass\n"],
        ["a.py", "def f():\n    pass\n‸", "", "f()", "\n\nf()\n"],
        [
            "a.py",
            "class A:\n    def f(self): pass\n‸\n\nx = 1\n",
            "item A",
            "def g(self):\n    pass",
            "\n    def g(self):\n        pass\n",
        ],
        ["a.rs", "fn a() {}\n‸", "", "/// B.\nfn b() {}", "\n/// B.\nfn b() {}\n"],
        [
            "a.rs",
            "impl A {\n    fn a() {}\n    fn b() {}\n‸}\n",
            "item A",
            "fn c() {}",
            "    fn c() {}\n",
        ],
        [
            "a.ts",
            "class A {\n  a() {}\n\n  // B.\n  b() {}\n‸}\n",
            "item A",
            "c() {\n  d();\n}",
            "\n  c() {\n    d();\n  }\n",
        ],
        ["a.js", "import a from 'a';\n‸", "", "function f() {}", "\nfunction f() {}\n"],
        [
            "a.go",
            "package a\n\nfunc f() {}\n‸",
            "",
            "func g() {\n    h()\n}",
            "\nfunc g() {\n    h()\n}\n",
        ],
        [
            "A.java",
            "class A {\n  int a;\n\n  void f() {}\n‸}\n",
            "item A",
            "void g() {}",
            "\n  void g() {}\n",
        ],
        [
            "a.c",
            "int f(void) {}\n\n\nint g(void) {}\n‸",
            "",
            "int h(void) {}",
            "\n\nint h(void) {}\n",
        ],
        ["a.cpp", "namespace n {\nvoid f() {}\n‸}\n", "item n", "void g() {}", "\nvoid g() {}\n"],
        [
            "a.cs",
            "class A\n{\n    void F() { }\n‸}\n",
            "item A",
            "void G() { }",
            "\n    void G() { }\n",
        ],
        [
            "a.rb",
            "class A\n  def f; end\n‸end\n",
            "item A",
            "def g\n  1\nend",
            "\n  def g\n    1\n  end\n",
        ],
        ["a.sh", "f() { :; }\n‸", "", "g() { :; }", "\ng() { :; }\n"],
        ["a.css", "a { top: 0; }\nb { top: 0; }\n‸", "", "c { top: 0; }", "c { top: 0; }\n"],
        ["a.toml", "[a]\nx = 1\n\n[b]\nx = 1\n‸", "", "[c]\nx = 1", "\n[c]\nx = 1\n"],
        ["a.md", "# A\n\n## B\n\nText.\n‸", "", "## C\n\nMore.", "\n## C\n\nMore.\n"],
        [
            "a.geml",
            "=== note {#a}\nA.\n===\n‸",
            "",
            "=== note {#b}\nB.\n===",
            "\n=== note {#b}\nB.\n===\n",
        ],
    ]);
}

#[test]
fn entries_and_statements_follow_as_closely_as_the_others() {
    check(&[
        ["a.py", "import a\n\nx = 1\n‸", "", "y = 2", "y = 2\n"],
        ["a.py", "def f():\n    if a:\n        b()\n‸", "item f", "c()", "    c()\n"],
        ["a.py", "A = [\n    1,\n‸]\n", "item A", "2", "    2,\n"],
        ["a.rs", "enum E {\n    A,\n‸}\n", "item E", "B", "    B,\n"],
        ["a.rs", "fn f() {‸}\n", "item f", "g();", "\n    g();\n"],
        ["a.json", "{\n  \"a\": [1‸]\n}\n", "item a", "2", ", 2"],
        ["a.toml", "[a]\nx = 1\n‸\n[b]\n", "item a", "y = 2", "y = 2\n"],
        ["a.yaml", "a:\n  - x\n‸b: 1\n", "item a", "- y", "  - y\n"],
        ["a.yaml", "a: 1\n\nb:\n  c: 1\n‸", "", "d: 1", "\nd: 1\n"],
        ["a.css", "a {\n  top: 0;\n‸}\n", "item a", "left: 0", "  left: 0;\n"],
        ["a.md", "# A\n\n- a\n- b\n‸\n# B\n", "item A", "- c", "- c\n"],
        ["a.md", "# A\n\nOne.\n‸", "", "Two.", "\nTwo.\n"],
        ["a.txt", "a\nb\n‸", "", "  c\n", "  c\n"],
    ]);
}

#[test]
fn the_end_of_a_file_stays_as_it_is() {
    check(&[
        ["a.txt", "‸", "", "a", "a\n"],
        ["a.txt", "a‸", "", "b\n", "\nb"],
        ["a.txt", "a\r\n‸", "", "b\nc", "b\r\nc\r\n"],
        ["a.rs", "fn a() {}\n\n‸", "", "fn b() {}", "fn b() {}\n"],
        ["a.rs", "fn a() {}\n// End.\n‸", "", "\n\nfn b() {}", "\n\nfn b() {}\n"],
    ]);
}

#[test]
fn content_never_becomes_part_of_the_code_above() {
    check(&[
        ["a.ts", "const a = 'b'\n", "", "(c as any).d = 1", "! run into its neighbour"],
        ["a.js", "function f() {\n  g()\n}\n", "item f", "[1].map(h)", "! run into its neighbour"],
        ["a.js", "const a = 1\n‸", "", ";[1].map(h)", ";[1].map(h)\n"],
        ["a.js", "const a = 1;\n‸", "", "[1].map(h);", "[1].map(h);\n"],
        ["a.rb", "def a\n  x\nrescue E\n  y\nend\n", "item a", "z", "! `rescue` clause"],
        ["a.rb", "def a\n  x\n‸end\n", "item a", "y rescue z", "  y rescue z\n"],
    ]);
}

#[test]
fn an_item_never_lands_where_it_would_be_none() {
    check(&[
        ["a.json", "{\n  \"a\": 1‸\n}\n", "", "\"b\": 2", ",\n  \"b\": 2"],
        ["a.php", "<?php\nfunction f() {}\n‸?>\n", "", "function g() {}", "\nfunction g() {}\n"],
        ["a.rb", "def f; end\n‸__END__\ndata\n", "", "def g; end", "\ndef g; end\n"],
        ["a.toml", "a = 1\n", "item a", "2", "! one value"],
        ["a.yaml", "a: x\n", "item a", "y", "! one value"],
        ["a.py", "x = 1\n", "", "def f(:", "! not be valid"],
    ]);
}
