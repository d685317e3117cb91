//! The C++ pack: its items and calls.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph as graph_fixtures;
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
        ("a.cpp", "#include \"a.h\"
int Box::size() { return this->«a.h:Box.twice»twice(); }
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
    let text = "BEGIN\nnamespace a {\nvoid f() {}\n}\n";
    assert_eq!(outline("a.cpp", text), ["namespace:a", "function:a.f"]);
}

#[test]
fn makes_up_for_the_grammar() {
    check_verdicts(
        "a.cpp",
        &[
            "class API A final : B {\n  OBJECT\n  FIELD(int a READ a)\nsignals:\n  API explicit A();\n};\n",
            "struct A { int f() const LOCKED(m) override; int a GUARDED_BY(m) = 0; };\n",
            "struct A { MOCK(int, f, (int a), (const)); };\n",
            "TEST(A, b) { THROWS({ f(); }, E); THROWS(A a(1), const E &); }\n",
            "void f(S s = {}, int S::*m = 0) { (p->*m)(); }\ntemplate class A<int>;\n",
            "template <class T, ENABLE_IF(!a<T>)> CONSTEXPR auto f() -> decltype(a, 0);\n",
            "A::A()\n  : a(1)\n#if B\n  , b(2)\n#endif\n{}\n",
            "«class API A { int f() };\n",
            "void f() {\n  «EXPECT_EQ(a, 1)\n  int b;\n}\n",
        ],
    );
}

#[test]
fn a_header_may_be_in_c_or_objective_c() {
    check_verdicts(
        "a.h",
        &[
            "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif\n",
            "struct a { int class, *new; void (*delete)(int template); };\n",
            "#import <A/A.h>\n@interface A : B\n- (void)run;\n@end\n",
        ],
    );
}

#[test]
fn macros_neither_hide_nor_widen_items() {
    check_items(
        "a.cpp",
        &[
            ("method:A.f", "class API A {\n  OBJECT\n  «API int f() NO_THROW ‹{}›»\n};\n"),
            ("method:A.A", "class A {\n  OBJECT\n  «A() ‹{}›»\n};\n"),
            ("method:A.A", "class A {\n  «CONSTEXPR A() : a(1) ‹{}›»\n};\n"),
            ("method:A.A", "OPEN\n«A::A() ‹{}›»\nCLOSE\n"),
            ("function:f", "OPEN(a)\n«API std::string f() ‹{}›»\n"),
            ("class:A", "OPEN\n«template <class T> class API A ‹{}›;»\n"),
        ],
    );
}

#[test]
fn accepts_rarer_forms() {
    check_verdicts(
        "a.cpp",
        &[
            "void f() { if consteval { g(); } else { h(); } }\n",
            "void f() { a = new char*[n]; b = new const char *[n]; }\n",
            "void f(int a, const void* /*hint*/ = 0);\n",
            "void f() { assert((a = b, true)); }\n",
            "A f() { return {{{g(all)}...}}; }\n",
            "void f() {\n  switch (0)\n  default:\n    g();\n}\n",
            "MY_EXPORT class a {};\n",
            "template <bool IS_ON, typename T, typename P = const T*>\nMY_CONSTEXPR auto f(P a) -> bool {}\n",
            "void f() {}\n\nMY_PRAGMA(a b)\nMY_END_EXPORT\nMY_END_NAMESPACE\n\n#ifdef A\n#  include \"b.h\"\n#endif\n",
            "void f() { foreach (auto a, b) { g(); } }\n",
        ],
    );
}
