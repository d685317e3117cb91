use super::{Case, check_patterns};
use crate::fixture::{PACKS, source};

#[rustfmt::skip]
const CASES: &[Case<'_>] = &[
    ("a.sh", "echo $A", "log $A", "echo \"$x\"\nif a; then echo b; fi\n", "log \"$x\"\nif a; then log b; fi\n"),
    ("a.sh", "cd $HOME", "cd \\$WORK", "cd $HOME\ncd a\n", "cd $WORK\ncd a\n"),
    ("a.sh", "rm $$$A", "trash $$$A", "rm -f a $b\n", "trash -f a $b\n"),
    ("a.c", "dbl($A)", "$A * 2", "int f() { return dbl(a + b); }", "int f() { return (a + b) * 2; }"),
    ("a.c", "$A * $B", "mul($A, $B)", "void f() { T *p; x = a * b; }", "void f() { T *p; x = mul(a, b); }"),
    ("a.c", "if ($A) { $$$B }", "while ($A) { $$$B }", "void f() { if (a) { b(); c(); } }", "void f() { while (a) { b(); c(); } }"),
    ("a.c", "return $A", "return wrap($A)", "int f() { return 1; }", "int f() { return wrap(1); }"),
    ("a.c", "int $F($$$P) { $$$B }", "long $F($$$P) { $$$B }", "int f(int a, int b) { return 1; }", "long f(int a, int b) { return 1; }"),
    ("a.cpp", "std::move($A)", "$A", "void f() { g(std::move(a)); }", "void f() { g(a); }"),
    ("a.cpp", "$A.size() == 0", "$A.empty()", "bool f() { return a.b.size() == 0; }", "bool f() { return a.b.empty(); }"),
    ("a.cs", "Dbl($A)", "$A * 2", "class A { int F() => Dbl(a + b); }", "class A { int F() => (a + b) * 2; }"),
    ("a.cs", "void $F($$$P) { $$$B }", "int $F($$$P) { $$$B }", "class A { void F(int a) { G(); } }", "class A { int F(int a) { G(); } }"),
    ("a.cs", "throw new E($$$A);", "Fail($$$A);", "class A { void F() { throw new E(1, 2); } }", "class A { void F() { Fail(1, 2); } }"),
    ("a.cs", "throw new E()", "throw F()", "class A { int F() { if (a) throw new E(); return b ?? throw new E(); } }", "class A { int F() { if (a) throw F(); return b ?? throw F(); } }"),
    ("a.css", "color: $A", "fill: $A", "a { color: red; top: 0 }\nb { color: #fff }", "a { fill: red; top: 0 }\nb { fill: #fff }"),
    ("a.css", "top: 10px", "top: 0", "a { top: 10px; top: 20px }", "a { top: 0; top: 20px }"),
    ("a.css", "var($A)", "env($A)", "a { top: var(--a) }", "a { top: env(--a) }"),
    ("a.go", "dbl($A)", "$A * 2", "package p\nfunc f() { x = dbl(a + b) }\n", "package p\nfunc f() { x = (a + b) * 2 }\n"),
    ("a.go", "fmt.Println($A)", "log.Print($A)", "package p\nfunc f() {\n\tfmt.Println(a)\n}\n", "package p\nfunc f() {\n\tlog.Print(a)\n}\n"),
    ("a.go", "if $E != nil { return $$$R }", "must($E)", "package p\nfunc f() {\n\tif e != nil {\n\t\treturn 1, e\n\t}\n}\n", "package p\nfunc f() {\n\tmust(e)\n}\n"),
    ("a.go", "interface{}", "any", "package p\nvar a interface{}\n", "package p\nvar a any\n"),
    ("A.java", "dbl($A)", "$A * 2", "class A { int x = dbl(a + b); }", "class A { int x = (a + b) * 2; }"),
    ("A.java", "int $X = $V", "long $X = $V", "class A { int a = 1; void f() { int b = 2; } }", "class A { long a = 1; void f() { long b = 2; } }"),
    ("A.java", "void $F($$$P) { $$$B }", "int $F($$$P) { $$$B }", "class A { void f(int a) { g(); } }", "class A { int f(int a) { g(); } }"),
    ("a.js", "$($A).on($$$B)", "$el($A, $$$B)", "$(a).on(1, 2); x(a).on(1)", "$el(a, 1, 2); x(a).on(1)"),
    ("a.js", "import $A from '$M'", "const $A = require('$M')", "import a from 'b c';\n", "const a = require('b c');\n"),
    ("a.js", "{ a: $A }", "{ b: $A }", "x = { a: 1 };", "x = { b: 1 };"),
    ("a.jsx", "<b>$$$A</b>", "<i>$$$A</i>", "x = <b>one {a} two</b>;", "x = <i>one {a} two</i>;"),
    ("a.ts", "$A as any", "$A", "f(a as any, b as T);", "f(a, b as T);"),
    ("a.ts", "Array<$T>", "$T[]", "let a: Array<B>;", "let a: B[];"),
    ("a.ts", "Array<$T>", "$T[]", "let a: Array<B | C>;", "let a: (B | C)[];"),
    ("a.tsx", "<A $$$P />", "<B $$$P />", "x = <A a b={1} />;", "x = <B a b={1} />;"),
    ("a.json", "\"a\": $V", "\"b\": [$V]", "{\"a\": {\"a\": 1}, \"c\": 2}", "{\"b\": [{\"b\": [1]}], \"c\": 2}"),
    ("a.json", "[$$$A]", "[$$$A, 0]", "{\"a\": [], \"b\": [1, 2]}", "{\"a\": [0], \"b\": [1, 2, 0]}"),
    ("a.php", "dbl($A)", "$A * 2", "<?php $x = dbl($a + $b);", "<?php $x = ($a + $b) * 2;"),
    ("a.php", "$this->get($_GET[$K])", "$this->query($K)", "<?php $this->get($_GET['a']); $this->get($b['a']);", "<?php $this->query('a'); $this->get($b['a']);"),
    ("a.php", "$A = array($$$B)", "$A = [$$$B]", "<?php $a = array(1, 2);", "<?php $a = [1, 2];"),
    ("a.py", "$A.has_key($K)", "$K in $A", "if not d.has_key(a or b): pass\n", "if not (a or b) in d: pass\n"),
    ("a.py", "def $F($$$P): $$$B", "async def $F($$$P): $$$B", "def f(a):\n    b\n    c\n", "async def f(a):\n    b\n    c\n"),
    ("a.rb", "dbl($A)", "$A * 2", "x = dbl(a + b)\n", "x = (a + b) * 2\n"),
    ("a.rb", "$A.collect", "$A.map", "a.collect { |b| b }\nc.collect\n", "a.map { |b| b }\nc.map\n"),
    ("a.rb", "class $A < Old\n$$$B\nend", "class $A < New\n  $$$B\nend", "class A < Old\n  b\n  c\nend\n", "class A < New\n  b\n  c\nend\n"),
    ("a.rs", "$E.unwrap()", "$E?", "fn f() { (*a).unwrap().b.unwrap(); }", "fn f() { (*a)?.b?; }"),
    ("a.rs", "Vec<$T>", "Box<[$T]>", "struct A(Vec<Vec<u8>>);", "struct A(Box<[Box<[u8]>]>);"),
    ("a.rs", "println!($$$A)", "info!($$$A)", "fn f() { println!(\"{}\", a + b); }", "fn f() { info!(\"{}\", a + b); }"),
    ("a.rs", "fn $F($$$P) { $$$B }", "pub fn $F($$$P) { $$$B }", "fn f(a: u8) { b(); c }", "pub fn f(a: u8) { b(); c }"),
    ("a.ipy", "dbl($A)", "$A * 2", "%ls\nx = dbl(a + b)\n", "%ls\nx = (a + b) * 2\n"),
    ("a.kt", "dbl($A)", "$A * 2", "val x = dbl(a + b)\n", "val x = (a + b) * 2\n"),
    ("a.swift", "dbl($A)", "$A * 2", "let x = dbl(a + b)\n", "let x = (a + b) * 2\n"),
    ("a.scss", "color: $A", "fill: $A", "a { color: red; }\n", "a { fill: red; }\n"),
    ("a.less", "color: $A", "fill: $A", "a { color: red; }\n", "a { fill: red; }\n"),
    ("a.jsonl", "\"a\": $V", "\"b\": [$V]", "{\"a\": 1}\n{\"a\": 2}\n", "{\"b\": [1]}\n{\"b\": [2]}\n"),
    ("a.tf", "a = $V", "b = [$V]", "x {\n  a = 1\n}\n", "x {\n  b = [1]\n}\n"),
    ("a.proto", "message $N {}", "enum $N { Z = 0; }", "message A {}\n", "enum A { Z = 0; }\n"),
    ("a.xml", "<a>$A</a>", "<b>$A</b>", "<r><a>one</a></r>\n", "<r><b>one</b></r>\n"),
    ("a.html", "<b>$A</b>", "<i>$A</i>", "<p><b>one</b></p>\n", "<p><i>one</i></p>\n"),
    ("a.html", "dbl($A)", "$A * 2", "<script>x = dbl(a + b)</script>\n", "<script>x = (a + b) * 2</script>\n"),
    ("a.vue", "dbl($A)", "$A * 2", "<script>\nx = dbl(a + b)\n</script>\n", "<script>\nx = (a + b) * 2\n</script>\n"),
    ("a.svelte", "top: $A", "left: $A", "<style>\na { top: 0 }\n</style>\n", "<style>\na { left: 0 }\n</style>\n"),
    ("Dockerfile", "USER $A", "WORKDIR $A", "FROM a\nUSER b\n", "FROM a\nWORKDIR b\n"),
    ("Makefile", "N = $A", "M = $A", "N = 1\n", "!in makefile, it does not parse"),
    ("a.toml", "a = $V", "b = [$V]", "a = \"x\" # c\n[t]\na = 1\n", "b = [\"x\"] # c\n[t]\nb = [1]\n"),
    ("a.toml", "$K = \"x\"", "$K = \"z\"", "a = \"x\"\nb = \"y\"\n", "a = \"z\"\nb = \"y\"\n"),
    ("a.yml", "image: $V", "image:\n  name: $V", "a:\n- image: b\n  c: d\n", "a:\n- image:\n    name: b\n  c: d\n"),
    ("a.yml", "old: $V", "new: $V", "old:\n  a: 1\n  b: 2\nc: 3\n", "new:\n  a: 1\n  b: 2\nc: 3\n"),
];

#[test]
fn every_language_with_a_grammar_takes_patterns() {
    let covered: Vec<_> = CASES.iter().map(|case| source(case.0, "")).collect();
    for language in PACKS.languages().filter(|language| language.grammar().is_some()) {
        let mut names = covered.iter().filter_map(|source| Some(source.language()?.name()));
        assert!(names.any(|name| name == language.name()), "{} has no case", language.name());
    }
    check_patterns(CASES);
}

#[test]
#[rustfmt::skip]
fn a_pattern_that_is_no_code_is_refused() {
    check_patterns(&[
        ("a.js", "f($A", "g", "f(1)", "!in javascript, it does not parse"),
        ("a.py", "f($A)\ng($A)", "h", "f(1)\ng(1)\n", "!several nodes"),
        ("a.py", "$A", "h", "f(1)\n", "!only a variable"),
        ("a.py", "get_$A()", "h", "get_a()\n", "!`$A` is only part of a name"),
        ("a.py", "f($A, $$$A)", "h", "f(1)\n", "!both `$A` and `$$$A`"),
        ("a.md", "f($A)", "h", "f(1)\n", "!no file here has a language with a grammar"),
    ]);
}
