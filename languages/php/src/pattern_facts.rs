//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "$x", "x;", "const x = 0;", "case 0:"])
        .contexts(&[("<?php\n", "\n"), ("", "\n"), ("<?php [", "];")])
        .further_contexts(&[("<?php class C {\n", "\n}")])
        .own_names(&[
            "$GLOBALS",
            "$_SERVER",
            "$_GET",
            "$_POST",
            "$_FILES",
            "$_COOKIE",
            "$_SESSION",
            "$_REQUEST",
            "$_ENV",
        ])
        .grouping(("(", ")"), &["parenthesized_expression"])
}
