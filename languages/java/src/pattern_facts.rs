//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x;", "x x", "int x;", "case 0:"])
        .contexts(&[
            ("class C { Object v = ", "; }"),
            ("class C { void m() {\n", "\n} }"),
            ("", "\n"),
            ("", " class C {}"),
            ("class C { ", " v; }"),
        ])
        .further_contexts(&[("class C {\n", "\n}")])
        .grouping(("(", ")"), &["parenthesized_expression"])
}
