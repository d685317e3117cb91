//! The C++ pack: its items and calls.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph_fixtures;

use fixtures::{check_items, check_node_kinds, outline};
use tenon_pack_cpp::CppPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<CppPack>();
}

#[test]
fn finds_items() {
    check_items(
        "a.cpp",
        &[
            (
                "method:n.Box.size",
                "namespace n { class Box {\n  «// Doc.\n  int size() const ‹{ return 1; }›»\n}; }\n",
            ),
            ("method:Box.size", "class Box { int size(); };\n«int Box::size() ‹{ return 1; }›»\n"),
            ("method:Box.at", "«template <class T>\nT &Box<T>::at() ‹{ return x; }›»\n"),
            ("method:n.Box.~Box", "«n::Box::~Box() ‹{}›»\n"),
            ("class:Box", "«/// Doc.\ntemplate <class T> class Box ‹{ T x; }›;»\n"),
            ("function:f", "«extern \"C\" char **f() ‹{ return 0; }›»\n"),
            ("type:N", "«using N = ‹int›;»\n"),
        ],
    );
}

#[test]
fn reads_c_headers() {
    let text = "#ifndef A_H\n#define A_H\ntypedef struct A { int (*run)(int); } A;\nA *make(void);\nvoid f() { Lock a(b); }\n#endif\n";
    assert_eq!(
        outline("a.h", text),
        ["macro:A_H", "struct:A", "field:A.run", "declaration:make", "function:f"]
    );
}

#[test]
fn resolves_calls() {
    graph_fixtures::check(&[
        ("a.h", "class Box { int size(); int twice() { return «a.cpp:Box.size»size(); } };\n"),
        ("a.cpp", "int Box::size() { return this->«a.h:Box.twice»twice(); }
namespace n { void g() {} }
void f(Box &a) { a.«a.cpp:Box.size»size(); Box *b = 0; b->«a.h:Box.twice»twice(); n::«a.cpp:n.g»g(); }
"),
    ]);
}

#[test]
fn is_not_sure_of_an_overload() {
    graph_fixtures::check(&[(
        "a.cpp",
        "void f(int a) {}\nvoid f(char a) {}\nvoid g() { «?a.cpp:f»f(1); }\n",
    )]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.cpp",
        &[
            ("variable:a", "int «a», b = 2;\n"),
            ("variable:b", "int a, «&b = ‹a›»;\n"),
            ("field:S.b", "struct S { int a, «*b»; };\n"),
            ("field:S.a", "struct S { int «a = ‹1›», b = 2; };\n"),
            ("field:S.a", "struct S { int «a», b = 2; };\n"),
            ("field:S.a", "struct S { «int a‹{1}›;» };\n"),
            ("declaration:g", "int f(), «g()»;\n"),
        ],
    );
}

#[test]
fn a_block_that_follows_a_macro_is_no_variable() {
    assert_eq!(outline("a.cpp", "BEGIN\nnamespace a {\nvoid f() {}\n}\n"), ["function:f"]);
}
