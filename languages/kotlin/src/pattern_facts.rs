//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x: x", "val x: x", "x -> x"])
        .contexts(&[
            ("fun f() {\n", "\n}\n"),
            ("", "\n"),
            ("class C {\n", "\n}\n"),
            ("", " class C\n"),
            ("val v: ", "\n"),
        ])
        .grouping(("(", ")"), &["parenthesized_expression"])
        // The grammar reads `!a.b()` as a call on `!a`.
        .loose_prefixes(&["unary_expression"])
        // It also lets a suffix follow a type, as in `a as T[0]`.
        .fused(&[
            ("as_expression", "index_expression"),
            ("as_expression", "unary_expression"),
            ("as_expression", "call_expression"),
            ("is_expression", "index_expression"),
            ("is_expression", "unary_expression"),
            ("is_expression", "call_expression"),
        ])
        .block_leads(&[")", "else", "->"])
}
