//! Tries one edit as a dry run, and checks where and how it changed the text.

#![no_main]

mod case;
#[path = "../input.rs"]
mod input;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use case::{CHOICES, Case};
use tenon_engine::structure::Unparsable;
use tenon_engine::internal::text::{line_start, next_line_start};
use tenon_engine::{
    Edit, Editor, FileOutcome, Note, Operation, Options, Packs, Refusal, Run, StoreOptions, Target,
};
use {
    tenon_pack_geml as _, tenon_pack_json as _, tenon_pack_markdown as _, tenon_pack_python as _,
    tenon_pack_rust as _,
};

static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("TENON_FUZZ_ROOT").expect("`run` sets the root").into());

static EDITOR: LazyLock<Editor> = LazyLock::new(|| {
    let mut store = StoreOptions::new(ROOT.join("state"));
    store.history = false;
    let packs = Packs::linked();
    assert_eq!(packs.loaded().len(), 5);
    Editor::new(Options::new(vec![ROOT.clone()], store), packs).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(case) = Case::read(bytes, EDITOR.packs()) else { return };
    let (text, edit) = (case.source.text(), &case.edit);
    if std::env::var_os("TENON_FUZZ_SHOW").is_some() {
        eprintln!("{text:?}\n{edit:?}");
    }
    std::fs::write(ROOT.join(&edit.path), text).unwrap();
    let outcome = tried(edit);
    if let Some(range) = only_match(&case) {
        check_found(&case, range, &outcome);
    }
    // Reading can change a text, by taking off a byte order mark for one.
    let Some(file) = outcome.ok().filter(|file| file.before.as_deref().unwrap() == text) else {
        return;
    };
    if edit.operation != Operation::Replace {
        check_insert(&case, &file);
    }
    if let Some(range) = only_match(&case).or_else(|| only_item(&case)) {
        check_confined(&case, range, &file);
    }
});

// Left alone, nearly every mutation breaks the file's syntax, and few try another edit on it.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if size < CHOICES || seed.is_multiple_of(3) {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, max_size);
    }
    for [choice, value] in seed.to_le_bytes().as_chunks().0 {
        bytes[usize::from(*choice) % CHOICES] = *value;
    }
    size
});

fn tried(edit: &Edit) -> Result<FileOutcome, Refusal> {
    let mut run = Run::default();
    run.dry_run = true;
    let outcome = EDITOR.edit(std::slice::from_ref(edit), &run);
    if let Err(refusal) = &outcome {
        // Wording a refusal cuts text too.
        let message = refusal.to_string();
        assert!(!matches!(refusal, Refusal::Unparsable(Unparsable::Pack(_))), "{message}");
    }
    outcome.map(|mut outcome| outcome.files.remove(0))
}

fn after(file: &FileOutcome) -> &str {
    file.after.as_deref().unwrap()
}

fn solid(text: &str) -> String {
    text.replace(|character: char| character.is_ascii_whitespace(), "")
}

/// Where the anchor stands, blank space aside, if that is one place.
fn only_match(case: &Case) -> Option<Range<usize>> {
    let (text, target) = (case.source.text(), &case.edit.target);
    let anchor = target.anchor.as_deref().filter(|_| target.item.is_none())?;
    let (haystack, needle) = (solid(text), solid(anchor));
    let start = haystack.find(&needle).filter(|&start| Some(start) == haystack.rfind(&needle))?;
    let mut offsets = (0..text.len()).filter(|&at| !text.as_bytes()[at].is_ascii_whitespace());
    let first = offsets.clone().nth(start)?;
    let last = offsets.nth(start + needle.len().checked_sub(1)?)?;
    (!text.starts_with('\u{feff}')).then_some(first..last + 1)
}

/// The item that is the target, if no other has its name.
fn only_item(case: &Case) -> Option<Range<usize>> {
    let Target { item, anchor, .. } = &case.edit.target;
    let name = &item.as_ref().filter(|_| anchor.is_none())?.name;
    let name = name.to_lowercase();
    let items = case.source.items().unwrap().iter();
    let mut namesakes = items.filter(|item| name.ends_with(&item.name.to_lowercase()));
    let item = namesakes.next().filter(|_| namesakes.next().is_none())?;
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '.');
    is_plain.then(|| item.whole.clone())
}

