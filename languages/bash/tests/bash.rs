//! The Bash pack: the items and calls that the engine finds with it.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph;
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

#[test]
fn accepts_what_bash_does() {
    check_verdicts(
        "a.sh",
        &[
            "a=$(case $b in c) d ;; (e | esac) f ;& *) esac)\n",
            "a=$(cat <<E\nit's )\nE\n)\nb=$(cat <<E\nc\nE)\n",
            "cat <<A <<-'B' $(c\n)\nfi\nA\n\tfi\n\tB\n",
            "select a in b; do c; done\nfor ((;;)) { a; }\nfor a do b; done\nfor a\nin do; do b; done\n",
            "((a); b)\n( (a) )\n((a << (1)))\necho $((a) | b) $[1]\n",
            "[[ $a =~ ^(b c|d)$ && ( -n $e ||\n  f == @(g|h) ) ]] |& i\n",
            "a[b + 1]=c d+=(e [f g]=h # )\n) i\ndeclare -A j=([k]=l)\n",
            "echo $'a\\'b' \"${c:-\"}\"}\" ${#d} $# e#f `g` {fd}>h if }\n",
            "function a { b; }\nfunction c() ( d )\ne-f ()\n{ g; } 2>&1\n! time -p { a; }\ncoproc A { b; }\n",
            "while a; do b; done < <(c) 3<&-\nif (a) then b; fi\n",
            "if a; then\r\n  b \\\r\n    c\r\nfi\r\n",
        ],
    );
}

#[test]
fn refuses_what_bash_does() {
    check_verdicts(
        "a.sh",
        &[
            "é=1\n«fi\n",
            "if a; then\n«fi\n",
            "a\n«f() {\n  b }\n",
            "a=$(\n  «b | | c\n)\n",
            "a=\"$(\n  «if b; then c\n)\"\n",
            "a\n«b \"c\nd\n",
            "a\n«b $(c\n",
            "a\n«cat <<E\nb\n",
            "case a in\n  b) c\n  «d) e ;;\nesac\n",
            "«[[ a b ]]\n",
            "«a=(b; c)\n",
            "«a > ; b\n",
            "«a &&\n",
        ],
    );
}

#[test]
fn blames_a_misplaced_reserved_word() {
    let fixtures = ["é\n«fi»\n", "a\n«}»", "if a; then\n«fi»\n", "a; «then» b\n", "{ a; } «b»\n"];
    fixtures::check::<BashPack>("a.sh", &fixtures);
}

#[test]
fn the_grammar_reads_masked_scripts() {
    fixtures::check_masks::<BashPack>(
        "a.sh",
        &[
            "echo $((10#$a + 1))\n((16#${b} > 1))\n",
            "a=\"${a:+$a;}b${c//|/&}\"\n",
            "a <<E 2>&1 | b\nc\nE\n",
            "for a do b; done\n",
            "a <<E ||\nb\nE\nc\n",
            "(a) <<< \"${b:$c:$d}\"\n",
            "[[ $a = -* && $b != c ]]\n",
            "a 3<>b\n[ \\( \"$a\" = ~ -o -n b \\) ]\n",
            "a <<E &\nc\nE\n",
        ],
    );
}

#[test]
fn the_shortcut_agrees_with_the_whole_check() {
    let text = "a &&\n  b\nf()\n{ c; }\ncat <<E\nd\nE\nif e; then\n  f 'g'\nfi\n{ h; }\n";
    let pieces = ["", "\n", "\\", "|", "'", "#", "()", "<<E", "function ", ";"];
    fixtures::check_shortcut::<BashPack>("a.sh", text, &pieces);
}

#[test]
fn lists_each_error_region() {
    fixtures::check_regions::<BashPack>(
        "a.sh",
        "f() {\n  «a | | b\n}\ng() {\n  «c=$(fi)\n}\nh() {\n  «done\n}\n",
    );
}

#[test]
fn a_dialect_is_named_and_is_no_error() {
    for text in [
        "#!/bin/zsh\nfor a (b c) d\n",
        "@test \"a\" {\n  b\n}\n",
        "{% if f(a) %}\nb\n{% endif %}\n",
    ] {
        let found = fixtures::diagnostics::<BashPack>("a.sh", text);
        assert_eq!(found.iter().map(|it| &it.code).collect::<Vec<_>>(), ["dialect"], "{text}");
    }
}
