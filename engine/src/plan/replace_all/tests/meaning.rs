//! A pattern rewrite keeps the meaning of what it carries over, or says that it cannot.

use super::check_patterns;

#[test]
#[rustfmt::skip]
fn an_empty_list_leaves_no_separator() {
    check_patterns(&[
        ("a.js", "f($$$A)", "g($$$A, 1)", "f(); f(a); f(a, b,);", "g(1); g(a, 1); g(a, b, 1,);"),
        ("a.js", "f($$$A)", "g(1, $$$A)", "f(); f(a, b);", "g(1); g(1, a, b);"),
        ("a.js", "f($$$A)", "g(1, $$$A, $$$A, 2)", "f();", "g(1, 2);"),
        ("a.js", "f($$$A)", "g($$$A, 1)", "f(/* c */);", "g(/* c */1);"),
        ("a.py", "f($$$A)", "(1, $$$A)", "x = f()\n", "x = (1,)\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_capture_is_bracketed_only_where_it_must_be() {
    check_patterns(&[
        ("a.py", "dbl($A)", "$A * 2", "x = dbl(a + b), dbl(a * b), dbl(c)\n", "x = (a + b) * 2, a * b * 2, c * 2\n"),
        ("a.py", "neg($A)", "0 - $A", "x = neg(a - b)\n", "x = 0 - (a - b)\n"),
        ("a.py", "eq($A, $B)", "$A == $B", "x = eq(a < b, c)\n", "x = (a < b) == c\n"),
        ("a.py", "return $A", "return f($A)", "def g():\n    return a, b\n", "def g():\n    return f((a, b))\n"),
        ("a.js", "neg($A)", "-$A", "x = neg(-a);", "x = -(-a);"),
        ("a.js", "str($A)", "$A.toString()", "x = [str(1), str(a), str(2), str(a + b)];", "x = [(1).toString(), a.toString(), (2).toString(), (a + b).toString()];"),
        ("a.js", "lazy($A)", "() => $A", "x = lazy({ a: 1 });", "x = () => ({ a: 1 });"),
        ("a.js", "f($$$A)", "$$$A * 2", "x = f(a + b);", "x = (a + b) * 2;"),
        ("a.js", "f($$$A)", "-$$$A", "g(f(a, b));", "!would merge"),
        ("a.rs", "check($A)", "assert!($A == 1)", "fn f() { check(a | b); check(c.d()); }", "fn f() { assert!((a | b) == 1); assert!(c.d() == 1); }"),
        ("a.rs", "dbg!($$$A)", "$$$A * 2", "fn f() { g(dbg!(a + b)); }", "fn f() { g((a + b) * 2); }"),
        ("a.py", "get($O, '$N')", "$O.$N", "x = get(a, 'b')\n", "x = a.b\n"),
        ("a.py", "get($O, '$N')", "$O.$N", "x = get(a, 'b-c')\n", "!cannot be rewritten"),
        ("a.py", "get($N)", "get_$N('$N')", "x = get(b)\n", "x = get_b('b')\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_replacement_is_bracketed_only_where_it_must_be() {
    check_patterns(&[
        ("a.js", "dbl($A)", "$A * 2", "dbl(x).y; z = dbl(a + b).y + dbl(c);", "(x * 2).y; z = ((a + b) * 2).y + c * 2;"),
        ("a.js", "inc($A)", "$A + 1", "x = 3 * inc(a * b);", "x = 3 * (a * b + 1);"),
        ("a.js", "id($A)", "$A", "x = id(a + b) * 2;", "x = (a + b) * 2;"),
        ("a.js", "box($A)", "{ v: $A }", "x = () => box(1);", "x = () => ({ v: 1 });"),
        ("a.js", "[$A]", "one($A)", "function f() { return[a]; }", "function f() { return(one(a)); }"),
        ("a.js", "dbl($A)", "$A * 2", "f()\ndbl(a + b)\n", "!line 2 cannot be rewritten"),
        ("a.js", "f($A)", "g($A); h($A)", "if (a) f(1);", "!cannot be rewritten"),
        ("a.js", "f($A)", "if (c) g($A)", "if (a) f(1); else b();", "!cannot be rewritten"),
        ("a.py", "f($A)", "g($A)\nh($A)", "if a: f(1)\n", "!cannot be rewritten"),
        ("a.py", "f($A)", "g($A)  # new", "x = f(1) + 2\n", "!cannot be rewritten"),
        ("a.py", "f($A)", "g($A", "x = f(1)\n", "!would not parse"),
    ]);
}

#[test]
#[rustfmt::skip]
fn brackets_are_added_where_the_grammar_is_laxer_than_the_language() {
    check_patterns(&[
        ("a.py", "w($A)", "await $A", "async def f(): w(a ** b), w(a.b())\n", "async def f(): await (a ** b), await a.b()\n"),
        ("a.py", "f($A)", "$A & c", "x = f(a ^ b)\n", "x = (a ^ b) & c\n"),
        ("a.py", "f($A)", "f'{$A}'", "x = f({1: 2})\n", "x = f'{({1: 2})}'\n"),
        ("a.py", "f($A)", "not $A", "x = -f(a)\n", "x = -(not a)\n"),
        ("a.py", "id($A)", "$A", "x = id(a +\n  b)\n", "x = (a +\n  b)\n"),
        ("a.js", "id($A)", "$A", "id(function () {})();", "(function () {})();"),
        ("a.c", "at($A)", "*$A", "int x = a /at(p);", "int x = a /(*p);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_statement_keeps_its_terminator_once() {
    check_patterns(&[
        ("a.js", "f($A)", "g($A);", "f(1);", "g(1);"),
        ("a.js", "f($A);", "g($A)", "f(1); x = f(2);", "g(1); x = f(2);"),
        ("a.js", "f($A);", "g($A);", "f(1)\nf(2);\n", "g(1)\ng(2);\n"),
        ("a.js", "var $A = $B", "let $A = $B", "var a = 1;", "let a = 1;"),
        ("a.js", "f($A);", "if (a) { g($A); }", "f(1);\n", "if (a) { g(1); }\n"),
        ("a.js", "if ($A) $B", "while ($A) $B;", "if (a) b();", "while (a) b();"),
        ("a.js", "return;", "return 0;", "function f() { return; return 1; }", "function f() { return 0; return 1; }"),
        ("a.rs", "let $A = $B", "let mut $A = $B", "fn f() { let a = 1; }", "fn f() { let mut a = 1; }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn nested_matches_are_rewritten_too() {
    check_patterns(&[
        ("a.py", "f($A)", "g($A, $A)", "x = f(1 + f(2))\n", "x = g(1 + g(2, 2), 1 + g(2, 2))\n"),
        ("a.py", "add($A, $B)", "$A + $B", "x = add(add(a, b), add(c, d))\n", "x = a + b + (c + d)\n"),
        ("a.py", "f(f($A))", "g($A)", "x = f(f(f(1)))\n", "x = g(f(1))\n"),
    ]);
    let deep = format!("x = {}1{}\n", "f(".repeat(60), ")".repeat(60));
    check_patterns(&[("a.py", "f($A)", "g($A, $A)", &deep, "!nest too deeply")]);
}

#[test]
#[rustfmt::skip]
fn an_unbound_variable_or_a_lost_comment_is_refused() {
    check_patterns(&[
        ("a.js", "f($A)", "g($B)", "f(1);", "!`$B`, which the query does not bind. It binds $A."),
        ("a.js", "f($$$)", "g($$$)", "f(1);", "!`$$$`"),
        ("a.js", "f($A)", "$A_id", "f(a);", "!`$A_id`"),
        ("a.js", "f($A, $B)", "g($B, $A)", "\nf(a, /* why */ b);", "!a.js at line 2 cannot be rewritten: its comment `/* why */` would be lost"),
        ("a.js", "f($A, $B)", "g($A)", "f(a, () => { /* why */ });", "!would be lost"),
        ("a.js", "f($A)", "", "f(/* why */ a);", "!would be lost"),
    ]);
}

#[test]
#[rustfmt::skip]
fn code_that_the_pattern_lacks_is_kept_or_named() {
    check_patterns(&[
        ("a.js", "function $F() { $$$B }", "function $F(a) { $$$B }", "async function f() { b(); }", "async function f(a) { b(); }"),
        ("a.js", "if ($A) { $$$B }", "if (!$A) { $$$B }", "if (a) { b(); } else { c(); }", "if (!a) { b(); } else { c(); }"),
        ("a.js", "if ($A) { $$$B }", "{ $$$B }", "if (a) { b(); } else { c(); }", "!cannot be rewritten"),
        ("a.js", "for (const $A of $B) $C", "each($B)", "for await (const a of b) c();", "for await (const a of b) c();\n? ExtraMark"),
        ("a.py", "$A < $B", "$B > $A", "x = a < b < c\n", "x = a < b < c\n\n? GoesOn"),
        ("a.py", "x[$A:]", "y", "z = x[1:2]\n", "z = x[1:2]\n"),
        ("a.py", "f($A, $A)", "g($A)", "f(a + 1, a+1)\nf(a, b)\n", "g(a + 1)\nf(a, b)\n"),
        ("a.js", "f($$$A, $B)", "g($B, $$$A)", "f(a, b, c); f();", "g(c, a, b); f();"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_trailing_block_stays_with_its_own_call() {
    check_patterns(&[
        ("a.rb", "$O.f($A)", "$O.g($A, 2)", "x.f(1) { |a| a }", "x.g(1, 2) { |a| a }"),
        ("a.rb", "$O.f($A)", "$O.f($A).to_a", "x.f(1) { |a| a }", "x.f(1) { |a| a }\n? GoesOn"),
        ("a.rb", "f($A)", "g(f($A))", "f(1) do\nend\nf(2)", "f(1) do\nend\ng(f(2))\n? GoesOn"),
        ("a.rb", "f()", "g(f())", "f() { a }", "f() { a }\n? GoesOn"),
        ("a.cs", "new F($A)", "new G(new F($A))", "var a = new F(1) { X = 2 };", "var a = new F(1) { X = 2 };\n? GoesOn"),
    ]);
}

#[test]
#[rustfmt::skip]
fn brackets_are_added_where_the_tree_alone_shows_no_need() {
    check_patterns(&[
        ("a.js", "f($A)", "// c\ng($A)", "function m() { return f(x); }", "function m() { return (// c\ng(x)); }"),
        ("a.rb", "f($A)", "# c\ng($A)", "return f(x)", "return (# c\ng(x))"),
        ("a.rs", "call($A)", "$A()", "fn f() { call(x.cb); }", "fn f() { (x.cb)(); }"),
        ("a.rs", "get($A)", "$A.cb", "fn f() { get(x)(); }", "fn f() { (x.cb)(); }"),
        ("a.rs", "$F(1)", "$F(2)", "fn f() { x.m(1); }", "fn f() { x.m(2); }"),
        ("a.rs", "g", "self.g", "fn f() { g(); }", "fn f() { self.g(); }"),
        ("a.rs", "g($A)", "$A.h()", "fn f() { g(x as u8); }", "fn f() { (x as u8).h(); }"),
        ("a.cs", "F($A)", "$A ? 1 : 2", "var a = $\"{F(x)}\";", "var a = $\"{(x ? 1 : 2)}\";"),
    ]);
}

#[test]
#[rustfmt::skip]
fn code_that_the_grammar_does_not_read_is_named() {
    check_patterns(&[
        ("a.rs", "$E.unwrap()", "$E?", "fn f() { assert!(a.unwrap(), \".unwrap()\"); }", "fn f() { assert!(a.unwrap(), \".unwrap()\"); }\n? Unread"),
        ("a.c", "free($P)", "drop($P)", "#define F(p) free(p)\n", "#define F(p) free(p)\n\n? Unread"),
        ("a.py", "$F()", "g($F)", "x = [*a()], f(*b.c)\n", "x = [*a()], f(*b.c)\n\n? Unread"),
        ("a.py", "f($A)", "g($A)", "x = [*f(a)]\n", "x = [*f(a)]\n\n? Unread"),
        ("a.py", "$A & $B", "g($A, $B)", "x = a ^ b & c\n", "x = a ^ b & c\n\n? Unread"),
        ("a.py", "sum($$$A)", "add($$$A)", "sum(a for a in b)\n", "sum(a for a in b)\n\n? Unread"),
        ("a.py", "f($A)", "g($A)", "x = f(a b ? c)\n", "x = f(a b ? c)\n\n? Unread"),
    ]);
}

#[test]
#[rustfmt::skip]
fn only_a_whole_statement_or_element_is_deleted() {
    check_patterns(&[
        ("a.js", "log($$$A)", "", "a();\n  log(1);\nlog(2);\nb(); log(3); // c\n", "a();\nb(); // c\n"),
        ("a.js", "log($$$A)", "", "f(log(1), a, log(2), log(3));", "f(a);"),
        ("a.js", "log($$$A)", "", "f(\n  a,\n  log(1),\n);", "f(\n  a,\n);"),
        ("a.js", "log($$$A)", "", "if (a) log(1);\nb();", "!cannot be deleted"),
        ("a.js", "log($$$A)", "", "x = a - log(1)\n-b", "!cannot be deleted"),
        ("a.js", "log($$$A)", "", "a\nlog(1);\n(b)()", "!cannot be rewritten"),
        ("a.py", "log($$$A)", "", "def f():\r\n    log(1)\r\n    a\r\n", "def f():\r\n    a\r\n"),
        ("a.py", "log($$$A)", "", "x = (a, log(1))\n", "x = (a,)\n"),
        ("a.json", "\"a\": $V", "", "{\n  \"b\": 1,\n  \"a\": 2\n}", "{\n  \"b\": 1\n}"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_tree_that_ignores_precedence_is_not_trusted() {
    check_patterns(&[
        ("a.kt", "abs($A)", "$A.size", "val x = abs(-a) + abs(!a.b) + abs(a!!)\n", "val x = (-a).size + (!a.b).size + a!!.size\n"),
        ("a.kt", "neg($A)", "-$A", "val x = neg(a).x + neg(b)\n", "val x = (-a).x + -b\n"),
        ("a.kt", "f($A)", "$A!!", "val x = f(a as T)\n", "val x = (a as T)!!\n"),
        ("a.kt", "-$A", "neg($A)", "val x = -a.b\n", "val x = -a.b\n\n? Unread"),
        ("a.swift", "f($A)", "-$A", "let x = f(a + b)\n", "let x = -(a + b)\n"),
        ("a.swift", "f($A)", "~$A", "let x = f(a + b)\n", "let x = ~(a + b)\n"),
        ("a.swift", "f($A)", "!$A", "let x = f(a ?? b)\n", "let x = !(a ?? b)\n"),
        ("a.swift", "f($A)", "!$A", "let x = f(a && b)\n", "let x = !(a && b)\n"),
        ("a.swift", "f($A)", "try? g($A)", "let x = f(a).x\n", "let x = (try? g(a)).x\n"),
        ("a.swift", "f($A)", "g($A)", "let x = f(a) + 1\n", "let x = g(a) + 1\n"),
        ("a.swift", "-$A", "neg($A)", "let x = -a + b\n", "let x = -a + b\n\n? Unread"),
        ("a.swift", "$A + $B", "add($A, $B)", "let x = -a + b\n", "let x = -a + b\n\n? Unread"),
        ("a.swift", "$A + $B", "add($A, $B)", "let x = a + b << c\n", "let x = a + b << c\n\n? Unread"),
    ]);
}
