//! With `--fsync`, nothing comes to depend on a step before that step would survive a power cut.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::intercept::{Action, Step};
use super::scenario::{Kind, Scenario, for_each_kind};

for_each_kind!(in_order);

/// The files and folders whose last change a power cut could still lose.
#[derive(Default)]
struct Unsynced(BTreeSet<PathBuf>);

impl Unsynced {
    fn follow(&mut self, Step { action, path, .. }: &Step) {
        let path: PathBuf = path.components().collect();
        let folder = path.parent().unwrap().to_owned();
        match action {
            Action::Open => {}
            Action::Sync => _ = self.0.remove(&path),
            Action::Write | Action::Truncate | Action::SetAttributes => _ = self.0.insert(path),
            Action::Create | Action::MakeFolder | Action::Rename => _ = self.0.insert(folder),
            Action::Remove => {
                self.0.remove(&path);
                self.0.insert(folder);
            }
        }
    }

    #[track_caller]
    fn has_none_under(&self, folder: &Path, before: &Step) {
        let found: Vec<_> = self.0.iter().filter(|path| path.starts_with(folder)).collect();
        assert!(found.is_empty(), "{found:?} are not synced before {before:?}");
    }
}

fn in_order(kind: Kind) {
    let scenario = Scenario::new(kind, &["--fsync"]);
    let (root, state) = (scenario.root(), scenario.state());
    let (pending, log) = (state.join("pending"), state.join("journal.sqlite-wal"));
    let mut unsynced = Unsynced::default();
    let mut phases = Vec::new();
    for step in &scenario.steps {
        let changes = !matches!(step.action, Action::Open | Action::Sync);
        if changes && step.path.starts_with(&root) {
            phases.push("files");
            unsynced.has_none_under(&pending, step);
            assert!(!unsynced.0.contains(root.parent().unwrap()), "the state folder is not synced");
            step.renamed_from.iter().for_each(|staged| unsynced.has_none_under(staged, step));
        } else if step.action == Action::Write && step.path.starts_with(&pending) {
            phases = vec!["intent"];
        } else if step.action == Action::Write && step.path == log {
            phases.push("journal");
            unsynced.has_none_under(&root, step);
        } else if step.action == Action::Remove && step.path.starts_with(&pending) {
            phases.push("end");
            unsynced.has_none_under(&root, step);
            unsynced.has_none_under(&log, step);
        }
        unsynced.follow(step);
    }
    unsynced.has_none_under(&pending, scenario.steps.last().unwrap());
    phases.dedup();
    // A file that goes is kept aside until the journal has the change.
    let tidying = matches!(kind, Kind::Undo | Kind::Delete | Kind::Move | Kind::FolderMove)
        .then_some("files");
    let expected = ["intent", "files", "journal"].into_iter().chain(tidying).chain(["end"]);
    assert_eq!(phases, expected.collect::<Vec<_>>());
}

#[test]
fn without_the_flag_only_the_journal_is_synced() {
    let scenario = Scenario::new(Kind::Batch, &[]);
    let synced = scenario.steps.iter().filter(|step| step.action == Action::Sync);
    let (log, state) = (scenario.state().join("journal.sqlite-wal"), scenario.state());
    let synced: Vec<_> = synced.map(|step| &step.path).collect();
    assert!(synced.contains(&&log), "a power cut could damage the journal");
    assert!(synced.iter().all(|path| [&log, &state].contains(path)), "{synced:?}");
}
