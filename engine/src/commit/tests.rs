use std::fs;

use super::fixture::{Fixture, change};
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
    let id = locked.commit(change).unwrap();
    assert_eq!(fixture.text("a.log").unwrap(), "2");
    assert_eq!(fixture.store.journal().change(id).unwrap().unwrap().paths, [fixture.raw("a")]);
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
    fn state_is_private() {
        let fixture = Fixture::new();
        fixture.edit("a", "secret");
        for name in ["", "journal.sqlite", "journal.sqlite-wal", "pending"] {
            assert_eq!(fixture.options.state_dir.join(name).metadata().unwrap().mode() & 0o077, 0);
        }
    }
}