/// An exact anchor is found, and a replacement takes the match and no more.
fn check_found(case: &Case, range: Range<usize>, outcome: &Result<FileOutcome, Refusal>) {
    let (text, edit) = (case.source.text(), &case.edit);
    let (anchor, content) = (edit.target.anchor.as_ref().unwrap(), edit.content.as_ref().unwrap());
    let is_missed = matches!(outcome, Err(Refusal::NoMatch { .. } | Refusal::Ambiguous { .. }));
    assert!(!(is_missed && text.contains(anchor)), "{outcome:?}");
    if edit.operation != Operation::Replace || content.is_empty() {
        return;
    }
    let spliced = [&text[..range.start], content, &text[range.end..]].concat();
    if let Ok(file) = outcome
        && !file.notes.iter().any(|note| matches!(note, Note::Widened(_) | Note::CleanedAnchor))
    {
        assert_eq!(solid(after(file)), solid(&spliced));
    }
    // With no indentation or line break to adjust, a valid result is the plain splice.
    let is_bare = content.trim_ascii() == content && !content.contains('\n');
    let is_valid = || {
        let content = Some(spliced.clone());
        tried(&Edit::new(&edit.path, Operation::Overwrite, Target::default(), content)).is_ok()
    };
    if is_bare && text[range] == *anchor && is_valid() {
        match outcome {
            Ok(file) => assert_eq!(after(file), spliced),
            Err(refusal) => {
                assert!(matches!(refusal, Refusal::NoSuchOccurrence { .. }), "{refusal}")
            }
        }
    }
}

/// An insert adds its content, and changes nothing else but blank space and commas.
fn check_insert(case: &Case, file: &FileOutcome) {
    let (old, new) = (solid(case.source.text()), solid(after(file)));
    let mut remaining = new.chars();
    assert!(old.chars().all(|old| remaining.any(|new| new == old)), "{:?}", after(file));
    let content = solid(case.edit.content.as_ref().unwrap());
    let [old, new, content] = [old, new, content].map(|text| text.replace(',', ""));
    assert!(new.contains(&content), "{:?}", after(file));
    assert!(case.edit.target.all || new.len() == old.len() + content.len(), "{:?}", after(file));
}

/// Away from the target's lines and the blank space around them, only a list's comma may change.
fn check_confined(case: &Case, target: Range<usize>, file: &FileOutcome) {
    let (text, items) = (case.source.text(), case.source.items().unwrap());
    if file.notes.iter().any(|note| matches!(note, Note::CleanedAnchor)) {
        return;
    }
    let is_moved =
        file.notes.iter().any(|note| matches!(note, Note::Widened(_) | Note::BesideItem(_)));
    let is_delete = case.edit.content.as_deref() == Some("");
    let mut reach = target.clone();
    for item in items {
        let is_around = item.whole.start <= target.end && target.start <= item.whole.end;
        if is_around && (is_moved || is_delete && item.whole.end <= target.end) {
            reach = reach.start.min(item.whole.start)..reach.end.max(item.whole.end);
        }
    }
    let mut above = text[..line_start(text, reach.start)].trim_ascii_end();
    // A statement is no item, but it keeps its attributes and the comments among them.
    while (is_delete || case.edit.operation == Operation::InsertBefore)
        && let (rest, line) = above.split_at(line_start(above, above.len()))
        && ["#[", "//", "@"].iter().any(|marker| line.contains(marker))
    {
        above = rest.trim_ascii_end();
    }
    let below = text[next_line_start(text, reach.end)..].trim_ascii_start();
    let [above, below, new] = [above, below, after(file)].map(|text| text.replace(',', ""));
    let (above, below) = (above.trim_ascii_end(), below.trim_ascii_start());
    assert!(new.strip_prefix(above).is_some_and(|rest| rest.ends_with(below)), "{:?}", after(file));
}
