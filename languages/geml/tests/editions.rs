//! What the current GEML specification added or changed, and what stays valid from before it.
#![allow(clippy::unwrap_used)]

use tenon_pack_geml::document::Document;
use tenon_pack_geml::edit::{self, Part, Plan};
use tenon_sdk::Siblings;

struct Folder;

impl Siblings for Folder {
    fn read(&self, path: &str) -> Option<String> {
        let text = match path {
            "b.geml" => "# Far_away\n=== data {#d}\n{\"k\": [1]}\n===\n",
            "sub/ping.geml" => "=== embed {src=../pong.geml}\n===\n",
            "pong.geml" => "=== embed {src=sub/ping.geml}\n===\n",
            "log.jsonl" => "{\"x\": \"a\", \"y\": 1}\noops\n",
            "rows.csv" => "x,y\na,1\n",
            _ => return None,
        };
        Some(text.to_owned())
    }
}

/// Expects these diagnostics, with either line ending. `3 code` is an error and `3 code?` a warning.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let found = Document::parse(&text).check(&Folder).into_iter().map(|one| {
            let line = text[..one.range.start].matches('\n').count() + 1;
            format!("{line} {}{}", one.code, if one.is_error() { "" } else { "?" })
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{text}");
    }
}

fn ids(text: &str) -> Vec<String> {
    Document::parse(text).blocks().iter().map(|block| block.id.clone()).collect()
}

fn applied(text: &str, plan: &Plan) -> String {
    let mut new = text.to_owned();
    for (range, content) in plan.splices.iter().rev() {
        new.replace_range(range.clone(), content);
    }
    plan.confirm(&Document::parse(text), &Document::parse(&new)).unwrap();
    new
}

#[test]
fn a_heading_answers_to_the_id_of_either_edition() {
    check("# a_b\n# Žluť\n[[#a_b]] [[#ab]] [[#zlut]] [[#žluť]] [[b.geml#far_away]]\n", &[]);
    check("=== meta\nk = V\n===\n# {{k}} x\n[[#k-x]] [[#v-x]]\n", &[]);
    check("# a_b\n# ab\n[[#a_b]]\n", &[]);
    assert_eq!(ids("# a_b\n# ab\n# c_d\n####### e\n"), ["a_b", "ab", "cd"]);
    check("# a_b\n# a_b\n", &["2 duplicate-id"]);
    check("# T {#caf\u{e9}}\n[[#cafe\u{301}]]\n", &[]);
}

#[test]
fn what_only_the_earlier_edition_allows_is_a_warning() {
    check("# Café\n# Cafe\n", &["2 duplicate-id?"]);
    check("===note\n", &["1 unterminated-block?"]);
    check("```\n# In\n```\n[[#in]]\n", &["1 unresolved-reference?"]);
    check("# Café\n# Cafe\n[[#x]]\n", &["2 duplicate-id", "3 unresolved-reference"]);
    check(
        "\n![[#a]] ![x](b.geml)\n# A\n",
        &["2 media-target-is-document?", "2 inline-transclusion-not-inline?"],
    );
    check("=== code {src=a.rs .k k=1}\nx\n===\n", &["1 duplicate-name?", "1 code-src-and-body?"]);
    check(
        "=== meta {#meta}\nk = 1\n===\n=== meta\nk = 2\n===\n",
        &["1 reserved-id?", "4 duplicate-meta-key?"],
    );
}

#[test]
fn fences_and_headings_fold() {
    check("a\n=== table {#t\\\n format=csv compute=\"B = \\\n A\"}\nA\n1\n===\n[[#t]]\n", &[]);
    check("## T \\\n  {#t \\\n .x}\n=== note \\\n{#n} \\\n\n===\n[[#t]] [[#n]]\n", &[]);
    check("=== code {#c}\n=== x \\\n===\n[[#c]]\n", &[]);
    let text = "=== note {#n \\\n  .a}\nx\n===\n";
    let write = |content, part| {
        applied(text, &edit::write(&Document::parse(text), "n", content, part).unwrap())
    };
    assert_eq!(write("y", Part::Body), "=== note {#n \\\n  .a}\ny\n===\n");
    assert_eq!(write("=== text {.b \\\n .c}", Part::Head), "=== text {#n .b \\\n .c}\nx\n===\n");
}

