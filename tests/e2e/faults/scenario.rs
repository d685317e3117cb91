//! The kinds of commit, and the check that one is on disk and in the journal wholly or not at all.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::intercept::{Fate, Step, intercepted};
use crate::harness::{Project, Reply, Server, delete_file, move_file, replace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    OneFile,
    /// One file, where there is no state folder yet.
    FirstEver,
    /// A renamed file, a new one in new folders, and a hard-linked one that shrinks.
    Batch,
    HardLink,
    Sidecar,
    /// Of the batch, so it also removes a file and its folders.
    Undo,
    Delete,
    /// Into new folders, with an edit. Another file takes the old name.
    Move,
    /// With a binary file, a symlink and an empty folder.
    FolderMove,
    /// A patch that changes only the modes of a plain and a hard-linked file.
    Modes,
}

/// A test for each kind, so that they run side by side.
macro_rules! for_each_kind {
    ($check:ident) => {
        crate::faults::scenario::for_each_kind!($check: one_file OneFile, the_first_change_ever FirstEver,
            a_batch Batch, a_hard_linked_file HardLink, a_file_with_a_sidecar Sidecar, an_undo Undo,
            a_delete Delete, a_move Move, a_folder_move FolderMove, a_change_of_modes Modes);
    };
    ($check:ident: $($name:ident $kind:ident),+) => {
        mod $check {
            $(#[test]
            fn $name() {
                super::$check(crate::faults::scenario::Kind::$kind);
            })+
        }
    };
}
pub(super) use for_each_kind;

/// The type and mode of every entry, with a file's bytes or a symlink's target, by relative path.
type Tree = BTreeMap<PathBuf, (u32, Vec<u8>)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Old,
    New,
}

pub struct Scenario {
    pub project: Project,
    /// The calls of the change when nothing fails.
    pub steps: Vec<Step>,
    kind: Kind,
    flags: Vec<&'static str>,
    saved_state: Tree,
    old: Tree,
    new: Tree,
    old_changes: usize,
}

fn lines(count: usize) -> String {
    (0..count).map(|number| format!("line {number}\n")).collect()
}

fn batch() -> (&'static str, Value) {
    let created = json!({"file_path": "new/deep/b.txt", "operation": "create", "content": "b\n"});
    let edits = [replace("a.txt", "one", "two"), created, replace("linked.txt", &lines(200), "")];
    ("edit_batch", json!({"edits": edits}))
}

