//! The facts of every source file, kept between runs so that only changed files are read again.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ignore::gitignore::GitignoreBuilder;
use serde::{Deserialize, Serialize};
use tenon_engine::internal::files::Inventory;
use tenon_engine::internal::files::Stamp;
use tenon_engine::internal::graph::{self, Alias, FACTS_VERSION, FileFacts};
use tenon_engine::internal::in_parallel;
use tenon_engine::read::{RootedPath, Snapshot, Walk};
use tenon_engine::{Refusal, Source};

use super::recipe::{self, BuildOptions};
use crate::paths::slashed;
use crate::{Error, Tenon};

/// How many stamps one thread takes at a time. Fewer are not worth a thread.
const STAMPS_A_TURN: usize = 2048;

/// Told how many files have been read, and how many there are to read.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SourceFile {
    pub path: String,
    /// `None` while a write could leave it the same.
    stamp: Option<Stamp>,
    hash: Option<u64>,
    pub content: Content,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) enum Content {
    #[default]
    Unseen,
    Code(#[serde(with = "shared")] Arc<FileFacts>),
    Manifest(Vec<Alias>),
    /// With the cause.
    Skipped(String),
    /// It holds code of other languages, as a component or a notebook does. It is never read.
    Host,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sources {
    /// Facts from other packs or another version are not reused.
    made_by: String,
    /// In the order of the walk, and of the inventory's.
    pub files: Vec<SourceFile>,
    /// The SCIP index that was last applied.
    pub index: Option<Stamp>,
    #[serde(skip)]
    pub inventory: Option<Inventory>,
}

impl Sources {
    /// The facts kept for the graph in `dir`. They are only a cache, so any fault means none.
    pub fn load(tenon: &Tenon, dir: &RootedPath) -> Self {
        let bytes = std::fs::read(cache_path(tenon, dir)).unwrap_or_default();
        // An older cache has another shape, so its maker is read alone.
        let is_ours = postcard::from_bytes::<&str>(&bytes).is_ok_and(|it| it == maker(tenon));
        is_ours.then(|| postcard::from_bytes(&bytes).ok()).flatten().unwrap_or_default()
    }

    /// A failure costs the next refresh its speed, and nothing else.
    pub fn save(&mut self, tenon: &Tenon, dir: &RootedPath) {
        self.made_by = maker(tenon);
        if let Ok(bytes) = postcard::to_stdvec(self) {
            let _ = tenon_engine::internal::files::write_private(&cache_path(tenon, dir), &bytes);
        }
    }

    /// Brings the facts up to date with the disk, and returns how many files changed, came or went.
    pub fn update(
        &mut self,
        tenon: &Tenon,
        dir: &RootedPath,
        options: &BuildOptions,
        progress: Progress<'_>,
    ) -> Result<usize, Error> {
        let gone = self.list(tenon, dir, options)?;
        let paths = self.inventory.as_ref().map_or(&[][..], |inventory| &inventory.files);
        let turns: Vec<usize> = (0..paths.len()).step_by(STAMPS_A_TURN).collect();
        let is_stale = |&at: &usize| {
            let SourceFile { stamp, content, .. } = &self.files[at];
            !matches!(content, Content::Host)
                && (stamp.is_none() || *stamp != Stamp::of(paths[at].absolute()))
        };
        let stale = in_parallel(&turns, |&first| {
            (first..paths.len().min(first + STAMPS_A_TURN)).filter(is_stale).collect::<Vec<_>>()
        });
        let (stale, done) = (stale.concat(), AtomicUsize::new(0));
        let read = in_parallel(&stale, |&at| {
            let file = self.files[at].read_again(tenon, &paths[at]);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, stale.len());
            file
        });
        let mut changed = gone;
        for (at, (stamp, hash, content)) in stale.into_iter().zip(read) {
            let file = &mut self.files[at];
            (file.stamp, file.hash) = (stamp, hash);
            if let Some(content) = content {
                changed += usize::from(!matches!(content, Content::Host));
                file.content = content;
            }
        }
        Ok(changed)
    }

    /// Lines the files up with those on disk, and returns how many have gone.
    fn list(
        &mut self,
        tenon: &Tenon,
        dir: &RootedPath,
        options: &BuildOptions,
    ) -> Result<usize, Error> {
        let roots = tenon.editor().roots();
        let root = roots.first();
        let mut patterns = GitignoreBuilder::new(root.absolute());
        for pattern in &options.exclude {
            patterns.add_line(None, pattern).map_err(Error::failed)?;
        }
        let excluded = patterns.build().map_err(Error::failed)?;
        let is_wanted = |path: &RootedPath| {
            let language = tenon.packs().for_file(path.absolute(), "");
            (language.is_some_and(|it| graph::has_calls(it) || graph::holds_code(it))
                || graph::manifest_reader(tenon.packs(), &file_name(path)).is_some())
                && !excluded.matched_path_or_any_parents(path.absolute(), false).is_ignore()
        };
        if self.inventory.as_mut().is_some_and(|inventory| inventory.holds(is_wanted)) {
            return Ok(0);
        }
        let passed_over = Vec::from_iter((*dir != root).then(|| dir.clone()));
        let walk = Walk::new(roots, &root).map_err(Refusal::from)?.passing_over(passed_over);
        let inventory = self.inventory.insert(Inventory::take(walk, is_wanted));
        let mut known: HashMap<_, _> =
            self.files.drain(..).map(|it| (it.path.clone(), it)).collect();
        for path in inventory.files.iter().map(|path| slashed(path.to_string())) {
            self.files
                .push(known.remove(&path).unwrap_or(SourceFile { path, ..Default::default() }));
        }
        Ok(known.values().filter(|file| !matches!(file.content, Content::Host)).count())
    }

    /// The facts of the files that have them, which are those of the graph.
    pub fn facts(&self) -> impl Iterator<Item = &Arc<FileFacts>> {
        self.files.iter().filter_map(|file| match &file.content {
            Content::Code(facts) => Some(facts),
            _ => None,
        })
    }

    pub fn aliases(&self) -> Vec<Alias> {
        let manifests = self.files.iter().filter_map(|file| match &file.content {
            Content::Manifest(aliases) => Some(aliases),
            _ => None,
        });
        manifests.flatten().cloned().collect()
    }

    /// Each file and folder that could not be read, with the cause.
    pub fn skipped(&self) -> Vec<(String, &str)> {
        let files = self.files.iter().filter_map(|file| match &file.content {
            Content::Skipped(cause) => Some((file.path.clone(), cause.as_str())),
            _ => None,
        });
        let folders = self.inventory.iter().flat_map(|inventory| &inventory.unreadable);
        files.chain(folders.map(|(path, cause)| (path.to_string(), cause.as_str()))).collect()
    }
}

impl SourceFile {
    /// Its stamp and hash now, and its content unless that is as it was.
    fn read_again(
        &self,
        tenon: &Tenon,
        path: &RootedPath,
    ) -> (Option<Stamp>, Option<u64>, Option<Content>) {
        let packs = tenon.packs();
        let reader = graph::manifest_reader(packs, &file_name(path));
        if reader.is_none()
            && !packs.for_file(path.absolute(), "").is_some_and(|it| graph::has_calls(it))
        {
            return (None, None, Some(Content::Host));
        }
        // The stamp is taken first, so a write in between shows at the next look.
        let stamp = Stamp::settled(path.absolute());
        let text = match Snapshot::read(path) {
            Ok(snapshot) => snapshot.text().cloned().unwrap_or_default(),
            Err(error) => return (stamp, None, Some(Content::Skipped(error.to_string()))),
        };
        let hash = Some(xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        if hash == self.hash {
            return (stamp, hash, None);
        } else if let Some(reader) = reader {
            return (
                stamp,
                hash,
                Some(Content::Manifest(graph::read_aliases(reader, &self.path, &text))),
            );
        }
        let language = packs.for_file(path.absolute(), &text).cloned();
        let source = Source::new(&path.absolute().to_string_lossy(), text, language);
        let content = match graph::extract(&self.path, &source) {
            Ok(Some(facts)) => Content::Code(Arc::new(facts)),
            Ok(None) => Content::Skipped("its language has no calls".to_owned()),
            Err(cause) => Content::Skipped(cause.to_string()),
        };
        (stamp, hash, Some(content))
    }
}

fn file_name(path: &RootedPath) -> std::borrow::Cow<'_, str> {
    path.absolute().file_name().unwrap_or_default().to_string_lossy()
}

fn maker(tenon: &Tenon) -> String {
    let syntaxes: Vec<_> =
        tenon.packs().languages().map(|language| language.description()).collect();
    let packs = recipe::hash(&serde_json::to_string(&syntaxes).unwrap_or_default());
    format!("{} {FACTS_VERSION} {packs}", env!("CARGO_PKG_VERSION"))
}

fn cache_path(tenon: &Tenon, dir: &RootedPath) -> PathBuf {
    let key = format!(
        "{}\n{}",
        tenon.editor().roots().first().absolute().display(),
        dir.absolute().display()
    );
    tenon.state_dir.join("graphs").join(recipe::hash(&key))
}

/// Stores shared facts as plain ones.
mod shared {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use tenon_engine::internal::graph::FileFacts;

    pub fn serialize<S: Serializer>(facts: &FileFacts, serializer: S) -> Result<S::Ok, S::Error> {
        facts.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<FileFacts>, D::Error> {
        FileFacts::deserialize(from).map(Arc::new)
    }
}
