//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x();", "x x", "int x;", "case 0: break;", "x => x"])
        .contexts(&[
            ("class C { object v = ", "; }"),
            ("class C { void M() {\n", "\n} }"),
            ("", "\n"),
            ("", " class C {}"),
        ])
        .further_contexts(&[("class C { void M() {\n", "\n} }"), ("class C {\n", "\n}")])
        .fused(&[("conditional_expression", "interpolation")])
        .grouping(("(", ")"), &["parenthesized_expression"])
}