#[test]
fn lines_are_read_as_the_current_edition_says() {
    check("===note {#a}\n===#a\n[[#a]]\n", &[]);
    check("\u{feff}# A\n[[#a]]\n", &[]);
    check("# A\r[[#a]]\r", &[]);
    check("```sh\n# a\n# a\n=== note\n```\n", &[]);
    check("```\n# a\n[[#a]]\n", &[]);
    check("- `a\n  [[#x]]`\n", &[]);
    check("[a](no\nlink)\n", &[]);
    check("=== note {k=\"a \\\" b\" #n}\n===\n# T {k=\"\\\"\" #t}\n[[#n]] [[#t]]\n", &[]);
    check("=== note {k=\"C:\\\" #n}\n===\n[[#n]]\n", &[]);
    check("=== note {#n}\n===\n[^n]: see it\n", &[]);
    check("=== meta\n9x = a\n===\n{{9x}} {{8x}} [[#meta]]\n", &[]);
    check("[a](sub/)\n", &["1 unresolvable-document"]);
    assert_eq!(
        Document::parse("=== meta\nk = 1\n===\n=== meta\nk = 2\n===\n").meta("k"),
        Some("1")
    );
}

#[test]
fn prose_has_addresses() {
    let text = "# H\na\n=== math {#m}\n===\nb\n=== math {#n}\n===\nc\n# Next\n";
    check(&format!("{text}[[#h-before-m]] [[#m-between-n]] [[#h-after-n]]"), &[]);
    check(&format!("{text}[[#h-before-n]]"), &["10 unresolved-reference"]);
}

#[test]
fn coordinates_are_followed() {
    let table = "=== table {#t format=csv delim=;}\nA;B c\n1;2\n===\n";
    check(
        &format!("{table}[[#t[1][\"B c\"]]] ![[#t[1]]] [a](#t[\"A\"]) [[b.geml#d[\"k\"][0]]]"),
        &[],
    );
    check(&format!("{table}[a](#t[2]) [a](b.geml#d[\"z\"])"), &["5 unresolved-reference"; 2]);
    check(
        &format!("{table}=== embed {{src=#t[\"A\"]}}\n===\n"),
        &["5 embed-target-not-projectable"],
    );
    check(&format!("{table}=== view {{#v src=#t}}\n===\n[[#v[9]]]"), &["7 tenon-not-evaluated?"]);
    check("=== meta\nk = 1\n===\n![[#meta[\"k\"]]]\n", &[]);
}

#[test]
fn data_is_parsed() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for (attributes, body, expected) in [
        ("", "{\"a\": [1, null]}", &[][..]),
        ("", "{\n\"a\": 1,\n}", &["4 data-parse"]),
        ("", "{\"a\": 1, \"a\": 2}", &["2 data-parse"]),
        ("", "1e400", &["2 data-parse"]),
        ("", "", &["1 data-parse"]),
        ("", &nested(127), &[]),
        ("", &nested(200), &[]),
        ("", &nested(201), &["2 data-parse"]),
        ("format=jsonl", "1\n\nx\n2 3", &["4 data-parse", "5 data-parse"]),
        ("format=yaml", "a: [", &["1 data-format-no-engine?"]),
        ("format=ini", "a", &["1 unknown-data-format?"]),
        ("schema=b.geml#d", "1", &[]),
        ("schema=#x", "1", &["1 unresolved-reference"]),
        ("schema=s.json", "1", &["1 bad-data-schema"]),
        ("src=log.jsonl", "1", &["1 data-src-and-body"]),
        ("src=log.jsonl", "", &["1 data-parse"]),
        ("src=log.jsonl#L1", "", &[]),
        ("src=log.jsonl#L1-3", "", &["1 bad-source-range"]),
        ("src=gone.json", "", &["1 unresolvable-data-source"]),
        ("src=ftp://a/b.json", "", &["1 unresolvable-data-source"]),
        ("src=https://a/b.json", "", &[]),
        ("src=a.tres", "", &["1 data-format-no-engine?"]),
    ] {
        check(&format!("=== data {{{attributes}}}\n{body}\n===\n"), expected);
    }
}

