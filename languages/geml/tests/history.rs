//! The history sidecar, through its public functions.
#![allow(clippy::unwrap_used)]

use std::time::{Duration, SystemTime};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};
use tenon_pack_geml::history::{HistoryError, Sidecar, Spelling, record, record_as};

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn key(unit: &str) -> String {
    format!("@{}", &sha256(unit)[..8])
}

fn at(second: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(second)
}

fn add(sidecar: Option<&str>, text: &str, second: u64) -> Option<String> {
    record_as(Spelling::Bare, sidecar, "doc.geml", text, "edit", at(second)).unwrap().sidecar
}

fn rebuild(text: &str) -> Result<Vec<String>, HistoryError> {
    let sidecar = Sidecar::parse(text)?;
    sidecar.verify()?;
    sidecar.versions().collect()
}

/// Records each text within one second, checks that all come back, and gives the sidecar.
fn check(texts: &[impl AsRef<str>]) -> String {
    let mut texts: Vec<_> = texts.iter().map(AsRef::as_ref).collect();
    let sidecar = texts
        .iter()
        .fold(None, |old: Option<String>, text| add(old.as_deref(), text, 0).or(old))
        .unwrap();
    texts.dedup();
    texts.reverse();
    assert_eq!(rebuild(&sidecar).unwrap(), texts);
    // With one keyframe, the older texts came from patches.
    assert_eq!(sidecar.matches(" keyframe {").count(), 1);
    sidecar
}

/// A sidecar as another tool might write it, with blocks in an unusual order.
fn foreign(newer: &str, patch: &str, blob: &str, older: &str) -> String {
    let (new_hash, old_hash) = (sha256(newer), sha256(older));
    format!(
        "=== revision {{id=\"old\" author=\"tool\" hash=\"sha256:{old_hash}\"}}\n===\n\
         ===== blob {{#b7}}\n{blob}\n===== #b7\n\
         Loose prose.\n=== signature {{by=tool}}\nkept\n===\n\
         ===== keyframe {{id=\"new\" hash=\"sha256:{new_hash}\"}}\n{newer}\n=====\n\
         === revision {{id=\"new\" parent=\"old\" summary=\"a {{b}}\" hash=\"sha256:{new_hash}\"}}\n\
         {patch}\n===\n=== meta\ncurrent = \"new\"\n==="
    )
}

const A: &str = "=== note {#a}\nA\n===\n\n";
const B: &str = "=== note {#b}\nB\n===\n\n";

#[test]
fn reads_every_operation_and_anchor() {
    let newer = format!("{A}{B}same\n\nsame\n\nend");
    let (same, end) = (key("same"), key("end"));
    for (patch, older) in [
        ("delete #a".to_owned(), format!("{B}same\n\nsame\n\nend")),
        (format!("replace {same}~1 <- blob:b7"), format!("{A}{B}same\n\nX\n\nend")),
        (format!("delete {same}\ndelete {same}~1"), format!("{A}{B}end")),
        ("insert <- blob:b7 at-start".to_owned(), format!("X\n\n{newer}")),
        ("insert <- blob:b7 at-end".to_owned(), format!("{newer}\nX\n")),
        ("insert <- blob:b7 after #a".to_owned(), format!("{A}X\n\n{B}same\n\nsame\n\nend")),
        (format!("insert <- blob:b7 before {end}"), format!("{A}{B}same\n\nsame\n\nX\n\nend")),
        ("move #a after #b".to_owned(), format!("{B}{A}same\n\nsame\n\nend")),
        (
            format!("move {same}~1 before #b\nmove {same}~1 at-start"),
            format!("same\n\n{A}same\n\n{B}end"),
        ),
        (
            format!("insert <- blob:b7 after {same}\ndelete {same}"),
            format!("{A}{B}same\n\nX\n\nend"),
        ),
    ] {
        let sidecar = foreign(&newer, &patch, "X\n", &older);
        for sidecar in [sidecar.replace('\n', "\r\n"), sidecar] {
            assert_eq!(rebuild(&sidecar), Ok(vec![newer.clone(), older.clone()]), "{patch}");
        }
    }
}

