//! At which columns content lands.

use serde_json::json;

use super::{check, check_rows};

#[test]
#[rustfmt::skip]
fn an_exact_anchor_of_several_lines_is_a_string_replace() {
    check_rows("replace", &[
        ["a.yml", "a:\n  b:\n  c:\n    d: 1\n", "b:\n  c:\n    d: 1", "b:\n  c:\n    d: 2", "a:\n  b:\n  c:\n    d: 2\n"],
        ["a.go", "package a\nfunc f() {\n\tx :=\n\t1\n}\n", "x :=\n\t1", "x :=\n\t2", "package a\nfunc f() {\n\tx :=\n\t2\n}\n"],
        ["a.rs", "fn f() {\n    a()\n    .b();\n}\n", "a()\n    .b", "c()\n    .b", "fn f() {\n    c()\n    .b();\n}\n"],
        ["a.rb", "def f\n  a\n  b\nend\n", "a\n  b", "    c\n  d", "def f\n    c\n  d\nend\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn blocks_without_brackets_are_shifted_by_their_trees() {
    check_rows("replace", &[
        ["a.rb", "def f\n  go\nend\n", "go", "while a\n  go\nend", "def f\n  while a\n    go\n  end\nend\n"],
        ["a.rb", "def f\n  go\nend\n", "go", "while a\n    go\n  end", "def f\n  while a\n    go\n  end\nend\n"],
        ["a.sh", "f() {\n  go\n}\n", "go", "for a in b; do\n  go\ndone", "f() {\n  for a in b; do\n    go\n  done\n}\n"],
        ["a.sh", "f() {\n  go\n}\n", "go", "A=\n  stop", "f() {\n  A=\n  stop\n}\n"],
        ["a.c", "void f() {\n  go();\n}\n", "go();", "while (a)\n  go();", "void f() {\n  while (a)\n    go();\n}\n"],
        ["a.c", "void f() {\n  go();\n}\n", "go();", "if (a) go();\n  else stop();", "void f() {\n  if (a) go();\n  else stop();\n}\n"],
        ["a.cs", "class A\n{\n  void F()\n  {\n    Go();\n  }\n}\n", "Go();", "if (a)\n    {\n      Go();\n    }", "class A\n{\n  void F()\n  {\n    if (a)\n    {\n      Go();\n    }\n  }\n}\n"],
        ["a.c", "void f() {\n  switch (a) {\n  case 2:\n    y();\n  }\n}\n", "switch (a) {", "switch (a) {\n  case 1:\n    x();", "void f() {\n  switch (a) {\n  case 1:\n    x();\n  case 2:\n    y();\n  }\n}\n"],
        ["a.java", "class A {\n  int a;\n}\n", "int a;", "@Old\n  void f() {}", "class A {\n  @Old\n  void f() {}\n}\n"],
        ["a.js", "{\n  go();\n}\n", "go();", "s = '{';\n  t = \"(\";", "{\n  s = '{';\n  t = \"(\";\n}\n"],
        ["a.jsx", "a = <p>\n  <br />\n</p>;\n", "<br />", "<b>\n  x\n</b>", "a = <p>\n  <b>\n    x\n  </b>\n</p>;\n"],
        ["a.php", "<?php\nif ($a):\n  go();\nendif;\n", "go();", "if ($b):\n  go();\nendif;", "<?php\nif ($a):\n  if ($b):\n    go();\n  endif;\nendif;\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn lines_of_the_margin_decide_nothing() {
    check_rows("replace", &[
        ["a.cpp", "void f() {\n  a();\n}\n", "a();", "a();\n#if X\n  b();\n#endif", "void f() {\n  a();\n#if X\n  b();\n#endif\n}\n"],
        ["a.cs", "class A {\n  int a;\n}\n", "int a;", "int a;\n#if X\n  int b;\n#endif", "class A {\n  int a;\n#if X\n  int b;\n#endif\n}\n"],
        ["a.c", "void f() {\n  a();\n}\n", "a();", "goto out;\nout:\n  b();", "void f() {\n  goto out;\nout:\n  b();\n}\n"],
        ["a.cpp", "class A {\n  int a;\n};\n", "int a;", "int a;\nprivate:\n  int b;", "class A {\n  int a;\nprivate:\n  int b;\n};\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn where_indentation_nests_content_stays_in_its_block() {
    check_rows("replace", &[
        ["a.py", "if a:\n    if b:\n        c()\n    d()\n", "d()", "# Why.\n    e()", "if a:\n    if b:\n        c()\n    # Why.\n    e()\n"],
        ["a.py", "class A:\n    a = 1\n    b = 2\n", "a = 1", "a = 1\n\n\nc = 3", "class A:\n    a = 1\n\n\n    c = 3\n    b = 2\n"],
        ["a.py", "def f():\n    a()\n", "a()", "a()\n\nb()", "def f():\n    a()\n\n    b()\n"],
        ["a.py", "class A:\n    def f(s):\n        a()\n", "a()", "b()\n\n    def g(s):\n        c()", "class A:\n    def f(s):\n        b()\n\n    def g(s):\n        c()\n"],
        ["a.yml", "a:\n  - x\n", "- x", "- x\n  - y", "a:\n  - x\n  - y\n"],
        ["a.yml", "a:\n  - x\n", "x", "y\n- z", "a:\n  - y\n  - z\n"],
        ["a.yml", "a:\n  - k: 1\n    l: 2\n", "k: 1", "k:\n- 1", "a:\n  - k:\n    - 1\n    l: 2\n"],
        ["a.yml", "a:\n  b: 1\nc: 2\n", "b: 1", "b: |\n  d: 3", "a:\n  b: |\n    d: 3\nc: 2\n"],
        ["a.yml", "a:\n  b: 1\n", "item b", "b: 1\n\nc: 2", "a:\n  b: 1\n\n  c: 2\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn only_a_docstring_moves_with_its_code() {
    let class = "class A:\n    def f(s): ...\n";
    check_rows("replace", &[
        ["a.py", class, "item f", "def f(s):\n    '''A\n    b'''\n    t = '''\n    c'''", "class A:\n    def f(s):\n        '''A\n        b'''\n        t = '''\n    c'''\n"],
        ["a.py", class, "item f", "def f(s):\n    '''A\n        b'''", "class A:\n    def f(s):\n        '''A\n        b'''\n"],
        ["a.py", "def f():\n    pass\n", "body f", "'''A\n\nb\n'''", "def f():\n    '''A\n\n    b\n    '''\n"],
        ["a.rb", "def f\n  a\nend\n", "  a", "  b(<<X)\nraw\nX", "def f\n  b(<<X)\nraw\nX\nend\n"],
        ["a.sh", "f() {\n  go\n}\n", "go", "cat <<X\nraw\nX\nstop", "f() {\n  cat <<X\nraw\nX\n  stop\n}\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_new_line_takes_the_column_that_its_place_has() {
    check_rows("insert_after", &[
        ["a.rb", "class A\n  def f(a)\n  end\nend\n", "def f(a)", "go", "class A\n  def f(a)\n    go\n  end\nend\n"],
        ["a.sh", "if a; then\n  b\nfi\n", "then", "c", "if a; then\n  c\n  b\nfi\n"],
        ["a.sh", "f() {\n  A=\n  b\n}\n", "A=", "c", "f() {\n  A=\n  c\n  b\n}\n"],
        ["a.c", "void f() {\n  if (a)\n    b();\n}\n", "b();", "c();", "void f() {\n  if (a)\n    b();\n  c();\n}\n"],
        ["a.c", "void f() {\n#if A\n  a();\n#endif\n  b();\n}\n", "#endif", "c();", "void f() {\n#if A\n  a();\n#endif\n  c();\n  b();\n}\n"],
        ["a.py", "if a:\n    b(1,\n      2)\nc()\n", "2)", "d()", "if a:\n    b(1,\n      2)\n    d()\nc()\n"],
        ["a.py", "if a:\n    b()\n", "if a:\n    b()", "c()", "if a:\n    b()\nc()\n"],
        ["a.py", "def a():\n    return 1\n", "def a():\n    return 1", "\ndef b():\n    pass", "def a():\n    return 1\ndef b():\n    pass\n"],
        ["a.py", "if a:\n    b()\n", "b()", "else:\n    c()", "if a:\n    b()\nelse:\n    c()\n"],
        ["a.js", "a\n  .b()\n  .d();\n", ".b()", ".c()", "a\n  .b()\n  .c()\n  .d();\n"],
        ["a.yml", "a:\n  - k: 1\n    l: 2\n", "k: 1", "m: 3", "a:\n  - k: 1\n    m: 3\n    l: 2\n"],
        ["a.yml", "a:\n  - k: 1\n    l: 2\n", "l: 2", "- k: 3", "a:\n  - k: 1\n    l: 2\n  - k: 3\n"],
        ["a.yml", "a: |\n  one\nb: 1\n", "one", "two", "a: |\n  one\n  two\nb: 1\n"],
        ["a.jsx", "a = (\n  <p>\n    <b />\n  </p>\n);\n", "<p>", "<i />", "a = (\n  <p>\n    <i />\n    <b />\n  </p>\n);\n"],
        ["a.jsx", "a = (\n  <p>\n  </p>\n);\n", "<p>", "<i />", "a = (\n  <p>\n    <i />\n  </p>\n);\n"],
        ["a.sh", "run \\\n  -a \\\n  -b\n", "-a \\", "-c \\", "run \\\n  -a \\\n  -c \\\n  -b\n"],
        ["a.py", "f(\n    one\n    + b\n)\n", "one", "+ c", "f(\n    one\n    + c\n    + b\n)\n"],
        ["a.py", "def a():\n    b()\n", "    b()\n", "\n\ndef c():\n    d()\n", "def a():\n    b()\n\n\ndef c():\n    d()\n"],
        ["a.py", "def a():\n    b()\n    e()\n", "    b()\n", "\n\nd()\n", "def a():\n    b()\n\n\n    d()\n    e()\n"],
        ["a.yml", "a:\n  x: 1\n", "x: 1", "\n\nb:\n  y: 2", "a:\n  x: 1\n\nb:\n  y: 2\n"],
        ["a.yml", "a:\n  # None.\nb: 1\n", "# None.", "x: 1", "a:\n  # None.\n  x: 1\nb: 1\n"],
        ["a.c", "int f(int a,\n      int c);\n", "int f(int a,", "int b,", "int f(int a,\n      int b,\n      int c);\n"],
        ["a.py", "f(\n    b)\n", "f(", "a", "f(\n    a,\n    b)\n"],
        ["a.css", ".a,\n.b {}\n", ".a,", ".c", ".a,\n.c,\n.b {}\n"],
        ["a.yml", "a: |\n  one\n", "a: |", "zero", "a: |\n  zero\n  one\n"],
    ]);
    check_rows("insert_before", &[
        ["a.rb", "def f\n  a\nend\n", "end", "b", "def f\n  a\n  b\nend\n"],
        ["a.py", "if a:\n    b()\nelse:\n    c()\n", "else:", "d()", "if a:\n    b()\n    d()\nelse:\n    c()\n"],
        ["a.py", "if a:\n    b()\nelse:\n    c()\n", "else:", "elif d:\n    e()", "if a:\n    b()\nelif d:\n    e()\nelse:\n    c()\n"],
        ["a.js", "x =\n  a ||\n  b;\n", "b;", "c ||", "x =\n  a ||\n  c ||\n  b;\n"],
        ["a.js", "x = {\n  a: 1\n  // B.\n};\n", "};", "b: 2", "x = {\n  a: 1,\n  // B.\n  b: 2\n};\n"],
        ["a.py", "def f():\n    x = g(1)\n", "g(1)", "z()\n", "! neighbour"],
        ["a.yml", "- k: 1\n", "item k", "j: 0", "- j: 0\n  k: 1\n"],
        ["a.yml", "- k: 1\n", "k: 1", "j: 0", "- j: 0\n  k: 1\n"],
        ["a.yml", "a:\n  - x\n", "x", "- w", "a:\n  - w\n  - x\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn spaces_become_tabs_only_in_a_file_of_tabs() {
    check_rows("insert_after", &[
        ["a.c", "/*\n * A.\n */\nvoid a() {\n\tx();\n}\n", "item a", "void b() {\n  y();\n}", "/*\n * A.\n */\nvoid a() {\n\tx();\n}\nvoid b() {\n\ty();\n}\n"],
        ["a.c", "void a() {\n\tx(1,\n\t  2);\n}\n", "item a", "void b() {\n  y();\n}", "void a() {\n\tx(1,\n\t  2);\n}\nvoid b() {\n  y();\n}\n"],
    ]);
    check_rows("replace", &[
        ["a.txt", "a\nb\n", "1| a\n2| b", "1| a\n2| c", "! line numbers"],
        ["Makefile", "a:\n\tone\n\ttwo\n", "a:\n  one", "a: b\n  one\n  more", "a: b\n\tone\n\tmore\n\ttwo\n"],
        ["a.html", "<p>\n    <b>\n      x\n    </b>\n</p>\n", "<b>\n  x\n</b>", "<i>\n  y\n</i>", "<p>\n    <i>\n      y\n    </i>\n</p>\n"],
        ["a.html", "<p>\n    <b>\n      x\n    </b>\n</p>\n", "<b>\n  x\n</b>", "<i>\n      y\n    </i>", "<p>\n    <i>\n      y\n    </i>\n</p>\n"],
    ]);
}

#[test]
fn the_reply_says_when_lines_were_shifted() {
    let (text, result) = ("{\n  a();\n}\n", "{\n  b();\n  c();\n}\n");
    check("a.js", text, json!({"anchor": "a();", "content": "b();\nc();"}), result)
        .says(&["shifted"]);
    let as_sent = check("a.js", text, json!({"anchor": "a();", "content": "b();\n  c();"}), result);
    assert_eq!(as_sent.0, "");
}
