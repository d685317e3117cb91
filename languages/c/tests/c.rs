//! The C pack: its items and calls.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph_fixtures;

use fixtures::{check_items, check_node_kinds, outline};
use tenon_pack_c::CPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<CPack>();
}

#[test]
fn finds_items() {
    check_items(
        "a.c",
        &[
            ("function:f", "// Apart.\n\n«/* Doc. */\nstatic int f(void) ‹{ return 1; }›»\n"),
            ("function:f", "char **f(int g(int));\n«char **f(int g(int)) ‹{ return 0; }›»\n"),
            ("function:f", "«int (*f(void))(int) ‹{ return 0; }›»\n"),
            ("struct:A", "«typedef struct A ‹{ int x; }› A;»\n"),
            ("enum:E", "«typedef enum ‹{ X }› E;»\n"),
            ("typedef:F", "«typedef int (*F)(int);»\n"),
            ("macro:M", "«#define M(a) ‹(a + 1)›»\nint x;\n"),
            ("const:names", "«const char *names[] = ‹{0}›;»\n"),
        ],
    );
}

#[test]
fn lists_each_item_once() {
    let text = "typedef struct A { int *x; } A;\ntypedef int N;\nenum E { X };\nvoid f(int g(int)) { int y = 1; }\n";
    assert_eq!(
        outline("a.c", text),
        ["struct:A", "field:A.x", "typedef:N", "enum:E", "variant:E.X", "function:f"]
    );
}

#[test]
fn resolves_calls() {
    graph_fixtures::check(&[
        ("a.c", "char *f(void) { return 0; }\nstatic void own(void) {}\n"),
        (
            "b.c",
            "char *f(void);
static void own(void) {}
void g(void) { «a.c:f»f(); «b.c:own»own(); «»puts(0); }
void h(void (*f)(void)) { «»f(); }
",
        ),
    ]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.c",
        &[
            ("variable:a", "// Both.\nint «*a = ‹0›», b;\n"),
            ("variable:a", "int «a», *b, f(void);\n"),
            ("variable:b", "int a /* One. */, «*b[2]»;\n"),
            ("field:S.b", "struct S { int a, «*b»; };\n"),
            ("field:S.a", "struct S { int «a : 1», b, c : 2; };\n"),
            ("field:S.b", "struct S { int a : 1, «b», c : 2; };\n"),
            ("variable:s", "struct S { int a; } «*s»;\n"),
            ("typedef:P", "typedef int N, «*P»;\n"),
            ("typedef:A.P", "typedef struct { int x; } A, «*P»;\n"),
        ],
    );
}

#[test]
fn no_item_spans_the_header_of_its_file() {
    check_items(
        "a.c",
        &[
            ("macro:A", "// SPDX-License-Identifier: MIT\n«// Doc.\n#define A ‹1›»\n"),
            ("variable:a", "/*\n * Copyright Ada.\n */\n«int a;»\n"),
            ("variable:a", "// Copyright Ada.\n//\n// All rights reserved.\n«int a;»\n"),
            ("variable:a", "/* vim: set ts=2: */\n«int a;»\n"),
            ("variable:c", "int a;\nint b;\n«// Copyright Ada.\nint c;»\n"),
        ],
    );
}

#[test]
fn a_macro_ends_at_its_last_backslash() {
    check_items("a.c", &[("macro:A", "«#define A \\\n  ‹f(); \\›»\n\nint b;\n")]);
    assert_eq!(outline("a.c", "#define A \\\n\nint b;\n"), [""; 0]);
}
