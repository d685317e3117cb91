//! Reads a `.gemlhistory` sidecar, then records texts in it and reads them back.
//!
//! Fields: the sidecar, a summary, and three texts. If the sidecar is refused, they start a new one.

#![no_main]

mod input;

use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tenon_pack_geml::history::{Sidecar, record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [sidecar, summary, texts @ ..] = input::fields::<5>(bytes);
    let mut history = History::read(sidecar);
    if let Some(history) = &history {
        let sidecar = Sidecar::parse(&history.sidecar).unwrap();
        assert!(sidecar.select(&summary).ok().is_none_or(|index| index < history.versions.len()));
    }
    for text in texts {
        history = Some(recorded(history, &text, &summary));
    }
});

struct History {
    sidecar: String,
    /// Each revision's id, with its text if that can be rebuilt.
    versions: Vec<(String, Option<String>)>,
    is_sound: bool,
}

impl History {
    fn read(text: String) -> Option<Self> {
        let sidecar = Sidecar::parse(&text).ok()?;
        let texts: Vec<_> = sidecar.versions().map(Result::ok).collect();
        assert_eq!(texts.len(), sidecar.revisions().len());
        assert!(texts[0].is_some(), "parsing vouches for the newest text");
        let is_sound = sidecar.verify().is_ok();
        assert!(!is_sound || texts.iter().all(Option::is_some));
        let versions = sidecar.revisions().iter().zip(texts).map(|(revision, text)| {
            assert!(text.iter().all(|text| has_hash(text, &revision.hash)), "{text:?}");
            (revision.id.clone(), text)
        });
        Some(Self { versions: versions.collect(), is_sound, sidecar: text })
    }
}

/// A text with mixed line ends is hashed with one style of them.
fn has_hash(text: &str, hash: &str) -> bool {
    let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
    [text, &lines.join("\n"), &lines.join("\r\n")].into_iter().any(|text| {
        let digest: String =
            Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        hash.eq_ignore_ascii_case(&format!("sha256:{digest}"))
    })
}

/// Recording gives the text back, and loses no earlier one.
fn recorded(old: Option<History>, text: &str, summary: &str) -> History {
    let time = UNIX_EPOCH + Duration::from_secs(1_800_000_000);
    let existing = old.as_ref().map(|old| old.sidecar.as_str());
    let outcome = record(existing, summary, text, summary, time).unwrap();
    let newest = (outcome.id, Some(text.to_owned()));
    let Some(sidecar) = outcome.sidecar else {
        let old = old.unwrap();
        assert_eq!(old.versions[0], newest);
        return old;
    };
    let new = History::read(sidecar).expect("a recorded sidecar can be read");
    let (earlier, was_sound) = old.map_or((Vec::new(), true), |old| (old.versions, old.is_sound));
    assert_eq!(new.versions, [vec![newest], earlier].concat());
    assert_eq!(new.is_sound, was_sound);
    new
}