impl Scenario {
    pub fn new(kind: Kind, flags: &[&'static str]) -> Self {
        let project = Project::with(&[
            ("a.txt", "zero one\n"),
            ("linked.txt", &lines(600)),
            ("menu.geml", "=== note {#soup}\nLeek.\n===\n"),
        ]);
        let flags = [&["--tools", "edit,geml"], flags].concat();
        let mut scenario = Self {
            project,
            steps: Vec::new(),
            kind,
            flags,
            saved_state: Tree::new(),
            old: Tree::new(),
            new: Tree::new(),
            old_changes: 0,
        };
        if kind == Kind::FolderMove {
            scenario.project.write("old/inner/logo.png", "\0");
            scenario.project.link("old/link", "inner");
            fs::create_dir(scenario.root().join("old/empty")).unwrap();
            scenario.project.set_mode("old", 0o750);
        }
        fs::hard_link(scenario.root().join("linked.txt"), scenario.project.outside("link"))
            .unwrap();
        if kind != Kind::FirstEver {
            let mut server = scenario.serve();
            server.replace("a.txt", "zero ", "").done();
            server.call("geml_write_block", soup("Pea.")).done();
            if kind == Kind::Undo {
                server.call(batch().0, batch().1).done();
            }
            scenario.old_changes = count_changes(&mut server);
            server.close();
        }
        (scenario.old, scenario.saved_state) = (tree(&scenario.root()), tree(&scenario.state()));
        let mut steps = Vec::new();
        let reply = scenario.run(|step| {
            steps.push(step.clone());
            Fate::Proceed
        });
        reply.unwrap().done();
        (scenario.steps, scenario.new) = (steps, tree(&scenario.root()));
        assert_ne!(scenario.old, scenario.new);
        scenario
    }

    pub fn root(&self) -> PathBuf {
        self.project.root().canonicalize().unwrap()
    }

    pub fn state(&self) -> PathBuf {
        self.root().with_file_name("state")
    }

    pub fn serve(&self) -> Server {
        self.project.serve(&self.flags)
    }

    pub fn call(&self) -> (&'static str, Value) {
        match self.kind {
            Kind::OneFile | Kind::FirstEver => ("edit", replace("a.txt", "one", "two")),
            Kind::Batch => batch(),
            Kind::HardLink => ("edit", replace("linked.txt", "line 7\n", &lines(300))),
            Kind::Sidecar => ("geml_write_block", soup("Bean.")),
            Kind::Undo => ("undo_edit", json!({"file_path": "a.txt"})),
            Kind::Delete => ("edit", delete_file("a.txt")),
            Kind::Move => {
                let edits = [
                    move_file("a.txt", "new/b.txt"),
                    replace("new/b.txt", "one", "two"),
                    move_file("menu.geml", "a.txt"),
                ];
                ("edit_batch", json!({"edits": edits}))
            }
            Kind::FolderMove => ("edit", move_file("old", "new/deep")),
            Kind::Modes => {
                let change = |name| format!("diff --git a/{name} b/{name}\nnew mode 100755\n");
                ("apply_patch", json!({"patch": change("a.txt") + &change("linked.txt")}))
            }
        }
    }

    /// Puts the files and the journal back as they were before the change.
    pub fn reset(&self) {
        restore(&self.root(), &self.old);
        restore(&self.state(), &self.saved_state);
        // The inode must stay, since it picks a lock, and the number of locks changes that of steps.
        let (inside, outside) = (self.root().join("linked.txt"), self.project.outside("link"));
        fs::copy(&inside, &outside).unwrap();
        fs::remove_file(&inside).unwrap();
        fs::hard_link(outside, inside).unwrap();
    }

    /// Asks a new server for the change, from the old state, and then kills it. There is no reply
    /// if `decide` killed it first.
    pub fn run(&self, decide: impl FnMut(&Step) -> Fate) -> Option<Reply> {
        self.reset();
        let (tool, arguments) = self.call();
        self.intercepted(decide, || {
            // It opens the journal as it starts, and so may not live through a handshake.
            let mut server = self.project.spawn_server(&self.flags);
            server.name_in_each_request("2026-07-28");
            server.try_call(tool, arguments)
        })
    }

    pub fn intercepted<T: Send>(
        &self,
        mut decide: impl FnMut(&Step) -> Fate,
        work: impl FnOnce() -> T + Send,
    ) -> T {
        let home = self.root().with_file_name("home");
        let decide =
            |step: &Step| if step.path.starts_with(&home) { Fate::Proceed } else { decide(step) };
        intercepted(self.root().parent().unwrap(), decide, work)
    }

    /// Like [`run`](Self::run), where each step's number from 0 decides.
    pub fn run_numbered(&self, mut decide: impl FnMut(usize, &Step) -> Fate) -> Option<Reply> {
        let mut numbers = 0..;
        self.run(|step| decide(numbers.next().unwrap(), step))
    }

    /// Fails unless every file is old, or every file is new, and nothing else is in the root.
    pub fn files_state(&self, context: &str) -> State {
        let found = tree(&self.root());
        let linked = [self.root().join("linked.txt"), self.project.outside("link").into()];
        let [one, other] = linked.map(|path| path.metadata().unwrap().ino());
        assert_eq!(one, other, "the hard link is broken {context}");
        let differing = |wanted: &Tree| -> Vec<PathBuf> {
            let paths = found.keys().chain(wanted.keys());
            paths.filter(|path| found.get(*path) != wanted.get(*path)).cloned().collect()
        };
        match (&differing(&self.old)[..], &differing(&self.new)[..]) {
            ([], _) => State::Old,
            (_, []) => State::New,
            (old, new) => panic!("{old:?} are not old, and {new:?} are not new, {context}"),
        }
    }

    /// Starts a server, and fails unless the files are then whole, the journal agrees with them,
    /// nothing is left over, and work can go on.
    pub fn state_after_restart(&self, is_journalled: bool, context: &str) -> State {
        let mut server = self.serve();
        let state = self.files_state(context);
        assert_eq!(tree(&self.state().join("pending")), Tree::new(), "{context}");
        let is_recorded = state == State::New && is_journalled;
        assert_eq!(
            count_changes(&mut server),
            self.old_changes + usize::from(is_recorded),
            "{context}"
        );
        if state == State::Old {
            let (tool, arguments) = self.call();
            server.call(tool, arguments).done();
            assert_eq!(self.files_state(context), State::New, "{context}");
        }
        if state == State::Old || is_recorded {
            self.check_undo(&mut server, context);
        }
        state
    }

    fn check_undo(&self, server: &mut Server, context: &str) {
        let (file, expected) = match self.kind {
            Kind::Undo => ("a.txt", Some(b"zero one\n".to_vec())),
            Kind::Sidecar => ("menu.geml", None),
            Kind::HardLink | Kind::Batch => ("linked.txt", None),
            Kind::FolderMove => ("old", None),
            _ => ("a.txt", None),
        };
        server.call("undo_edit", json!({"file_path": file})).done();
        match expected {
            None if self.kind != Kind::Sidecar => assert_eq!(self.files_state(context), State::Old),
            _ => {
                let expected = expected.unwrap_or_else(|| self.old[Path::new(file)].1.clone());
                assert_eq!(fs::read(self.root().join(file)).unwrap(), expected, "undo {context}");
            }
        }
    }
}

fn soup(body: &str) -> Value {
    json!({"file": "menu.geml", "id": "soup", "part": "body", "body": body})
}

fn count_changes(server: &mut Server) -> usize {
    let history = server.call("history", json!({})).done().text;
    assert!(!history.contains("cannot be used"), "{history}");
    history.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit())).count()
}

