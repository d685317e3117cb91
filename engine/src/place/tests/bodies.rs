//! Heads, bodies and values.

use super::check_rows;

#[test]
#[rustfmt::skip]
fn a_body_is_written_inside_its_item() {
    check_rows("replace", &[
        ["a.rb", "class A\n  def f\n  end\nend\n", "body f", "go", "class A\n  def f\n    go\n  end\nend\n"],
        ["a.rb", "def f; a; end\n", "body f", "b\nc", "def f\n    b\n    c\nend\n"],
        ["a.rb", "def f\n  [a]\nend\n", "body f", "b", "def f\n  b\nend\n"],
        ["a.py", "def f():\n    [a]\n", "body f", "b", "def f():\n    b\n"],
        ["a.toml", "[a]\n[b]\n", "body a", "k = 1", "[a]\nk = 1\n[b]\n"],
        ["a.toml", "[a]\nk = 1\n", "body a", "k = 2\n[b]", "! outside table a"],
        ["a.yml", "a:\nb: 1\n", "body a", "x", "a: x\nb: 1\n"],
        ["a.yml", "a:\nb: 1\n", "body a", "- x\n- y", "a:\n    - x\n    - y\nb: 1\n"],
        ["a.yml", "r:\n  a: 1\n  b: 1\n", "body a", "k: 1\nl: 2", "r:\n  a:\n    k: 1\n    l: 2\n  b: 1\n"],
        ["a.yml", "r:\n  a: 1\n", "body a", "|\n  x", "r:\n  a: |\n    x\n"],
        ["a.yml", "- k: 1\n  l: 2\n", "body 0", "m: 1\nn: 2", "- m: 1\n  n: 2\n"],
        ["a.sh", "A=\n", "body A", "x", "A=x\n"],
        ["a.go", "package a\nfunc f() { a() }\n", "body f", "b()", "package a\nfunc f() { b() }\n"],
        ["a.java", "class A {\n  void f() {\n    a();\n  }\n}\n", "body f", "{ b(); }\n{ c(); }", "class A {\n  void f() {\n    { b(); }\n    { c(); }\n  }\n}\n"],
        ["a.js", "const f = () => ({ a });\n", "body f", "1", "const f = () => 1;\n"],
        ["a.json", "{\"a\": [1]}", "body a", "2", "{\"a\": 2}"],
        ["a.json", "{\"a\": {\"k\": 1}}", "body a", "\"l\": 2", "{\"a\": {\"l\": 2}}"],
        ["a.css", ".a { top: 0 }", "body a", "left: 0", ".a { left: 0 }"],
        ["a.css", "a { top: 0; left: 0 }", "body top", "1px;", "a { top: 1px; left: 0 }"],
        ["a.rs", "const A: u8 = 1;\n", "body A", "2;", "const A: u8 = 2;\n"],
        ["a.rs", "trait A {\n    fn f();\n}\n", "body f", "go()", "! has no body"],
        ["a.c", "#define A\nint b;\n", "body A", "int c;", "! has no body"],
        ["a.java", "enum A { X, Y }", "body X", "1", "! has no body"],
    ]);
}

