//! SCSS and Less: what the pack calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_regions, check_verdicts, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_css::CssPack;
use tenon_sdk::limits;

#[test]
fn lists_the_items_of_scss() {
    let text = "@use \"sass:math\" as m;
$gap: 1px !default;
@mixin pad($n: 1) { top: $n; @content; }
@function half($n) { @if $n { $x: 1; } @else { @return 0 } }
%base { @extend a; }
a-#{$b} { &:hover { font: { family: c } } @include m.pad(1); @media (top: $d) { #{$e}: f } }
";
    assert_eq!(
        outline("a.scss", text).join(" | "),
        "import:sass:math | variable:$gap | mixin:pad | property:pad.top | function:half | \
         variable:half.$x | rule:%base | rule:a-#{$b} | rule:a-#{$b}.&:hover | \
         rule:a-#{$b}.&:hover.font | property:a-#{$b}.&:hover.font.family | \
         include:a-#{$b}.m.pad | media:a-#{$b}.(top: $d) | property:a-#{$b}.(top: $d).#{$e}"
    );
}

#[test]
fn lists_the_items_of_less() {
    let text = "@import (css) \"a\";\n@include : b c;\n@set: { top: 0; };
#m(@a; @b) when (@a) { #n(1); #o; &:extend(p); @{q}: 1 }\n";
    assert_eq!(
        outline("a.less", text).join(" "),
        "import:a variable:@include variable:@set property:@set.top mixin:#m include:#m.#n \
         include:#m.#o property:#m.@{q}"
    );
}

#[test]
fn finds_extents() {
    check_items(
        "a.scss",
        &[
            ("mixin:a", "// Apart.\n\n«/// Doc.\n@mixin a(\n  $b, // }\n) ‹{ top: $b; }›»\n"),
            ("variable:$a", "«$a: ‹(\n  b: (c: \"#{d(\"}\")}\"), //e;\n) !default›;»\n"),
            ("include:a.b", "a {\n  «@include b($c)»\n}\n"),
            ("include:b", "«@include b($c) using ($d) ‹{ top: 0 }›»\n"),
            ("property:a.b", "a { «b: ‹url(//c/#{$d}) 宋体›» }\n"),
            ("rule:.中文", "«.中文 ‹{}›»\n"),
        ],
    );
    check_items(
        "a.less",
        &[
            ("mixin:.a", "«.a(@b; @c: 1) when (@b) ‹{ top: @c; }›»\n"),
            ("include:.a", "«.a({ top: 0; });»\n"),
            ("variable:@a", "«@a: ‹~\"b@{c}\"›;»\n"),
        ],
    );
}

#[test]
fn judges_scss() {
    check_verdicts(
        "a.scss",
        &[
            "@if $a {} // b\n@else if $c {} @else {}\n@mixin d { 50% { top: 0 } }",
            "a { /deep/ b { *zoom: 1; top: if(sass($c): 1; else: 2); --d: { e: f } } }",
            "@container #{$a} (width > $b) { .c-#{$d}:#{$e} { top: 0 } }",
            ".-#{$a} { top: #{-1} $-; }",
            "«@import url;",
            "a {}\n«@else {}",
            "a {\n  color: $b\n  «top: 0;\n}",
            "a {\n  @include b\n  «top: 0;\n}",
            "«$a: (b: 1 c: 2);",
            "a {\n  «top: #{$b;\n}\n}",
            "«@mixin ($a) {}",
            "«top: 0;",
        ],
    );
    check_regions::<CssPack>(
        "a.scss",
        "a {\n  «top 0;\n  left: 0;\n  «right: (;\n}\n«@each $b {}\n",
    );
}

#[test]
fn judges_less() {
    check_verdicts(
        "a.less",
        &[
            "@a: b[c=d], e;\n@f: { 1: 2px; 2xs: 0 }\neach(@f, .(@v) { g { top: @v } });",
            "@page :first { top: 0 }\n@media @a and @b { .c(1, 2; 3); }",
            "a {\n  .b()\n  «.c();\n}",
            "@a: 1\n«@b: 2;",
            "a {\n  «color red;\n}",
            "«a {\n  b {}\n",
        ],
    );
}

#[test]
fn a_template_is_named_and_is_no_error() {
    for text in ["---\n---\n@import \"a\";", "a { top: {{ b }}; }"] {
        let found = diagnostics::<CssPack>("a.scss", text);
        assert_eq!(found.iter().map(|it| &it.code).collect::<Vec<_>>(), ["dialect"], "{text}");
    }
}

#[test]
fn deep_code_never_reaches_the_parser() {
    for path in ["a.scss", "a.less"] {
        for opener in ["a{", "("] {
            assert_eq!(diagnostics::<CssPack>(path, &opener.repeat(5000))[0].code, limits::CODE);
        }
        let nested = ["\"#{".repeat(5000), "}\"".repeat(5000)].concat();
        for value in ["- ".repeat(50_000) + "1", "f(".repeat(500) + &")".repeat(500), nested] {
            let found = diagnostics::<CssPack>(path, &format!("a {{ b: {value}; }}"));
            assert!(found.is_empty() || path == "a.less" && value.starts_with('"'), "{found:?}");
        }
    }
}
