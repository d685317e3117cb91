//! An edit of a head or a body keeps what stands beside it, and its meaning.

use super::check_rows;

#[test]
#[rustfmt::skip]
fn what_stands_beside_a_part_stays() {
    check_rows("replace", &[
        ["a.scss", "$a: 1px !default;\n", "body $a", "2px", "$a: 2px !default;\n"],
        ["a.scss", "$a: 1px !default;\n", "body $a", "2px !global", "$a: 2px !global;\n"],
        ["a.scss", "$a: 1px !default;\n", "body $a", "2px !default /* b */", "$a: 2px !default; /* b */\n"],
        ["a.css", "a { top: 0 ! IMPORTANT }\n", "body top", "1px", "a { top: 1px ! IMPORTANT }\n"],
        ["a.css", "a {\n  top: 0 !important;\n}\n", "body top", "1px;", "a {\n  top: 1px !important;\n}\n"],
        ["Makefile", "b: ## Help\n\t@echo b\n", "head b", "b: a", "b: a ## Help\n\t@echo b\n"],
        ["Makefile", "b: ## Help\n\t@echo b\n", "head b", "b: a ## New", "b: a ## New\n\t@echo b\n"],
        ["a.proto", "service S {\n  rpc Get(M) returns (M);\n}\n", "head Get", "rpc Get(N) returns (M)", "service S {\n  rpc Get(N) returns (M);\n}\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_block_does_not_become_a_lambda() {
    check_rows("replace", &[
        ["a.kt", "fun a() = run(1)\n", "body a", "{\n    run(2)\n}", "fun a() {\n    run(2)\n}\n"],
        ["a.kt", "fun a() = run(1)\n", "body a", "{ run(2) } // b", "fun a() { run(2) } // b\n"],
        ["a.kt", "fun a() = { 1 }\n", "body a", "{ 2 }", "fun a() = { 2 }\n"],
        ["a.kt", "val a = run(1)\n", "body a", "{ 2 }", "val a = { 2 }\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn labels_tell_overloads_apart() {
    let both = "func f(x: Int) { a() }\nfunc f(_ x: Int, to y: Int) { b() }\n";
    check_rows("replace", &[
        ["a.swift", both, "body f(x:)", "c()", &both.replace("a()", "c()")],
        ["a.swift", both, "body f(_:to:)", "c()", &both.replace("b()", "c()")],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_list_may_have_members_after_it_or_nodes_for_brackets() {
    check_rows("insert_after", &[
        ["a.kt", "enum class E {\n    A,\n    B;\n\n    fun f() {}\n}\n", "item B", "C", "enum class E {\n    A,\n    B,\n    C;\n\n    fun f() {}\n}\n"],
        ["a.kt", "enum class E {\n    A,\n    B;\n}\n", "B;", "C", "enum class E {\n    A,\n    B,\n    C;\n}\n"],
        ["a.kt", "enum class E {\n    A;\n}\n", "A;", "init {}", "enum class E {\n    A;\n    init {}\n}\n"],
        ["a.kt", "enum class E {\n    A;\n}\n", "item A", "fun f() {}", "enum class E {\n    A;\n    fun f() {}\n}\n"],
    ]);
    check_rows("append", &[
        ["a.tf", "a = [1, 2]\n", "item a", "3", "a = [1, 2, 3]\n"],
        ["a.tf", "a = [\n  1,\n]\n", "item a", "2", "a = [\n  1,\n  2,\n]\n"],
        ["a.tf", "a = {\n  b = 1\n}\n", "item a", "c = 2", "a = {\n  b = 1\n  c = 2\n}\n"],
    ]);
}
