//! The C pack: its items and calls.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph as graph_fixtures;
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

#[test]
fn accepts_macros_by_their_shape() {
    check_verdicts(
        "a.c",
        &[
            "API int CALL f(char *NONNULL s, int n UNUSED) NO_THROW;\n",
            "typedef void (CALL *Done)(int);\nstatic LIST(a, b) all = INIT(all);\n",
            "struct PACKED s { HEAD\n int a; LINK(s, 2) next; int : 3; } ALIGNED(8);\n",
            "void f(void) { g(va_arg(v, struct s *), offsetof(struct s, a.b), cmp(a, b, <)); }\n",
            "void f(void) { EACH(a, b) { g(); } list_for_each(a, b) g(); }\n",
            "void f(void) {\n  PUSH_WARNINGS\n  p->a = 1;\n  puts(RED BOLD \"c\" STR(d));\n}\n",
            "void f(int a) { switch (a) { case 1 ... 5: goto end; } end: }\n",
            "enum e { ALL(ENTRY)\n LAST };\nTEST(a, \"b\") { g(); }\n",
            "#define A(all...) 1 /* One. */ + \"/*\"\n#if __has_include(<a.h>)\n#endif\n",
        ],
    );
}

#[test]
fn accepts_conditionals_anywhere() {
    check_verdicts(
        "a.c",
        &[
            "int a[] = {\n#if A\n1,\n#else\n2,\n#endif\n};\n",
            "#if A\nint f(long a) {\n#else\nint f(int a) {\n#endif\nreturn a; }\n",
            "void f(void) { if (a) g();\n#if A\nelse if (b) g();\n#endif\nelse g(); }\n",
            "void f(void) {\n#if A\nif (a) {\n#else\ng();\n#endif\ng();\n#if A\n}\n#endif\n}\n",
            "#if 0\nit's { not code\n#else\nint a;\n#endif\n",
        ],
    );
}

#[test]
fn accepts_macros_in_lowercase() {
    check_verdicts(
        "a.c",
        &[
            "mine int f(void);\nmine Box *g(void) { return (my_const Box *) 0; }\n",
            "local Size f(code FAR * FAR *all) { return apply(+, 1, 2); }\n",
            "#define stop(a) { exit(a); }\nvoid f(void) {\n  stop(1);\n  stop(2)\n  g();\n}\n",
            "int size = 2 GB - 64 MB;\nstatic _Thread_local int LAST_SLOT = -1;\n",
            "double complex f(long double complex z);\nstatic list_t(64) *g(void) { list_t(a) *b; }\n",
            "char *all[] = { [FIRST] \"one\", [SECOND] two };\n",
            "TEST_LIST = { { \"a\", f }, { 0 } };\nvoid g(void (^each)(int a));\n",
            "define_list(names, char *);\ndefine_all(slots, {\"a\"});\n",
            "void f(void) {\n  get_argument(int, a)\n  get_argument(int, b)\n  get_argument(int, c)\n  (void) a;\n}\n",
            "void f(void) {\n  attempt { g(); }\n  attempt { h(); }\n}\n",
            "int f(int a) { return not a and (a or not g(a)); }\n",
            "Time (*now)(void) = 0;\n_Atomic(int) count;\n",
        ],
    );
}

#[test]
fn a_directive_may_end_in_blank_space_or_with_the_file() {
    check_verdicts(
        "a.c",
        &[
            "#include <a.h> \n#include \"b.h\"\t\r\n#include C \n",
            "#define A 1 /* b */ \n",
            "int a;\n#undef A",
        ],
    );
}

#[test]
fn a_mask_hides_no_fault() {
    check_verdicts(
        "a.c",
        &[
            "«#if A\nint a;\n",
            "int a;\n«#endif\n",
            "#if A\n#else\n«#else\n#endif\n",
            "#if A\nint f(long a) {\n«#else\nint f(int a)\n#endif\nreturn a; }\n",
            "#if A\nint a;\n#else\n«int b = ;\n#endif\n",
            "void f(void) {\n  LOCK(a);\n  LOCK(b)\n  «return;\n}\n",
            "void f(void) {\n  CHECK(b)\n  «return;\n}\n",
            "void f(void) {\n  g(a)\n  «return;\n}\n",
            "void f(void) { «CHECK(a == ); }\n",
            "void f(void) { «g(int a); }\n",
            "void f(void) { «printf(\"%d\" a); }\n",
            "void f(void) { g(); «else g(); }\n",
            "«statik int f(void) { return 1; }\n",
            "«return 1;\n",
        ],
    );
}

#[test]
fn an_item_spans_only_the_macros_of_its_own_lines() {
    check_items(
        "a.c",
        &[
            ("function:f", "BEGIN_DECLS\n«// Doc.\nAPI int f(void) ‹{}›»\n"),
            ("function:f", "// Apart.\nPUSH(1)\n«API Box *f(void) ‹{}›»\n"),
            ("function:f", "«BOOL\nWINAPI\nf(void) ‹{}›»\n"),
            ("function:f", "«RESULT(int)\nf(void) ‹{}›»\n"),
            ("function:g", "#if A\nint f(void) {}\n#else\n«int g(void) ‹{}›»\n#endif\n"),
            ("field:S.a", "struct S {\n  HEAD\n  «int a UNUSED;»\n};\n"),
        ],
    );
}

#[test]
fn a_librarys_namesake_is_never_sure() {
    graph_fixtures::check(&[
        ("include/api.c", "int load(void);\n"),
        ("io.c", "int load(void) { return 0; }\n"),
        ("mock.c", "int open(void) { return 0; }\n"),
        (
            "main.c",
            "#include <fcntl.h>\n#include \"api.c\"\nint main(void) { return «io.c:load»load() + «?mock.c:open»open() + run(«&io.c:load»load); }\n",
        ),
    ]);
}