#[test]
#[rustfmt::skip]
fn an_insert_in_a_body_is_its_first_or_last() {
    check_rows("insert_after", &[
        ["a.py", "def f(): a()\n", "body f", "b()", "def f():\n    a()\n    b()\n"],
        ["a.py", "def f():\n    return a, b\n", "body f", "c()", "def f():\n    return a, b\n    c()\n"],
        ["a.py", "def f():\n    if a:\n        b()\n", "body f", "c()", "def f():\n    if a:\n        b()\n    c()\n"],
        ["a.py", "A = [\n    'a'\n    # End.\n]\n", "body A", "'b'", "A = [\n    'a',\n    'b'\n    # End.\n]\n"],
        ["a.go", "package a\nfunc f() { a() }\n", "body f", "b()", "package a\nfunc f() {\n    a()\n    b()\n}\n"],
        ["a.css", "a {\n  top: 0\n}\n", "body a", "left: 0", "a {\n  top: 0;\n  left: 0;\n}\n"],
        ["a.css", "a {\n  top: 0;\n}\n", "body a", "b { top: 1px }", "a {\n  top: 0;\n  b { top: 1px }\n}\n"],
        ["a.toml", "[a]\nx = 1\n\n[a.b]\nz = 1\n", "body a", "y = 2", "[a]\nx = 1\ny = 2\n\n[a.b]\nz = 1\n"],
        ["a.yml", "a: [x]\n", "body a", "y", "a: [x, y]\n"],
        ["a.yml", "a:\n  - k: 1\n", "body a", "- k: 2", "a:\n  - k: 1\n  - k: 2\n"],
        ["a.sh", "A=('a' 'b')\n", "body A", "'c'", "A=('a' 'b' 'c')\n"],
        ["a.rs", "enum A {\n    X\n}\n", "body A", "Y", "enum A {\n    X,\n    Y\n}\n"],
        ["a.py", "A = 1\n", "body A", " + 2", "A = 1 + 2\n"],
        ["a.py", "A = 'a'\n", "body A", "'b'", "! cannot stand there"],
    ]);
    check_rows("insert_before", &[
        ["a.js", "const f = () => [a];\n", "body f", "go()", "! cannot stand there"],
        ["a.py", "class A:\n    '''Doc.'''\n", "body A", "x = 1", "class A:\n    '''Doc.'''\n    x = 1\n"],
        ["a.py", "def f(): a()\n", "body f", "b()", "def f():\n    b()\n    a()\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_lone_value_does_not_replace_its_name() {
    check_rows("replace", &[
        ["a.py", "A = 1\n", "item A", "f(2)", "! part: \"body\""],
        ["a.js", "const a = 1;\n", "item a", "2", "! part: \"body\""],
        ["a.json", "{\"a\": 1}", "item a", "{\"b\": 2}", "! part: \"body\""],
        ["a.toml", "a = 1\n", "item a", "2", "! part: \"body\""],
        ["a.yml", "r:\n  a:\n    b: 1\n", "item a", "x", "! part: \"body\""],
        ["a.yml", "r:\n  a: 1\n", "item a", "[1, 2]", "! part: \"body\""],
        ["a.yml", "r:\n  - x\n", "item r.0", "y", "! part: \"body\""],
        ["a.rb", "A = 1\n", "item A", "2", "! part: \"body\""],
        ["a.sh", "A=1\n", "item A", "two", "! part: \"body\""],
        ["a.css", "a { top: 0; }", "item top", "1px", "! part: \"body\""],
        ["a.py", "A = 1\n", "item A", "from m import A", "from m import A\n"],
        ["a.py", "def f():\n    a()\n", "item f", "go()", "go()\n"],
        ["a.yml", "a: 1\n", "item a", "# Gone.", "# Gone.\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_replaced_item_keeps_its_delimiter_and_its_docstring() {
    check_rows("replace", &[
        ["a.css", "a {\n  top: 0;\n  left: 0;\n}\n", "item top", "top: 1px", "a {\n  top: 1px;\n  left: 0;\n}\n"],
        ["a.java", "class A {\n  int a = 1;\n}\n", "item a", "int a = 2", "class A {\n  int a = 2;\n}\n"],
        ["a.js", "const a = 1;\n[b] = c;\n", "item a", "const a = d", "const a = d;\n[b] = c;\n"],
        ["a.js", "a = { f() {}, g() {} };\n", "item f", "f() { b(); } // Why.", "a = { f() { b(); }, // Why.\ng() {} };\n"],
        ["a.py", "A = 1\n'''Doc.'''\n", "item A", "A = 2", "A = 2\n'''Doc.'''\n"],
        ["a.py", "A = 1\n'''Doc.'''\n", "item A", "A = 2\n'''New.'''", "A = 2\n'''New.'''\n"],
        ["a.py", "A = 1\n'''Doc.'''\nB = 2\n", "A = 1", "", "B = 2\n"],
        ["a.yml", "a: 1\n", "head a", "b", "b: 1\n"],
        ["a.yml", "a:\n  k: 1\n", "head a", "b:", "b:\n  k: 1\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn one_name_of_a_statement_leaves_the_others() {
    check_rows("replace", &[
        ["a.c", "int *a, b[2], c = 1;\n", "item b", "", "int *a, c = 1;\n"],
        ["a.java", "class A { int a = 1,\n  b = 2; }\n", "item b", "", "class A { int a = 1; }\n"],
        ["a.php", "<?php class A { public $a, $b; }\n", "item a", "", "<?php class A { public $b; }\n"],
        ["a.py", "a = b = 0\n", "item b", "", "a = 0\n"],
        ["a.go", "package a\nvar a, b = 1, 2\n", "item a", "", "! cannot go alone"],
        ["a.yml", "- k: 1\n  l: 2\n", "item k", "", "- l: 2\n"],
    ]);
    check_rows("insert_after", &[
        ["a.c", "int a = 1, b = 2;\n", "item a", "c = 3", "int a = 1, c = 3, b = 2;\n"],
        ["a.c", "int\n  a = 1,\n  b = 2;\n", "item a", "c = 3", "int\n  a = 1,\n  c = 3,\n  b = 2;\n"],
        ["a.c", "int a = 1, b = 2;\n", "item a", "char c;", "int a = 1, b = 2;\nchar c;\n"],
    ]);
}
