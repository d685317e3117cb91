use std::fs;

use super::disk::Disk;
use super::fixture::{Fixture, change};
use super::locks::{LockFolder, stripes_of};
use super::plan::Plan;
use super::*;

#[test]
fn undoing_a_create_removes_only_the_folders_that_it_made() {
    let fixture = Fixture::with(|options| options.fsync = true);
    fs::create_dir(fixture.raw("old")).unwrap();
    fixture.edit("old/new/deep/a", "text");
    assert_eq!(fixture.text("old/new/deep/a").unwrap(), "text");
    fixture.undo("old/new/deep/a");
    assert_eq!(fs::read_dir(fixture.raw("old")).unwrap().count(), 0);
}

#[test]
fn a_file_changed_since_the_read_fails_the_whole_change() {
    let fixture = Fixture::new();
    ["a", "gone", "z"].iter().for_each(|name| fixture.put(name, "old"));
    let snapshots = ["a", "gone", "new/b", "z"].map(|name| fixture.snapshot(name));
    let locked = fixture.store.lock(&snapshots.clone().map(|s| s.path().clone())).unwrap();
    fixture.put("z", "OLD");
    let texts = [Some("new"), None, Some("new"), Some("new")];
    let error = locked.commit(change(ChangeKind::Edit, snapshots.iter().zip(texts))).unwrap_err();
    assert!(matches!(error, CommitError::ChangedOnDisk { path } if path == "z"));
    assert_eq!(fixture.listing(), ["a", "gone", "z"]);
    assert_eq!(["a", "gone", "z"].map(|name| fixture.text(name).unwrap()), ["old", "old", "OLD"]);
    assert_eq!(fixture.history("a"), []);
}

#[test]
fn a_write_must_be_locked_and_single() {
    let fixture = Fixture::new();
    let twice = fixture.commit(ChangeKind::Edit, &[("a", Some("1")), ("./a", Some("2"))]);
    assert!(matches!(twice, Err(CommitError::WrittenTwice { .. })));
    let (locked, b) = (fixture.store.lock(&[fixture.path("a")]).unwrap(), fixture.snapshot("b"));
    let unlocked = locked.commit(change(ChangeKind::Edit, [(&b, Some("1"))]));
    assert!(matches!(unlocked, Err(CommitError::NotLocked { .. })));
    assert!(fixture.listing().is_empty());
}

#[test]
fn a_sidecar_is_written_but_has_no_history() {
    let fixture = Fixture::new();
    let (file, sidecar) = (fixture.snapshot("a"), fixture.snapshot("a.log"));
    let mut change = change(ChangeKind::Edit, [(&file, Some("1")), (&sidecar, Some("2"))]);
    change.writes[1].role = Role::Sidecar;
    let locked = fixture.store.lock(&[fixture.path("a"), fixture.path("a.log")]).unwrap();
    let id = locked.commit(change).unwrap().id;
    assert_eq!(fixture.text("a.log").unwrap(), "2");
    assert_eq!(fixture.store.journal().change(id).unwrap().unwrap().paths, [fixture.raw("a")]);
}

#[test]
fn stores_that_share_files_lose_no_edit() {
    let fixture = Fixture::new();
    std::thread::scope(|scope| {
        for names in [["a", "b"], ["b", "a"], ["a", "b"], ["b", "a"]] {
            let (options, paths) = (fixture.options.clone(), names.map(|name| fixture.path(name)));
            scope.spawn(move || {
                let store = Store::open(options);
                for _ in 0..25 {
                    let locked = store.lock(&paths).unwrap();
                    let old = paths.each_ref().map(|path| Snapshot::read(path).unwrap());
                    let new = format!("{}x", old[0].text().map_or("", |text| text));
                    let writes = old.iter().map(|snapshot| (snapshot, Some(new.as_str())));
                    assert!(
                        locked
                            .commit(change(ChangeKind::Edit, writes))
                            .unwrap()
                            .warnings
                            .is_empty()
                    );
                }
            });
        }
    });
    assert_eq!(["a", "b"].map(|name| fixture.text(name).unwrap().len()), [100, 100]);
    assert_eq!(fixture.history("a").len(), 100);
}

#[test]
fn editing_goes_on_after_the_state_folder_is_removed() {
    let fixture = Fixture::with(|options| options.history = false);
    fixture.edit("a", "1");
    fs::remove_dir_all(&fixture.options.state_dir).unwrap();
    fixture.edit("a", "2");
    fixture.undo("a");
    assert_eq!(fixture.text("a").unwrap(), "1");
    assert!(!fixture.options.state_dir.join("journal.sqlite").exists());
}

