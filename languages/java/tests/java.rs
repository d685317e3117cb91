//! The Java pack: its items and calls.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph;
use tenon_pack_java::JavaPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<JavaPack>();
}

#[test]
fn finds_extents() {
    check_items(
        "A.java",
        &[
            ("method:A.f", "class A {\n  «/** Doc. */\n  @Override\n  @B(1)\n  int f() ‹{}›»\n}\n"),
            ("class:A", "/* Licence. */\n«@B\npublic class A ‹{}›»\n"),
            ("const:A.N", "class A { «static final int N = ‹1›;» }\n"),
            ("field:A.b", "class A { int a = 1, «b = ‹2›»; }\n"),
        ],
    );
}

#[test]
fn lists_items() {
    let text = "class A { A() {} enum E { X, Y } record R(int a) { R {} } }
interface I { int N = 1; void m(); }
@interface T { int value(); }
";
    assert_eq!(
        outline("A.java", text).join(" "),
        "class:A constructor:A.A enum:A.E variant:A.E.X variant:A.E.Y record:A.R \
         constructor:A.R.R interface:I field:I.N method:I.m annotation:T method:T.value"
    );
}

#[test]
fn resolves_calls() {
    graph::check(&[
        ("src/p/A.java", "package p; public class A { A m() { return this; } }\n"),
        ("src/q/C.java", "package q; class C { static void s() {} }\n"),
        (
            "src/q/B.java",
            "package q;
import p.A;
class B extends A {
    A a;
    B() { «src/q/B.java:B.m»m(); }
    A m() {
        super.«src/p/A.java:A.m»m().«src/p/A.java:A.m»m();
        a.«src/p/A.java:A.m»m();
        var b = new «src/q/B.java:B+B.B»B();
        b.«src/q/B.java:B.m»m();
        C.«src/q/C.java:C.s»s();
    }
}
",
        ),
    ]);
}

#[test]
fn is_unsure_among_overloads() {
    graph::check(&[(
        "A.java",
        "class A { void f() {} void f(int a) {} void g() { «?A.java:A.f»f(); } }",
    )]);
}

#[test]
fn no_item_spans_the_header_of_its_file() {
    check_items(
        "A.java",
        &[("class:A", "/**\n * Copyright Ada.\n */\n\n«/** Doc. */\nclass A ‹{}›»\n")],
    );
}

/// Each line of `code` in turn, in the place of the `@@` in `around`.
#[track_caller]
fn check_each(around: &str, code: &str) {
    for line in code.lines() {
        check_verdicts("A.java", &[&around.replace("@@", line)]);
    }
}

#[test]
fn accepts_what_the_grammar_lacks() {
    check_each(
        "class A { void m() {\n@@\n} }",
        "switch (o) { case final B b -> {} case null, default -> {} }
        switch (o) { case B.C(@D final int x, B . E()) when x > 0 -> {} case F _, G(_) -> {} }
        if (o instanceof B.C<D>(B.E(var x), int[] y)) f(A.super::g, 1__000, 0xF__F);
        open: for (;;) { module.B b = null; break open; }
        int y = switch (a) { case 1 -> a + 1; default -> { yield -1; } };",
    );
    check_each(
        "class A {\n@@\n}",
        "A(int x) throws E { if (x < 0) { throw new E(); } super(x); }
        A() { int y = 1; this(y); } A(B b) { f(); b.super(); }
        void f(@B A this, String @B @C(1) ... rest) {}
        @ interface T { record R(int a) {} }",
    );
    check_each("@@", "import module java.base; import module jdk; int n = 1; void main() {}");
}

#[test]
fn refuses_what_the_grammar_forgives_and_masks_no_mistake() {
    check_each(
        "class A { void m() {\n@@\n} }",
        r#"int «class = 1;
        «a.b;
        «import a.b;
        «static int x;
        if (a) «int x = 1;
        «List<> x;
        f("«\q");
        f(); «super(1);
        switch (o) { case «final final B b -> {} }
        switch (o) { case B.C(int x «int y) -> {} }
        int x = «1_;"#,
    );
    check_each(
        "class A {\n@@\n}",
        "public «public void f() {}\n«f() {}\nvoid f(«int... a, int b) {}\n«void x;",
    );
    check_each("@@", "«f();\nclass A {} «import a.b;\nimport a.b; «package c;\n«import module;");
}

#[test]
fn masked_code_keeps_its_items() {
    check_items(
        "A.java",
        &[
            ("constructor:A.A", "class A { «A() ‹{ f(); super(); }›» int b; }"),
            ("method:A.f", "class A { «void f(B @C ... d) ‹{ g(e instanceof H.I(int j)); }›» }"),
        ],
    );
}
