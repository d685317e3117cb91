//! The Java pack: its items and calls.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph;

use fixtures::{check_items, check_node_kinds, outline};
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
        var b = new «src/q/B.java:B»B();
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
