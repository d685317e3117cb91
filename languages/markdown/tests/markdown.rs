//! The sections of Markdown texts.

use fixtures::{check, check_items, outline};
use tenon_fixtures as fixtures;
use tenon_pack_markdown::MarkdownPack;

#[test]
fn every_text_is_valid() {
    for path in ["a.md", "a.markdown", "a.mdown", "a.mkd"] {
        check::<MarkdownPack>(path, &["", "```\n[a](<b\n<!-- |"]);
    }
}

#[test]
fn a_section_ends_at_its_last_line_that_is_not_blank() {
    check_items(
        "a.md",
        &[
            ("section:A", "Lead\n\n«# A\n\n‹a\n\n## B\nb  ›»\n \t\n\n# C\n"),
            ("section:A.B", "# A\n«### B ###\n‹b›»\n## C\n"),
            ("section:A", "«# A»\n\n  # B\n"),
            ("section:B", "# A\n\n  «# B»"),
            ("section:A", "«# A\r\n\r\n‹    code›»\r\n\r\n# B\r\n"),
            ("section:A b.é", "A\nb\n===\n\n«é\n---\n‹ü›»"),
            ("section:A", "---\nx: 1\n---\n«# A\n‹[a]: b›»\n"),
        ],
    );
}

#[test]
fn a_heading_inside_another_block_starts_no_section() {
    for text in [
        "```sh\n# no\n```\n# A\n",
        "    # no\n\n# A\n",
        "> # no\n\n# A\n",
        "- # no\n\n  ## no\n\n# A\n",
        "<!--\n# no\n-->\n<div>\n# no\n</div>\n\n# A\n",
        "---\n# no\ntitle: no\n---\n# A\n",
        "---\r\n# no\r\n...\r\n# A\r\n",
        "+++\n# no\n+++\n# A\n",
        "| a |\n|---|\n| b |\n---\n# A\n",
        "#no\n\n# A\n",
    ] {
        assert_eq!(outline("a.md", text), ["section:A"], "{text:?}");
    }
}

#[test]
fn rules_are_not_front_matter() {
    for text in ["---\n\n# A\n\n---\n", "---\n# A\n", "a\n\n---\n# A\n---\n"] {
        assert_eq!(outline("a.md", text), ["section:A"], "{text:?}");
    }
}

#[test]
fn a_name_is_the_headings_plain_text() {
    for (heading, name) in [
        ("# The `run`  *command*", "The run command"),
        ("# [Fish](a.md) &amp; ~~chips~~ <a id=\"x\"></a>", "Fish & chips"),
        ("# Setup {#install .wide}", "Setup"),
        ("# GET /users/{id}", "GET /users/{id}"),
        ("# `{#if}`", "{#if}"),
        ("#", ""),
    ] {
        assert_eq!(outline("a.md", heading), [format!("section:{name}")]);
    }
}
