//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x;", "int x;", "case 0:;"])
        .contexts(&[
            ("int v = 0 + (", ");"),
            ("void f() {\n", "\n}"),
            ("", "\n"),
            ("struct s {\n", "\n};"),
            ("s v = {", "};"),
        ])
        .grouping(("(", ")"), &["parenthesized_expression"])
        .opaque(&["preproc_arg"])
        .tight(&[
            "call_expression",
            "field_expression",
            "subscript_expression",
            "parenthesized_expression",
            "string_literal",
        ])
}
