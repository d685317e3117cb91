//! The C# pack: the items and calls that the engine finds with it.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph_fixtures;

use fixtures::{check_items, check_node_kinds, outline};
use tenon_pack_csharp::CSharpPack;

#[test]
fn names_only_real_node_kinds() {
    check_node_kinds::<CSharpPack>();
}

#[test]
fn lists_items() {
    let text = "namespace N { class A { const int K = 1; int f; int P { get; } = 1; int Q => 2; A() {} void M() { void L() {} } } enum E { X } record R(int V); }";
    assert_eq!(
        outline("a.cs", text).join(" "),
        "namespace:N class:N.A const:N.A.K field:N.A.f property:N.A.P property:N.A.Q constructor:N.A.A method:N.A.M function:N.A.M.L enum:N.E variant:N.E.X record:N.R"
    );
}

#[test]
fn items_span_their_docs_and_attributes() {
    check_items(
        "a.cs",
        &[
            (
                "method:A.M",
                "namespace N;\nclass A {\n  // Note.\n  «/// One.\n  /// Two.\n  [Pure]\n  int M() ‹{ return 1; }›»\n}\n",
            ),
            ("const:A.K", "class A { «public const int K = ‹1›;» }"),
        ],
    );
}

#[test]
fn follows_receivers() {
    graph_fixtures::check(&[
        ("a.cs", "class A { public void M() {} }"),
        (
            "b.cs",
            "class B : A {
    void N(A a, Action M2) {
        a.«a.cs:A.M»M();
        this.«b.cs:B.M2»M2();
        «a.cs:A.M»M();
        «»M2();
        var b = new «b.cs:B»B();
        b.«b.cs:B.M2»M2();
    }
    void M2() {}
}",
        ),
    ]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.cs",
        &[
            ("field:A.a", "class A { [B] int «a = ‹1›», b; }"),
            ("event:A.F", "class A { event H E, «F»; }"),
        ],
    );
}

#[test]
fn items_span_their_conditional_attributes() {
    check_items(
        "a.cs",
        &[
            (
                "method:A.M",
                "class A {\n«/// Doc.\n#if X\n[B]\n#elif Y\n[C]\n#else\n[D]\n#endif\nvoid M() ‹{}›»\n}",
            ),
            ("method:A.M", "class A {\n#if X\n«#if Y\n[B]\n#endif\nvoid M() ‹{}›»\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\n«[B]\nvoid M() ‹{}›»\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\nint a;\n#endif\n«void M() ‹{}›»\n}"),
            ("method:A.M", "class A {\n«#if X\n/// Doc.\n#endif\nint M() => ‹1›;»\n}"),
        ],
    );
}
