//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x x", "\"x\"", "case x:"])
        .contexts(&[
            ("var v = ", "\n"),
            ("func f() {\n", "\n}\n"),
            ("", "\n"),
            ("var v ", "\n"),
            ("var v = T{", "}\n"),
            ("type T struct {\n", "\n}\n"),
        ])
        .grouping(("(", ")"), &["parenthesized_expression", "parenthesized_type"])
}
