//! Which callers a change leaves behind, and which it does not.

use super::{facts, version};
use crate::graph::{CallGraph, ChangedFile};

/// A path may change too. An empty text is a file that does not exist. A guess ends in `?`.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &str) {
    let side = |path: &str, text: String| (!text.is_empty()).then(|| facts(path, &text));
    let changed = files.iter().map(|(path, marked)| {
        let before = side(&version(path, |_| false), version(marked, |_| false));
        let after = if [path, marked].iter().any(|it| it.contains('‹')) {
            side(&version(path, |_| true), version(marked, |_| true))
        } else {
            before.clone()
        };
        ChangedFile { before, after }
    });
    let changed: Vec<_> = changed.collect();
    let mut graph =
        CallGraph::new(changed.iter().flat_map(|it| it.before.clone()).collect(), Vec::new());
    let exposed = graph.exposed_to(&changed);
    graph.update(changed.iter().flat_map(|it| it.after.clone()).collect(), &[]);
    let breaks = graph.left_behind(&changed, &exposed);
    let shown = breaks.iter().map(|it| {
        let callers = it
            .callers
            .iter()
            .map(|at| format!(" {}:{}{}", at.path, at.line, if at.is_guess { "?" } else { "" }));
        format!(
            "{} {}{}",
            it.name,
            format!("{:?}", it.cause).to_lowercase(),
            callers.collect::<String>()
        )
    });
    assert_eq!(shown.collect::<Vec<_>>().join("; "), expected);
    let is_suspected =
        changed.iter().any(|file| file.may_cut_routes() || !file.suspect_names().is_empty());
    assert!(is_suspected || breaks.is_empty(), "the shortcut would have passed over it");
}

/// A function in `a.py` with this head, and one call a line in `m.py` from line 2.
#[track_caller]
fn check_head(parameters: &str, calls: &str, expected: &str) {
    let (defined, calling) =
        (format!("def f({parameters}): ...\n"), format!("from a import f\n{calls}\n"));
    check(&[("a.py", &defined), ("m.py", &calling)], expected);
}

#[test]
fn only_the_calls_that_no_longer_fit_are_named() {
    check_head("x‹¦: int, y=0›", "f(1)\nf(*a)\ng(f)", "");
    check_head("x: ‹int¦str›", "f(1)", "");
    check_head("x‹¦, *rest, key=1, **more›", "f(1)\nf(x=1)", "");
    check_head("x‹¦, y›", "f(1)\nf(*a)\ng(f)\nf(1, 2)", "f changed m.py:2 m.py:3? m.py:4?");
    check_head("x‹, y=0¦›", "f(1)\nf(1, 2)\nf(1, y=2)", "f changed m.py:3 m.py:4");
    check_head("‹x¦z›", "f(1)\nf(x=1)", "f changed m.py:3");
    check_head("‹x, y¦y, x›", "f(1, 2)\nf(x=1, y=2)", "f changed m.py:2");
    check_head("x, ‹¦w=0, ›y=0", "f(1)\nf(1, 2)", "f changed m.py:3");
    check_head("x, ‹¦*, ›y=0", "f(1, y=2)\nf(1, 2)", "f changed m.py:3");
    check_head("x, y‹=0¦›", "f(1, 2)\nf(1)", "f changed m.py:3");
}

#[test]
fn a_call_that_the_change_rewrote_is_judged_as_it_is_now() {
    check_head("x‹¦, y›", "f(\n  1‹¦, 2›)\nf(‹1¦3›)", "f changed m.py:4");
    check_head("‹x, y¦y, x›", "f(‹1, 2¦2, 1›)\nf(3, 4)", "f changed m.py:3");
    let calls = "from a import f\nasync def g():\n  ‹¦await ›f()\n  f()\n";
    check(&[("a.py", "‹¦async ›def f(): ...\n"), ("m.py", calls)], "f changed m.py:4");
}

#[test]
fn a_function_that_moves_is_followed() {
    let (old, new) = (("a.py", "X = 1\n‹def f(): ...¦›\n"), ("b.py", "‹¦def f(): ...\n›"));
    check(&[old, new, ("m.py", "from ‹a¦b› import f\nf()\n")], "");
    check(&[old, new, ("m.py", "from a import f\nf()\n")], "f gone m.py:1 m.py:2");
    check(
        &[("a.py", "‹def f(): ...¦from b import f›\n"), new, ("m.py", "from a import f\nf()\n")],
        "",
    );
    check(&[old, ("m.py", "from ‹a¦library› import f\nf()\n")], "");
    check(
        &[old, ("b.py", "‹¦def f(x): ...\n›"), ("m.py", "from ‹a¦b› import f\nf()\n")],
        "f changed m.py:2",
    );
    check(&[("a.py", "‹def f(): ...\n¦›"), ("m.py", "import a\na.f()\n")], "f gone m.py:2");
    check(&[("a.py", "‹def f(): ...¦f = make()›\n"), ("m.py", "from a import f\nf()\n")], "");
}

