use super::check_patterns;

#[test]
#[rustfmt::skip]
fn content_and_captures_are_indented_to_their_place() {
    check_patterns(&[
        ("a.py", "f($A)", "if ok:\n    g($A)", "def a():\r\n    f([\r\n        1,\r\n    ])\r\n", "def a():\r\n    if ok:\r\n        g([\r\n            1,\r\n        ])\r\n"),
        ("a.py", "with lock: $$$B", "$$$B", "def a():\n    with lock:\n        b\n        if c:\n            d\n    e\n", "def a():\n    b\n    if c:\n        d\n    e\n"),
        ("a.py", "if $A: $B", "with x:\n    if $A:\n        $B", "if a:  # why\n    b\n    c\n", "with x:\n    if a:  # why\n        b\n        c\n"),
        ("a.js", "f($A);", "    if (a) {\n      g($A);\n    }\n", "{\n  f(1);\n}", "{\n  if (a) {\n    g(1);\n  }\n}"),
        ("a.go", "f($A)", "if a {\n    g($A)\n}", "package p\nfunc a() {\n\tf(1)\n}\n", "package p\nfunc a() {\n\tif a {\n\t\tg(1)\n\t}\n}\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn no_line_of_a_string_moves() {
    check_patterns(&[
        ("a.py", "f($A)", "if ok:\n    g($A)", "f('''a\n  b\n''')\n", "if ok:\n    g('''a\n  b\n''')\n"),
        ("a.py", "f($A)", "g($A, '''a\nb\n''')", "if a:\n    f(1)\n", "if a:\n    g(1, '''a\nb\n''')\n"),
        ("a.js", "f($A)", "g(\n  $A\n)", "f(`a\n${b}\nc`);", "g(\n  `a\n${b}\nc`\n);"),
        ("a.rb", "f($A)", "g($A)", "f(<<~T)\n  a\nT\n", "g(<<~T)\n  a\nT\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_codes_own_line_breaks_and_comments_stay() {
    check_patterns(&[
        ("a.py", "f($A, $B)", "g($A, $B, 0)", "f(\n    a,  # why\n    b,\n)\n", "g(\n    a,  # why\n    b, 0,\n)\n"),
        ("a.py", "f($$$A)", "g(0, $$$A)", "f(\n    a,\n    b,  # why\n)\n", "g(\n    0, a,\n    b,  # why\n)\n"),
        ("a.py", "f($$$A)", "g($$$A, 0)", "f(\n    a,  # why\n)\n", "g(\n    a,  # why\n    0\n)\n"),
        ("a.py", "f($A)", "2 * ($A)", "x = f(a,)\n", "x = 2 * (a)\n"),
        ("a.rs", "$E.unwrap()", "$E.expect(\"a\")", "fn f() {\n    a\n        .unwrap();\n}", "fn f() {\n    a\n        .expect(\"a\");\n}"),
        ("a.js", "if ($A) { $$$B }", "while ($A) { $$$B }", "if (a) {\n  // one\n  b();\n  // two\n}", "while (a) {\n  // one\n  b();\n  // two\n}"),
        ("a.js", "// TODO", "// DONE", "// TODO\na;", "// DONE\na;"),
        ("a.js", "f($A)", "g($A)", "f( a );", "g(a);"),
    ]);
}
