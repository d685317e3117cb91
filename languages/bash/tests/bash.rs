//! The Bash pack: the items and calls that the engine finds with it.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph;

use fixtures::{check_items, check_node_kinds, outline};
use tenon_pack_bash::BashPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<BashPack>();
}

#[test]
fn finds_items() {
    let script =
        "#!/usr/bin/env sh\nA=\nexport B=1 C=2\nf() { local d=1; cat <<E\ng() { :; }\nE\n}\n";
    assert_eq!(outline("run", script), ["variable:A", "variable:B", "variable:C", "function:f"]);
    check_items(
        "a.sh",
        &[
            ("function:f", "#!/bin/bash\n«# Doc.\nfunction f ‹{ :; }›»\n"),
            ("variable:A", "«# Doc.\nreadonly A=‹(1 2)›»\n"),
        ],
    );
}

#[test]
fn resolves_calls() {
    graph::check(&[("a.sh", "f() { «a.sh:g-h»g-h 1; «»echo f; }\ng-h() { :; }\nx=$(«a.sh:f»f)\n")]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.sh",
        &[
            ("variable:A", "export «A=‹1›» B\n"),
            ("variable:B", "# Both.\ndeclare -r A=1 «B=‹2›»\n"),
        ],
    );
}

#[test]
fn items_span_their_heredocs_and_no_directive() {
    check_items(
        "a.sh",
        &[
            ("function:f", "«f() ‹{ cat; }› <<E\nx\nE»\n"),
            ("variable:A", "«A=‹$(cat <<E\nx\nE\n)›»\n"),
            ("variable:A", "#!/bin/sh\n# shellcheck disable=SC2034\n«A=‹1›»\n"),
        ],
    );
}