#[test]
fn imports_and_uses_break_too() {
    let renamed = ("a.py", "def ‹f¦g›(): ...\n");
    check(&[renamed, ("m.py", "from a import f\nHANDLERS = [f]\n")], "f gone m.py:1 m.py:2");
    check(&[renamed, ("m.py", "from a import f as h\nh()\nlib(f=1)\n")], "f gone m.py:1 m.py:2");
    let user = ("m.tsx", "import { f } from './a'\nexport { f }\nconst x = <b onClick={f} />\n");
    check(&[("a.ts", "export function ‹f¦g›() {}\n"), user], "f gone m.tsx:1 m.tsx:2 m.tsx:3");
    let user = ("src/lib.rs", "mod a;\nuse a::{f};\nfn m() { x.map(f); }\n");
    check(&[("src/a.rs", "pub fn ‹f¦g›() {}\n"), user], "f gone src/lib.rs:2 src/lib.rs:3");
}

#[test]
fn a_constructor_has_its_classes_callers() {
    let user = ("m.py", "from a import A\nclass B(A): ...\nA(1)\nB(1)\n");
    let class = |body| format!("class A:\n  {body}\n");
    check(
        &[("a.py", &class("def __init__(self, x‹¦, y›): ...")), user],
        "A.__init__ changed m.py:3 m.py:4",
    );
    check(&[("a.py", &class("def __init__(self, x‹¦, y=1›): ...")), user], "");
    let user = ("m.py", "from a import A\nA()\n");
    check(&[("a.py", &class("‹pass¦def __init__(self, x): ...›")), user], "A changed m.py:2");
    check(&[("a.py", &class("‹pass¦def __init__(self, x=1): ...›")), user], "");
    check(&[("a.py", "class A‹¦(Base)›: ...\n"), user], "");
    let user = ("m.ts", "import { A } from './a'\nnew A(1)\n");
    check(
        &[("a.ts", "export class A { constructor(x: X‹¦, y: Y›) {} }\n"), user],
        "A.constructor changed m.ts:2",
    );
    check(
        &[
            ("A.java", "class A { A(int x‹¦, int y›) {} }\n"),
            ("M.java", "class M { Object a = new A(1); }\n"),
        ],
        "A.A changed M.java:1",
    );
}

#[test]
fn methods_keep_their_receiver_and_their_bases() {
    let text = "class A:\n  def m(self, x‹, y=0¦›): ...\nA.m(a, 1)\nA().m(1)\nA().m(1, 2)\nlambda b: b.m(1, 2)\nlambda b: b.m(1)\n";
    check(&[("a.py", text)], "A.m changed a.py:5 a.py:6?");
    check(
        &[(
            "a.py",
            "class A:\n  def m(self): ...\nclass B(A):\n  ‹def m(self): ...¦pass›\nB().m()\n",
        )],
        "",
    );
}

#[test]
fn each_language_tells_a_harmless_head_from_a_breaking_one() {
    // `¤` is where a parameter is added. The call is on line 2.
    let cases = [
        ("a.js", "function f(x¤) {}\nf(1)\n", ", y = 0", ", y", "a.js:2"),
        ("a.ts", "const f = (x: (n: N) => void¤) => {}\nf(g)\n", ", y?: Y", ", y: Y", "a.ts:2"),
        (
            "a.go",
            "package a; func f(w, x int¤) {}\nfunc g() { f(0, 1) }\n",
            ", y ...int",
            ", y int",
            "a.go:2",
        ),
        ("a.rs", "fn f(x: u8¤) {}\nfn g() { f(1) }\n", ",", ", y: u8", "a.rs:2"),
        (
            "a.java",
            "class A { void f(int x¤) {}\nvoid g() { f(1); } }\n",
            ", int... y",
            ", int y",
            "a.java:2",
        ),
        (
            "a.cs",
            "class A { void f(int x¤) {}\nvoid g() { f(x: 1); } }\n",
            ", int y = 0",
            ", int y",
            "a.cs:2",
        ),
        ("a.php", "<?php function f($x¤) {}\nf(1);\n", ", int $y = 0", ", $y", "a.php:2"),
        ("a.rb", "def f(x¤); end\nf(1)\n", ", y = 0, z: 1, &block", ", y:", "a.rb:2"),
        (
            "a.c",
            "int f(int x¤) { return 0; }\nint g(void) { return f(1); }\n",
            ", ...",
            ", int y",
            "a.c:2",
        ),
        (
            "a.cpp",
            "int f(int x¤) { return 0; }\nint g() { return f(1); }\n",
            ", int y = 0",
            ", int y",
            "a.cpp:2?",
        ),
        ("a.kt", "fun f(x: Int¤) {}\nfun g() { f(1) }\n", ", y: Int = 0", ", y: Int", "a.kt:2?"),
        (
            "a.swift",
            "func f(x: Int¤) {}\nfunc g() { f(x: 1) }\n",
            ", y: Int = 0",
            ", y: Int",
            "a.swift:2?",
        ),
    ];
    for (path, text, harmless, breaking, place) in cases {
        let name = if text.starts_with("class") { "A.f" } else { "f" };
        check(&[(path, &text.replace('¤', &format!("‹¦{harmless}›")))], "");
        check(
            &[(path, &text.replace('¤', &format!("‹¦{breaking}›")))],
            &format!("{name} changed {place}"),
        );
    }
    check(&[("a.ts", "function f(x‹¦: X›)‹¦: void› {}\nf(1)\n")], "");
    check(&[("a.ts", "function f(x: ‹X¦Y›) {}\nf(1)\n")], "f changed a.ts:2?");
    check(&[("a.rs", "‹¦pub ›fn f(‹x¦y›: u8) {}\nfn g() { f(1) }\n")], "");
}

