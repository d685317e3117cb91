//! `wrap`.

use super::check_rows;

#[test]
fn the_target_goes_one_level_in() {
    check_rows(
        "wrap",
        &[
            [
                "a.py",
                "def f():\n    \"Doc.\"\n    a()\n\n    b()\n",
                "body f",
                "with c:",
                "def f():\n    \"Doc.\"\n    with c:\n        a()\n\n        b()\n",
            ],
            [
                "a.py",
                "x = f(1)\ny = 2\n",
                "f(1)",
                "try:…except E:\n    pass",
                "try:\n    x = f(1)\nexcept E:\n    pass\ny = 2\n",
            ],
            [
                "a.rs",
                "#[test]\nfn a() {\n    b();\n}\n",
                "fn a() {\n    b();\n}",
                "mod m {…}",
                "mod m {\n    #[test]\n    fn a() {\n        b();\n    }\n}\n",
            ],
            [
                "a.go",
                "package a\n\nfunc f() {\n\tg()\n}\n",
                "body f",
                "if ok {…}",
                "package a\n\nfunc f() {\n\tif ok {\n\t\tg()\n\t}\n}\n",
            ],
            [
                "a.rb",
                "def f\n  g\nend\n",
                "body f",
                "lock do…end",
                "def f\n  lock do\n    g\n  end\nend\n",
            ],
            [
                "a.css",
                "a {\r\n  top: 0;\r\n}\r\n",
                "item a",
                "@media print {…}",
                "@media print {\r\n  a {\r\n    top: 0;\r\n  }\r\n}\r\n",
            ],
            [
                "a.yaml",
                "a:\n  b: |\n    c\nd: 1\n",
                "item b",
                "e:",
                "a:\n  e:\n    b: |\n      c\nd: 1\n",
            ],
            [
                "a.jsx",
                "let a = (\n  <b />\n);\n",
                "<b />",
                "<c>…</c>",
                "let a = (\n  <c>\n    <b />\n  </c>\n);\n",
            ],
            ["a.md", "One.\nTwo.\n", "Two.", "```…```", "One.\n```\nTwo.\n```\n"],
        ],
    );
}

#[test]
fn the_closing_may_be_written_from_column_0_or_at_the_files_columns() {
    let (before, after) = (
        "function f() {\n  g();\n}\n",
        "function f() {\n  try {\n    g();\n  } catch {\n    h();\n  }\n}\n",
    );
    for content in [
        "try {…} catch {\n  h();\n}",
        "try {…} catch {\n    h();\n  }",
        "  try {…  } catch {\n    h();\n  }\n",
    ] {
        check_rows("wrap", &[["a.js", before, "g();", content, after]]);
    }
}

#[test]
fn strings_and_directives_stay_where_they_are() {
    check_rows(
        "wrap",
        &[
            [
                "a.js",
                "f(`a\n  b`);\n",
                "f(`a\n  b`);",
                "if (c) {…}",
                "if (c) {\n  f(`a\n  b`);\n}\n",
            ],
            [
                "a.sh",
                "f() {\n  cat <<E\na\nE\n}\n",
                "body f",
                "if b; then…fi",
                "f() {\n  if b; then\n    cat <<E\na\nE\n  fi\n}\n",
            ],
            [
                "a.c",
                "void f() {\n  a();\n#if B\n  b();\n#endif\n}\n",
                "body f",
                "if (c) {…}",
                "void f() {\n  if (c) {\n    a();\n#if B\n    b();\n#endif\n  }\n}\n",
            ],
        ],
    );
}

#[test]
fn part_of_a_statement_is_refused() {
    check_rows(
        "wrap",
        &[
            [
                "a.py",
                "if a:\n    b()\n    c()\n",
                "if a:\n    b()",
                "with d:",
                "! part of a statement",
            ],
            ["a.js", "if (a) {\n  b();\n}\n", "if (a) {", "if (c) {…}", "! part of a statement"],
            ["a.rs", "fn a() { b() }\n", "body a", "loop {…}", "! shares a line"],
            ["a.py", "a = '''\nb\n'''\n", "b", "if c:", "! part of a statement"],
            ["a.js", "a();\n", "a();", "if (b) {", "! not be valid"],
            ["a.yaml", "a:\n  b:\n    c: 1\n  d: 2\n", "b:", "e:", "! part of a statement"],
            ["a.yaml", "a:\n  b: 1\n  d: 2\n", "b: 1", "e:", "a:\n  e:\n    b: 1\n  d: 2\n"],
            ["a.js", "if (a)\n  b();\n", "b();", "c();…d();", "! no brackets"],
            ["a.js", "if (a)\n  b();\n", "b();", "{…}", "if (a)\n  {\n    b();\n  }\n"],
        ],
    );
}
