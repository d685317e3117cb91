//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x;", "x: x", "x => x,", "fn x() {}", "{}"])
        .contexts(&[
            ("fn f() {\n", "\n}"),
            ("", "\n"),
            ("type T = ", ";"),
            ("fn f() { match v {\n", "\n} }"),
            ("fn f() { let ", " = v; }"),
            ("struct S {\n", "\n}"),
        ])
        .grouping(("(", ")"), &["parenthesized_expression", "tuple_type", "tuple_pattern"])
        .fused(&[("field_expression", "call_expression")])
        .opaque(&["token_tree"])
        .tight(&[
            "call_expression",
            "field_expression",
            "index_expression",
            "macro_invocation",
            "parenthesized_expression",
            "scoped_identifier",
            "string_literal",
            "try_expression",
        ])
}