/// Runs the first `steps` stagings and switches of a commit and stops there, as a crash would.
fn crash(fixture: &Fixture, files: &[(&str, Option<&str>)], steps: usize) {
    let snapshots: Vec<_> = files.iter().map(|(name, _)| fixture.snapshot(name)).collect();
    let change = change(ChangeKind::Edit, snapshots.iter().zip(files.iter().map(|file| file.1)));
    let plan = Plan::new(&change, fixture.store.journal()).unwrap();
    let (disk, folder) = (Disk { fsync: false }, LockFolder::new(&fixture.options.state_dir));
    folder.prepare(&disk).unwrap();
    let stripes = snapshots.iter().fold(0, |all, snapshot| all | stripes_of(snapshot.path()));
    let path = folder.intent_path(stripes, plan.intent.token);
    disk.write_state(&path, &plan.intent.to_bytes().unwrap()).unwrap();
    for step in 0..steps {
        let run = if step < files.len() { apply::stage } else { apply::switch };
        run(&plan, step % files.len(), &disk).unwrap();
    }
}

#[test]
fn a_crash_at_any_point_leaves_all_or_nothing() {
    let files = [("a", Some("new")), ("gone", None), ("sub/b", Some("new")), ("linked", Some("n"))];
    for (steps, restarts) in (0..=8).flat_map(|steps| [(steps, true), (steps, false)]) {
        let mut fixture = Fixture::new();
        ["a", "gone", "linked"].iter().for_each(|name| fixture.put(name, "old"));
        fs::hard_link(fixture.raw("linked"), fixture.folder.path().join("link")).unwrap();
        crash(&fixture, &files, steps);
        if restarts {
            fixture.restart();
        } else {
            fixture.store.lock(&[fixture.path("a")]).unwrap();
        }
        let texts = files.map(|(name, _)| fixture.text(name).unwrap_or_default());
        if steps < 8 {
            assert_eq!(texts, ["old", "old", "", "old"], "after {steps} steps");
            assert_eq!(fixture.listing(), ["a", "gone", "linked"]);
            assert_eq!(fixture.history("a"), []);
        } else {
            assert_eq!(texts, ["new", "", "new", "n"]);
            assert_eq!(fixture.listing(), ["a", "linked", "sub"]);
            fixture.undo("gone");
            assert_eq!(fixture.text("gone").unwrap(), "old");
        }
    }
}

#[test]
fn recovery_keeps_a_change_made_since_and_says_so() {
    let mut fixture = Fixture::with(|options| options.history = false);
    let names = ["a", "b", "c"];
    names.iter().for_each(|name| fixture.put(name, "old"));
    crash(&fixture, &names.map(|name| (name, Some("new"))), 5);
    fixture.put("a", "mine");
    fixture.restart();
    assert_eq!(names.map(|name| fixture.text(name).unwrap()), ["mine", "old", "old"]);
    assert_eq!(fixture.listing(), names);
    let warnings = fixture.commit(ChangeKind::Edit, &[("b", Some("1"))]).unwrap().warnings;
    assert!(warnings[0].contains("changed since"), "{warnings:?}");
}

#[test]
fn a_torn_intent_is_dropped() {
    let mut fixture = Fixture::new();
    crash(&fixture, &[("a", Some("new"))], 0);
    let (_, intent) = LockFolder::new(&fixture.options.state_dir).intents().unwrap().remove(0);
    fs::File::options().write(true).open(intent).unwrap().set_len(20).unwrap();
    fixture.restart();
    assert!(fixture.listing().is_empty());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn mode_owner_and_links_survive() {
        let fixture = Fixture::new();
        fixture.put("a", "old");
        // Only the superuser can give a file away. For others the owner is simply kept.
        _ = chown(fixture.raw("a"), Some(1234), Some(1234));
        fs::set_permissions(fixture.raw("a"), fs::Permissions::from_mode(0o751)).unwrap();
        let attributes =
            || fixture.raw("a").metadata().map(|m| (m.mode(), m.uid(), m.gid())).unwrap();
        let before = attributes();
        symlink("a", fixture.raw("soft")).unwrap();
        fixture.edit("soft", "through");
        assert!(fixture.raw("soft").is_symlink());
        assert_eq!((fixture.text("a").unwrap().as_str(), attributes()), ("through", before));

        fs::hard_link(fixture.raw("a"), fixture.raw("hard")).unwrap();
        fixture.edit("hard", "thin");
        assert_eq!((fixture.text("a").unwrap().as_str(), attributes()), ("thin", before));
    }

    #[test]
    fn a_torn_write_in_place_is_restored_but_a_later_edit_is_not() {
        for (found, settled) in [("NEW text", "old text"), ("my text", "my text")] {
            let mut fixture = Fixture::new();
            fixture.put("a", "old text");
            fs::hard_link(fixture.raw("a"), fixture.raw("b")).unwrap();
            crash(&fixture, &[("a", Some("NEW TEXT!"))], 1);
            fixture.put("a", found);
            fixture.restart();
            assert_eq!(fixture.text("b").unwrap(), settled);
        }
    }

    #[test]
    fn state_is_private() {
        let fixture = Fixture::new();
        fixture.edit("a", "secret");
        for name in ["", "journal.sqlite", "journal.sqlite-wal", "pending"] {
            assert_eq!(fixture.options.state_dir.join(name).metadata().unwrap().mode() & 0o077, 0);
        }
    }
}
