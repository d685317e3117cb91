//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x;", "\"x\"", "{}", "case x:"])
        .contexts(&[
            ("", ""),
            ("(", ")"),
            ("class C {\n", "\n}"),
            ("({", "})"),
            ("<a ", " />"),
            ("let v: ", ""),
            ("try {} ", ""),
        ])
        .further_contexts(&[("(", ")")])
        .grouping(("(", ")"), &["parenthesized_expression"])
        .block_leads(&["=>"])
}

/// `Array<$T>` parses as an expression, and is far more often a type.
pub(crate) fn typescript_patterns() -> Patterns {
    patterns()
        .further_contexts(&[("(", ")"), ("interface I extends ", " {}")])
        .grouping(("(", ")"), &["parenthesized_expression", "parenthesized_type"])
}