#[test]
fn keys_follow_the_reference() {
    for (unit, key) in [
        ("=== chart {of=#x #y}\n===", "#x".to_owned()),
        ("=== note {title=\"#1 #ok-2.\"}\n===", "#ok-2".to_owned()),
        ("# Title {#t}\nand text", key("# Title {#t}\nand text")),
        ("=== code\na\n\n====\n=== ", key("=== code\na\n\n====\n=== ")),
    ] {
        let sidecar = check(&[A.to_owned() + "z", format!("{A}{unit}\n \n\nz")]);
        assert!(sidecar.contains(&format!("\ndelete {key}\n")), "{sidecar}");
    }
}

#[test]
fn writes_only_what_changed() {
    let sidecar = check(&[format!("{A}gone\n\n{B}end\n"), format!("{A}{B}END\n")]);
    let patch = format!("\nreplace {} <- blob:b1\ninsert <- blob:b2 after #a\n===\n", key("END"));
    assert!(sidecar.contains(&patch), "{sidecar}");
    assert!(sidecar.contains("=== blob {#b2 lang=geml}\ngone\n\n===\n"), "{sidecar}");
}

#[test]
fn carries_foreign_content_over() {
    let old = foreign("b\n", &format!("replace {} <- blob:b7", key("b")), "a\n", "a\n")
        .replace('\n', "\r\n");
    let new = add(Some(&old), "c\n", 0).unwrap();
    assert!(new.starts_with(&old[..old.find("===== keyframe").unwrap()]));
    assert!(new.contains("{#b8 lang=geml}"));
    assert_eq!(new.matches('\n').count(), new.matches("\r\n").count());
    assert_eq!(rebuild(&new).unwrap(), ["c\n", "b\n", "a\n"]);
    let sidecar = Sidecar::parse(&new).unwrap();
    assert_eq!(sidecar.revisions()[1].summary.as_deref(), Some("a {b}"));
    assert_eq!(sidecar.revisions()[2].author.as_deref(), Some("tool"));
}

#[test]
fn odd_documents_come_back_exactly() {
    let odd = [
        "",
        "\n",
        " \n\t\n",
        "\r",
        "a\rb",
        "a\r\n",
        "a\r\nb\nc\r\r\nd\r",
        "a\n\na\n\na\n",
        "\u{feff}é\n",
        "=== note {#a}\nopen\n\n",
        "=== note {#a}\nx\n=== #a\n\ntail\n",
        "a\n=== b\n===\na\n",
        "a\na\n",
        "======\n",
    ];
    for older in odd {
        for newer in odd {
            check(&[older, newer]);
        }
    }
}

#[test]
fn crlf_is_hashed_as_written() {
    let sidecar = check(&["a\r\nb\r\n"]);
    assert!(
        sidecar.contains(&format!("hash=\"sha256:{}\" newline=\"crlf\"}}", sha256("a\r\nb\r\n")))
    );
}

#[test]
fn ids_are_distinct_when_the_clock_stops_or_goes_back() {
    let mut sidecar = None;
    for (text, second) in [("a", 60), ("b", 60), ("a", 60), ("b", 5)] {
        sidecar = add(sidecar.as_deref(), text, second);
    }
    let text = sidecar.unwrap();
    let sidecar = Sidecar::parse(&text).unwrap();
    let ids: Vec<_> = sidecar.revisions().iter().map(|revision| revision.id.clone()).collect();
    let id = |second, text| format!("19700101T00010{second}Z-{}", &sha256(text)[..8]);
    assert_eq!(ids, [id(1, "b"), id(1, "a"), id(0, "b"), id(0, "a")]);

    let unchanged = record(Some(&text), "doc.geml", "b", "", at(99)).unwrap();
    assert_eq!((&unchanged.id, unchanged.sidecar), (&ids[0], None));
    let far = add(None, "a", 250_000_000_000).unwrap();
    assert!(far.contains("\"90000101T000000Z-"), "{far}");
}

#[test]
fn selects_by_offset_prefix_or_suffix() {
    let text = check(&["a", "b", "c"]);
    let sidecar = Sidecar::parse(&text).unwrap();
    let id = &sidecar.revisions()[1].id;
    for (rev, index) in [("0", 0), ("-2", 2), (id, 1), (&id[..20], 1), (&id[17..], 1)] {
        assert_eq!(sidecar.select(rev), Ok(index), "{rev}");
    }
    for rev in ["-3", "-99999999999999999999", "", "é"] {
        assert!(matches!(sidecar.select(rev), Err(HistoryError::NoSuchRevision { .. })), "{rev}");
    }
    assert!(matches!(
        sidecar.select("1970"),
        Err(HistoryError::AmbiguousRevision { count: 3, .. })
    ));
}