fn tree(folder: &Path) -> Tree {
    let (mut tree, mut pending) = (Tree::new(), vec![folder.to_owned()]);
    while let Some(inner) = pending.pop() {
        for path in fs::read_dir(inner).into_iter().flatten().map(|entry| entry.unwrap().path()) {
            let metadata = path.symlink_metadata().unwrap();
            let target = fs::read_link(&path).map(|target| target.into_os_string().into_vec());
            let mut bytes = target.or_else(|_| fs::read(&path)).unwrap_or_default();
            if path.extension().is_some_and(|it| it == "gemlhistory") {
                bytes = without_times(&bytes);
            }
            tree.insert(path.strip_prefix(folder).unwrap().to_owned(), (metadata.mode(), bytes));
            pending.extend(metadata.is_dir().then_some(path));
        }
    }
    tree
}

fn restore(folder: &Path, tree: &Tree) {
    _ = fs::remove_dir_all(folder);
    for (path, (mode, bytes)) in tree {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match mode & libc::S_IFMT {
            libc::S_IFLNK => {
                symlink(OsStr::from_bytes(bytes), path).unwrap();
                continue;
            }
            libc::S_IFDIR => fs::create_dir(&path).unwrap(),
            _ => fs::write(&path, bytes).unwrap(),
        }
        fs::set_permissions(path, fs::Permissions::from_mode(*mode)).unwrap();
    }
}

/// A sidecar names each revision by its time, such as `20300102T030405Z`. This sets them to one.
fn without_times(sidecar: &[u8]) -> Vec<u8> {
    const TIME: &[u8; 16] = b"20300102T030405Z";
    let is_like = |(found, model): (&u8, &u8)| {
        found == model || found.is_ascii_digit() && model.is_ascii_digit()
    };
    let mut sidecar = sidecar.to_vec();
    for at in 0..sidecar.len() {
        if let Some(found) = sidecar[at..].first_chunk_mut::<16>()
            && found.iter().zip(TIME).all(is_like)
        {
            *found = *TIME;
        }
    }
    sidecar
}
