//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

/// The grammar reads `a + f(b)` as a call of `a + f`, and does the same with each of these.
const LOOSE: &[&str] = &[
    "additive_expression",
    "as_expression",
    "await_expression",
    "bitwise_operation",
    "check_expression",
    "comparison_expression",
    "conjunction_expression",
    "disjunction_expression",
    "equality_expression",
    "infix_expression",
    "multiplicative_expression",
    "nil_coalescing_expression",
    "prefix_expression",
    "range_expression",
    "ternary_expression",
    "try_expression",
];

/// It also reads `a == b && c` as `a == (b && c)`.
const OPERATORS: &[&str] = &[
    "==", "!=", "===", "!==", "<", "<=", ">", ">=", "&&", "||", "??", "&", "|", "^", "<<", ">>",
    "...", "..<", "+", "-", "*", "/", "%",
];

const TIGHT: &[&str] = &[
    "array_literal",
    "call_expression",
    "line_string_literal",
    "navigation_expression",
    "tuple_expression",
];

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x: x", "var x: x", "case x: x"])
        .contexts(&[
            ("func f() {\n", "\n}\n"),
            ("", "\n"),
            ("class C {\n", "\n}\n"),
            ("let v: ", "\n"),
        ])
        .grouping(("(", ")"), &["tuple_expression"])
        .tight(TIGHT)
        .tight_operators(OPERATORS)
        .loose_prefixes(LOOSE)
}