#[test]
fn a_summary_cannot_leave_its_attribute() {
    let recorded =
        record(None, "a\"\n===.geml", "a", "x\" parent=\"y\"}\n===\nhash=", at(0)).unwrap();
    let text = recorded.sidecar.unwrap();
    let summary = Sidecar::parse(&text).unwrap().revisions()[0].summary.clone();
    assert_eq!(summary.as_deref(), Some("x' parent='y'} === hash= "));
}

#[test]
fn a_corrupt_sidecar_is_not_extended() {
    let sound = foreign(A, "replace #a <- blob:b7", "X", "X");
    for (from, to, problem) in [
        ("current =", "now =", "no `meta` block"),
        ("parent=\"old\"", "parent=\"lost\"", "revision lost"),
        ("parent=\"old\"", "parent=\"new\"", "revision new"),
        ("parent=\"old\"", "", "no parent"),
        ("id=\"old\"", "id=\"new\"", "also at line 1"),
        ("signature {by=tool}", "revision {id=\"stray\"}", "not on the chain"),
        ("keyframe {", "snapshot {", "no keyframe"),
        ("blob:b7", "blob:b9", "no blob `b9`"),
        ("replace #a", "swap #a", "not a patch operation"),
        ("\nA\n", "\nZ\n", "does not match its hash"),
        ("author=\"tool\"", "newline=\"cr\"", "not a newline style"),
        ("\"tool\" hash=\"sha256:", "\"tool\" hash=\"md5:", "not a SHA-256"),
        ("\"new\"\n===", "\"new\"\n", "never closed"),
    ] {
        let error = record(Some(&sound.replace(from, to)), "doc.geml", "b", "", at(0)).unwrap_err();
        assert!(error.to_string().contains(problem), "{from}: {error}");
    }
}

#[test]
fn damage_ends_at_the_next_keyframe() {
    let sound = check(&["a", "b", "c", "d"]);
    let id = Sidecar::parse(&sound).unwrap().revisions()[2].id.clone();
    let sound = format!("{sound}\n=== keyframe {{id=\"{id}\"}}\nb\n===\n");
    assert_eq!(rebuild(&sound).unwrap(), ["d", "c", "b", "a"]);
    for damaged in [sound.replace("\nc\n", "\nX\n"), sound.replace(&key("d"), "#lost")] {
        let sidecar = Sidecar::parse(&damaged).unwrap();
        let versions: Vec<_> = sidecar.versions().map(|text| text.unwrap_or("!".into())).collect();
        assert_eq!(versions, ["d", "!", "b", "a"]);
        assert!(sidecar.verify().is_err());
    }
}

fn piece() -> impl Strategy<Value = &'static str> {
    select(
        &[
            A,
            B,
            "\n",
            "\n\n",
            " \n",
            "\r\n",
            "\r",
            "text\n",
            "text\n\n",
            "é",
            "# Title\n\n",
            "===\n",
            "====\n",
            "=== code\n",
            "==== note {#a}\n",
            "=== #a\n",
            "delete #a\n",
            "\"",
        ][..],
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_revision_rebuilds_after_random_edits(
        mut pieces in prop::collection::vec(piece(), 0..30),
        edits in prop::collection::vec(prop::collection::vec((any::<Index>(), 0..3usize, prop::option::of(piece())), 1..5), 1..8),
    ) {
        let mut texts = vec![pieces.concat()];
        for edit in edits {
            for (place, removed, added) in edit {
                let start = place.index(pieces.len() + 1);
                pieces.splice(start..pieces.len().min(start + removed), added);
            }
            texts.push(pieces.concat());
        }
        check(&texts);
    }

    #[test]
    fn damage_never_gives_a_wrong_text(place: Index, removed in 0..40usize, added in piece()) {
        let texts = [format!("{A}x\n\n{B}"), format!("{A}{B}"), format!("{B}y\n")];
        let mut sidecar = check(&texts).into_bytes();
        let start = place.index(sidecar.len());
        sidecar.splice(start..sidecar.len().min(start + removed), added.bytes());
        if let Ok(sidecar) = Sidecar::parse(&String::from_utf8_lossy(&sidecar)) {
            prop_assert!(sidecar.versions().flatten().all(|text| texts.contains(&text)));
        }
    }
}
