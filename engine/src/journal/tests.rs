use std::fs;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::statements::Cached;
use super::*;
use crate::commit::ChangeKind;
use crate::commit::fixture::Fixture;

fn versions(before: Option<&str>, after: Option<&str>) -> Versions {
    Versions::of_texts(before.map(str::to_owned), after.map(str::to_owned))
}

fn walked(fixture: &Fixture, name: &str) -> Vec<(ChangeId, Versions)> {
    let mut all = Vec::new();
    let visit = |record: &ChangeRecord, versions: &Versions| {
        all.push((record.id, versions.clone()));
        ControlFlow::Continue(())
    };
    fixture.store.journal().walk(&fixture.path(name), visit).unwrap();
    all
}

#[test]
fn undo_steps_back_from_another_process() {
    let mut fixture = Fixture::new();
    let ids = [fixture.edit("a", "1"), fixture.edit("a", "2")];
    fixture.restart();
    fixture.undo("a");
    let (journal, path) = (fixture.store.journal(), fixture.path("a"));
    let changes = journal.changes(&path, 9).unwrap();
    let flags: Vec<_> = changes.iter().map(|c| (c.is_undo, c.undone, c.by_other_process)).collect();
    assert_eq!(flags, [(true, false, false), (false, true, true), (false, false, true)]);
    assert!(changes.is_sorted_by(|newer, older| newer.time > older.time));
    assert_eq!(changes[1].call.as_deref(), Some("{}"));
    assert_eq!(journal.newest_undoable(&path).unwrap().unwrap().id, ids[0]);
    assert_eq!(ids.map(|id| journal.left_as(id, &fixture.snapshot("a")).unwrap()), [true, false]);
    let states = [None, Some("2"), Some("")].map(|text| journal.was_state(&path, text).unwrap());
    assert_eq!(states, [true, true, false]);
    assert_eq!(journal.change(ChangeId(u64::MAX)).unwrap(), None);
}

#[test]
fn a_retarget_replaces_its_edit() {
    let fixture = Fixture::new();
    fixture.put("a", "x y");
    let of = fixture.edit("a", "X y");
    let kind = ChangeKind::Retarget { of, base: Some("x y") };
    let id = fixture.commit(kind, &[("a", Some("x Y"))]).unwrap();
    assert!(id > of);
    assert_eq!(fixture.store.journal().change(of).unwrap(), None);
    assert_eq!(walked(&fixture, "a"), [(id, versions(Some("x y"), Some("x Y")))]);
}

#[test]
fn a_deleted_file_comes_back_in_its_encoding() {
    let fixture = Fixture::new();
    fixture.put("a", b"\xff\xfea\0");
    for by_undo in [true, false] {
        fixture.commit(ChangeKind::Edit, &[("a", None)]).unwrap();
        match by_undo {
            true => fixture.undo("a"),
            false => drop(fixture.commit(ChangeKind::Revert, &[("a", Some("a"))]).unwrap()),
        }
        assert_eq!(fixture.bytes("a").unwrap(), b"\xff\xfea\0");
    }
}

#[test]
fn an_undo_past_later_changes_restores_undeclared_bytes() {
    let fixture = Fixture::new();
    fixture.put("a", b"caf\xe9\n1\n");
    let of = fixture.edit("a", "cafe\n1\n");
    fixture.put("a", "cafe\n2\n");
    fixture.commit(ChangeKind::Undo { of }, &[("a", Some("café\n2\n"))]).unwrap();
    assert_eq!(fixture.bytes("a").unwrap(), b"caf\xe9\n2\n");
}

#[test]
fn a_folder_lists_its_own_changes_once_each() {
    let fixture = Fixture::new();
    let batch =
        fixture.commit(ChangeKind::Edit, &[("s/a", Some("")), ("s/t/b", Some(""))]).unwrap();
    let (_, _, last) =
        (fixture.edit("s2/a", ""), fixture.edit("s.a", ""), fixture.edit("s/a", "1"));
    let under = fixture.store.journal().changes_under(&fixture.path("s"), 9).unwrap();
    assert_eq!(
        under.iter().map(|c| (c.id, c.paths.len())).collect::<Vec<_>>(),
        [(last, 1), (batch, 2)]
    );
}

#[test]
fn held_calls_are_shared_bounded_and_dropped_by_a_commit() {
    let mut fixture = Fixture::new();
    fixture.edit("edited", "text");
    for name in ["edited".to_owned()].into_iter().chain((0..=256).map(|n| n.to_string())) {
        fixture.store.journal().hold(&[fixture.path(&name)], Held::Call("call")).unwrap();
    }
    fixture.restart();
    fixture.edit("1", "text");
    let held = ["edited", "0", "1", "2"]
        .map(|name| fixture.store.journal().held(&fixture.path(name)).unwrap());
    assert_eq!(held, [Some(String::new()), None, None, Some("call".to_owned())]);
}

fn count(fixture: &Fixture, sql: &str) -> i64 {
    fixture.store.journal().read(|db| db.number(sql, [])).unwrap().unwrap()
}

