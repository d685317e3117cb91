//! Sidecars in both spellings, and the two rules for the keys of their patches.
#![allow(clippy::unwrap_used)]

use std::time::SystemTime;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tenon_pack_geml::history::{Sidecar, Spelling, record, record_as};

const OLD: &str =
    "## Plan {#plan}\nMay.\n\n=== note {#né}\none\n=== #né\n\n=== embed {src=#né}\n===\n";

/// Starts a sidecar in `spelling`, and adds to it with the default one.
fn history(spelling: Spelling, texts: &[&str]) -> String {
    let time = SystemTime::UNIX_EPOCH;
    let first = record_as(spelling, None, "a.geml", texts[0], "edit", time).unwrap().sidecar;
    texts[1..].iter().fold(first.unwrap(), |old, text| {
        record(Some(&old), "a.geml", text, "edit", time).unwrap().sidecar.unwrap_or(old)
    })
}

fn rebuild(text: &str) -> Vec<String> {
    let sidecar = Sidecar::parse(text).unwrap();
    sidecar.verify().unwrap();
    sidecar.versions().map(Result::unwrap).collect()
}

fn changed() -> String {
    OLD.replace("May", "June").replace("one", "two").replace("src=#né}", "src=#né hidden}")
}

#[test]
fn a_new_sidecar_is_prefixed_and_declares_its_profile() {
    let sidecar = record(None, "a.geml", OLD, "", SystemTime::UNIX_EPOCH).unwrap().sidecar.unwrap();
    for part in
        ["profile           = \"geml-history/v1\"", "= history-keyframe {", "= history-revision {"]
    {
        assert!(sidecar.contains(part), "{sidecar}");
    }
}

#[test]
fn a_bare_sidecar_stays_bare() {
    let sidecar = history(Spelling::Bare, &[OLD, &changed()]);
    assert!(
        sidecar.contains("= blob {")
            && !sidecar.contains("= history-")
            && !sidecar.contains("profile")
    );
    assert_eq!(rebuild(&sidecar), [&changed(), OLD]);
}

#[test]
fn a_prefixed_patch_names_units_by_the_ids_that_they_declare() {
    let sidecar = history(Spelling::Prefixed, &[OLD, &changed()]);
    assert!(sidecar.contains("\nreplace #plan <- blob:b1\ndelete #né\ndelete @"), "{sidecar}");
    assert_eq!(rebuild(&sidecar), [&changed(), OLD]);
}

#[test]
fn a_prefixed_sidecar_may_hold_patches_of_both_rules() {
    let mut sidecar = history(Spelling::Bare, &[OLD, &changed()]);
    for kind in ["revision", "keyframe", "blob"] {
        sidecar = sidecar.replace(&format!("= {kind} {{"), &format!("= history-{kind} {{"));
    }
    let longer = record(Some(&sidecar), "a.geml", OLD, "", SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(rebuild(&longer.sidecar.unwrap()), [OLD, &changed(), OLD]);
}

#[test]
fn a_prefixed_summary_has_escapes() {
    let sidecar = history(Spelling::Prefixed, &[OLD]).replace("\"edit\"", r#""a\" hash=\"b\\""#);
    let sidecar = Sidecar::parse(&sidecar).unwrap();
    assert_eq!(sidecar.revisions()[0].summary.as_deref(), Some(r#"a" hash="b\"#));
}

const LINES: [&str; 10] = [
    "",
    "",
    "a",
    "## T {#a}",
    "=== note {#a}",
    "===note {#é}",
    "===",
    "=== #a",
    "====#é",
    "=== x {k=#a}",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_prefixed_revision_rebuilds(
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(&LINES[..]), 0..12), 1..5)
    ) {
        let texts: Vec<_> = texts.iter().map(|lines| lines.join("\n")).collect();
        let mut texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let sidecar = history(Spelling::Prefixed, &texts);
        texts.dedup();
        texts.reverse();
        prop_assert_eq!(rebuild(&sidecar), texts);
    }
}
