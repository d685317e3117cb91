//! Tries a patch as a dry run. The fields are a file's text, a patch, and another text.

#![no_main]

mod input;

use std::path::PathBuf;
use std::sync::LazyLock;

use tenon_engine::{Editor, Options, Outcome, Packs, Refusal, Run, StoreOptions};

static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("TENON_FUZZ_ROOT").expect("`run` sets the root").into());

static EDITOR: LazyLock<Editor> = LazyLock::new(|| {
    let mut store = StoreOptions::new(ROOT.join("state"));
    store.history = false;
    let mut options = Options::new(vec![ROOT.clone()], store);
    options.protected.push(ROOT.join("state"));
    Editor::new(options, Packs::linked()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [old, patch, new] = input::fields(bytes);
    std::fs::write(ROOT.join("a"), &old).unwrap();
    if let Ok(outcome) = tried(&patch) {
        check_nothing_is_made_up(&outcome, &old, &patch);
    }
    // The library that makes the diff ends a line at a lone return, and git does not.
    let is_plain = |text: &str| !text.replace("\r\n", "").contains(['\0', '\r', '\u{feff}', '…']);
    if old != new && is_plain(&old) && is_plain(&new) && !new.is_empty() {
        check_true_diff(&old, &new);
    }
});

fn tried(patch: &str) -> Result<Outcome, Refusal> {
    let mut run = Run::default();
    run.dry_run = true;
    // Wording a refusal cuts text too.
    EDITOR.apply_patch(patch, &run).inspect_err(|refusal| drop(refusal.to_string()))
}

/// Each line of a result is one of the file's, or one of the patch's.
fn check_nothing_is_made_up(outcome: &Outcome, old: &str, patch: &str) {
    let bare = |line: &str| line.replace(['\u{feff}', '\r'], "").trim().to_owned();
    let (old, patch) = (bare(old), bare(patch));
    for line in outcome.files.iter().flat_map(|file| &file.after).flat_map(|text| text.lines()) {
        assert!(old.contains(&bare(line)) || patch.contains(&bare(line)), "{line:?}");
    }
}

fn check_true_diff(old: &str, new: &str) {
    let patch =
        similar::TextDiff::from_lines(old, new).unified_diff().header("a/a", "b/a").to_string();
    match tried(&patch) {
        Ok(outcome) => assert_eq!(outcome.files[0].after.as_deref().unwrap(), new, "{patch}"),
        Err(refusal) => assert!(matches!(refusal, Refusal::Placeholder(_)), "{patch}\n{refusal}"),
    }
}