#[test]
fn a_file_keeps_its_newest_changes_and_a_batch_stays_whole() {
    let fixture = Fixture::with(|options| options.max_changes_per_file = 3);
    let batch = fixture.commit(ChangeKind::Edit, &[("hot", Some("")), ("cold", Some(""))]).unwrap();
    let ids: Vec<_> = (0..800).map(|n| fixture.edit("hot", &n.to_string())).collect();
    assert_eq!(fixture.history("hot"), [ids[799], ids[798], ids[797]]);
    assert_eq!(walked(&fixture, "hot")[2].1, versions(Some("796"), Some("797")));
    let in_hot = fixture.store.journal().versions(batch, &fixture.path("hot")).unwrap();
    assert_eq!(in_hot, Some(versions(None, Some(""))));
    assert_eq!(count(&fixture, "SELECT count(*) FROM changes"), 4);
    assert_eq!(count(&fixture, "SELECT count(*) FROM segments"), 3);
}

#[test]
fn a_full_history_can_be_undone_to_its_start() {
    let fixture = Fixture::with(|options| options.max_changes_per_file = 4);
    (0..6).for_each(|n| _ = fixture.edit("a", &n.to_string()));
    (0..4).for_each(|_| fixture.undo("a"));
    assert_eq!((fixture.text("a").unwrap().as_str(), fixture.history("a").len()), ("1", 8));
    (0..5).for_each(|n| _ = fixture.edit("a", &format!("again {n}")));
    assert_eq!(fixture.history("a").len(), 4);
    assert_eq!(count(&fixture, "SELECT count(*) FROM changes"), 4);
}

#[test]
fn damage_anywhere_in_the_journal_never_stops_an_edit() {
    let mut fixture = Fixture::with(|options| options.max_changes_per_file = 3);
    (0..12).for_each(|n| _ = fixture.edit(["a", "b"][n % 2], &n.to_string()));
    fixture.restart();
    let path = fixture.options.state_dir.join("journal.sqlite");
    let sound = fs::read(&path).unwrap();
    // Pages keep their headers at the start and their rows at the end.
    let places = (0..sound.len()).filter(|at| !(24..4096 - 120).contains(&(at % 4096)));
    for at in places.step_by(7) {
        let mut damaged = sound.clone();
        damaged[at] ^= [0x01, 0x10, 0xff][at % 3];
        fixture.restart();
        _ = fs::remove_file(path.with_extension("sqlite-wal"));
        fs::write(&path, damaged).unwrap();
        fixture.put("a", "10");
        let committed = fixture.commit(ChangeKind::Edit, &[("a", Some("new"))]);
        assert!(committed.is_ok(), "byte {at}: {committed:?}");
    }
}

#[test]
fn the_oldest_changes_go_when_the_journal_is_full() {
    let fixture = Fixture::with(|options| options.max_bytes = 400_000);
    for n in 0..40 {
        fixture.edit(&n.to_string(), &"x".repeat(50_000));
    }
    assert_eq!([0, 35, 39].map(|n| fixture.history(&n.to_string()).len()), [0, 1, 1]);
    assert!(count(&fixture, "PRAGMA page_count") * 4096 < 500_000);
    assert!(count(&fixture, "SELECT count(*) FROM files") < 8);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_series_of_commits_rebuilds_every_kept_version(
        max in 1..30usize,
        actions in prop::collection::vec((0..8, 0..2000usize, 0..2000usize, 0..900usize), 1..30),
    ) {
        let fixture = Fixture::with(|options| options.max_changes_per_file = max);
        let mut expected: Vec<(ChangeId, Versions)> = Vec::new();
        let mut undos = Vec::new();
        for (n, (action, first, second, size)) in actions.into_iter().enumerate() {
            let mut before = fixture.text("a");
            let mut text = before.clone().unwrap_or_default();
            for at in [first, second] {
                let at = text.floor_char_boundary(at);
                text.replace_range(at..text.floor_char_boundary(at + n), &format!("{n}é\n").repeat(size / 4));
            }
            let (kind, after) = match (action, expected.last().cloned()) {
                (0, _) => {
                    fixture.put("a", format!("{}{text}", if size % 2 == 0 { "\u{feff}" } else { "" }));
                    continue;
                }
                (1, _) => (ChangeKind::Edit, None),
                (2, Some((of, versions))) => (ChangeKind::Undo { of }, versions.before),
                (3, Some((of, versions))) => {
                    expected.pop();
                    before = versions.before;
                    (ChangeKind::Retarget { of, base: before.as_deref() }, Some(text))
                }
                _ => (ChangeKind::Edit, Some(text)),
            };
            let is_undo = matches!(kind, ChangeKind::Undo { .. });
            let id = fixture.commit(kind, &[("a", after.as_deref())]).unwrap();
            prop_assert_eq!(&fixture.text("a"), &after);
            expected.push((id, Versions::of_texts(before, after)));
            undos.extend(is_undo.then_some(id));
            while expected.iter().filter(|(id, _)| !undos.contains(id)).count() > max {
                expected.remove(0);
            }
        }
        fixture.put("a", "whatever is on disk now");
        expected.reverse();
        prop_assert_eq!(&walked(&fixture, "a"), &expected);
        for (id, versions) in expected {
            prop_assert_eq!(fixture.store.journal().versions(id, &fixture.path("a")).unwrap(), Some(versions));
        }
    }
}