#[test]
fn embeds_and_views_need_a_source() {
    for (head, expected) in [
        ("embed {src=b.geml}", &[][..]),
        ("embed {src=#n part=tail}", &["1 bad-embed-part?"]),
        ("embed", &["1 embed-missing-src"]),
        ("embed {src=#x}", &["1 unresolved-reference"]),
        ("embed {src=b.geml#x}", &["1 unresolved-cross-document-reference"]),
        ("embed {src=c.geml}", &["1 unresolvable-document"]),
        ("embed {src=rows.csv}", &["1 embed-target-not-geml"]),
        ("embed {src=javascript:x}", &["1 unsafe-embed-scheme"]),
        ("embed {#e src=#e}", &["1 transclusion-cycle"]),
        ("embed {src=sub/ping.geml}", &["1 transclusion-cycle"]),
        ("view {src=rows.csv where=\"y > 1\"}", &["1 tenon-not-evaluated?"]),
        ("view", &["1 view-missing-src"]),
        ("view {src=gone.csv}", &["1 unresolvable-table-source"]),
        ("view {src=#n}", &["1 view-source-not-a-relation"]),
        ("view {#v src=#v}", &["1 view-source-cycle"]),
    ] {
        check(&format!("=== {head}\n===\n=== note {{#n}}\n===\n"), expected);
    }
    check("# H\n=== embed {src=#h}\n===\n", &["2 transclusion-cycle"]);
    check("# H\n=== embed {src=#h part=head}\nx\n===\n", &["2 ignored-embed-body?"]);
}

#[test]
fn a_chart_draws_records_and_files() {
    let data = "=== data {#d}\n[{\"x\": \"a\", \"y\": 1, \"z\": []}]\n===\n";
    for (attributes, expected) in [
        ("data=#d y=y", &[][..]),
        ("data=#d y=z", &["1 chart-data-not-records"]),
        ("data=#d y=x", &["1 chart-non-numeric-value"]),
        ("data=b.geml#d y=k", &["1 chart-data-not-records"]),
        ("data=rows.csv y=y", &[]),
        ("data=rows.csv y=z", &["1 chart-unknown-column"]),
        ("data=gone.csv y=y", &["1 unresolvable-table-source"]),
        ("data=https://a/b.csv y=z", &[]),
    ] {
        check(
            &format!("=== diagram {{format=geml-chart type=bar x=x {attributes}}}\n===\n{data}"),
            expected,
        );
    }
}

#[test]
fn a_profile_may_read_its_own_blocks() {
    let text = "=== meta\nprofile = \"a-b/v1\"\n===\n==== a-form\n=== a-field {#f}\n===\n====\n[[#f]] [[#g]]\n";
    check(
        text,
        &[
            "1 unrecognized-vocabulary?",
            "4 unknown-block-type?",
            "8 tenon-not-evaluated?",
            "8 unresolved-reference",
        ],
    );
}

#[test]
fn a_rename_reaches_every_kind_of_reference() {
    let text = "# H\nx\n=== table {#OLD format=csv}\nA\n1\n===#OLD\n[^OLD]: ![[#OLD[1][\"#old\"]]] [[#h-before-OLD]]\n\
        === embed {hidden \\\n src=\"#OLD\"}\n===\n=== view {src=#OLD}\n===\n=== data {schema=#OLD}\n\"#old\"\n===\n\
        === embed {src=#OLD[1]}\n===\n=== embed {src=b.geml#old}\n===\n";
    let old = text.replace("OLD", "old");
    let plan = edit::rename(&Document::parse(&old), "old", "new", |_| false).unwrap();
    assert_eq!(applied(&old, &plan), text.replace("OLD", "new"));
}

#[test]
fn a_rewritten_heading_keeps_both_of_its_ids() {
    let (old, new) = ("# a_b\nx\n", "# a_b\ny\n");
    for id in ["a_b", "ab"] {
        assert_eq!(
            applied(old, &edit::write(&Document::parse(old), id, new, Part::Whole).unwrap()),
            new
        );
    }
}