#[test]
fn a_call_with_too_many_candidates_is_still_named() {
    let classes: String = (0..12).map(|n| format!("class A{n}:\n  def run(self): ...\n")).collect();
    let files = [
        ("a.py", &*classes),
        ("m.py", "def g(x): x.run()\n"),
        ("z.py", "class Z:\n  def run(self‹¦, n›): ...\n"),
    ];
    check(&files, "Z.run changed m.py:1?");
}

#[test]
fn a_route_that_is_cut_leaves_its_callers_behind() {
    let (f, user) = (("p/a.py", "def f(): ...\n"), ("m.py", "from p import f\nf()\n"));
    check(
        &[f, ("p/__init__.py", "‹from .a import f¦X = 1›\n"), user],
        "f outofreach m.py:1 m.py:2",
    );
    check(&[f, ("m.py", "‹from p import a¦›\na.f()\n")], "f outofreach m.py:2");
    check(&[f, ("m.py", "‹import os¦›\nfrom p import a\na.f()\n")], "");
    check(&[f, ("‹p¦q›/b.py", "from .a import f\nf()\n")], "f outofreach q/b.py:1 q/b.py:2");
    let left = ("a.py", "def f(): ...\n‹def k(): f()¦›\n");
    check(&[left, ("z.py", "‹¦def k(): f()\n›")], "f outofreach z.py:1");
    check(&[left, ("z.py", "‹¦from a import f\ndef k(): f()\n›")], "");

    let user = ("m.ts", "import { f } from './a'\nf()\n");
    check(&[("a.ts", "‹export ¦›const f = () => {}\nf()\n"), user], "f outofreach m.ts:1 m.ts:2");
    check(&[("a.ts", "export ‹¦default ›function f() {}\n"), user], "f outofreach m.ts:1 m.ts:2");
    check(&[("a.ts", "‹export ¦›function f() {}\n‹¦export { f }›\n"), user], "");
    let user = ("m.go", "package m\nimport \"./a\"\nfunc g() { a.F() }\n");
    check(&[("‹a¦b›/a.go", "package a\nfunc F() {}\n"), user], "F gone m.go:3");
    let user = ("src/lib.rs", "mod a;\nfn m() { a::f() }\n");
    check(&[("src/a.rs", "‹pub ¦›fn f() {}\nfn g() { f() }\n"), user], "f changed src/lib.rs:2?");
}

#[test]
fn a_harmless_move_names_no_guess() {
    let class = "class A:\n  def __init__(self, x): ...\n  def m(self): ...\n";
    check(&[("‹a¦b›.py", class), ("m.py", "from ‹a¦b› import A\ndef g(x): x.m(); A(1).m()\n")], "");
}

#[test]
fn what_is_no_plain_parameter_counts_too() {
    check_head("a‹¦, /›", "f(1)\nf(a=1)", "f changed m.py:3");
    let fields = "@dataclass\nclass K:\n  x: int\n  n: ClassVar[int]\n  ‹¦y: int¤›\n  def m(self, z): ...\nK(1)\n";
    check(&[("a.py", &fields.replace('¤', ""))], "K changed a.py:7");
    check(&[("a.py", &fields.replace('¤', " = 0"))], "");
    let method = |head: &str| format!("class A:\n  {head}: ...\n  def g(self): self.m(1)\n");
    check(&[("a.py", &method("‹@staticmethod¦›\n  def m(x)"))], "A.m changed a.py:4");
    check(&[("a.py", &method("‹¦@staticmethod›\n  def m(‹self, ¦›x)"))], "");
    check(&[("a.ts", "class A { ‹¦get ›m() {}\ng() { this.m() } }\n")], "A.m changed a.ts:2");
    check(
        &[("a.cs", "class A { void F(‹¦out ›int x) {}\nvoid G() { F(s); } }\n")],
        "A.F changed a.cs:2?",
    );
    check(
        &[("A.java", "class A { void f() ‹¦throws E ›{}\nvoid g() { f(); } }\n")],
        "A.f changed A.java:2?",
    );
    let class = ("a.rb", "class K\n  def initialize(a‹¦, b›); end\nend\n");
    check(&[class, ("b.rb", "K.new(1)\n")], "K.initialize changed b.rb:1?");
}
