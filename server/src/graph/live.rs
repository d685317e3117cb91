//! Keeps a graph that Tenon built true to the files as they are now, without writing.

use std::collections::HashMap;
use std::sync::Arc;

use tenon_engine::internal::files::Stamp;
use tenon_engine::internal::graph::{ChangedFile, FileFacts};
use tenon_engine::read::RootedPath;

use super::map::Map;
use super::precise;
use super::recipe::{self, BuildOptions, Recipe};
use super::sources::Sources;
use crate::{Error, Tenon};

/// What is known of the graph that was used last.
pub(super) struct Live {
    dir: RootedPath,
    recipe: Option<Stamp>,
    pub options: BuildOptions,
    pub sources: Sources,
    pub map: Map,
    /// Whether the map is of the sources, and not of what a change made or would make of them.
    is_current: bool,
    /// Tells one state of the map from the next.
    pub version: u64,
}

impl Live {
    /// Makes `kept` the graph in `dir`, with its sources as they are on disk. It is `None` where
    /// Tenon did not build that graph from this root.
    pub fn read<'a>(
        kept: &'a mut Option<Self>,
        tenon: &Tenon,
        dir: &RootedPath,
    ) -> Result<Option<&'a mut Self>, Error> {
        let stamp = Stamp::of(recipe::inside(tenon, dir, recipe::FILE)?.absolute());
        if !kept.as_ref().is_some_and(|live| live.dir == *dir && live.recipe == stamp) {
            let Some(recipe) = Recipe::read(tenon, dir)? else { return Ok(None) };
            // The old graph goes first, so that memory holds only one.
            let version = kept.take().map_or(0, |old| old.version);
            *kept = Some(Self {
                dir: dir.clone(),
                recipe: stamp,
                options: recipe.options,
                sources: Sources::load(tenon, dir),
                map: Map::new(tenon.editor().roots().first().absolute()),
                is_current: false,
                version,
            });
        }
        let Some(live) = kept else { return Ok(None) };
        live.is_current &= live.sources.update(tenon, dir, &live.options, &|_, _| {})? == 0;
        if let Some(path) = live.options.index_path().filter(|_| live.sources.index.is_none()) {
            // Without its index, the graph still has the resolver's edges.
            live.is_current &= precise::apply(tenon, &mut live.sources, path).is_err();
        }
        Ok(Some(live))
    }

    /// Makes the map that of the sources.
    pub fn show_sources(&mut self) {
        if !self.is_current {
            self.show(&[], |_| &None);
            self.is_current = true;
        }
    }

    /// Makes the map that of the sources, with one `side` of a change in the place of its files.
    pub fn show(
        &mut self,
        changed: &[ChangedFile],
        side: fn(&ChangedFile) -> &Option<Arc<FileFacts>>,
    ) {
        let touched = changed.iter().flat_map(|file| file.before.iter().chain(&file.after));
        let mut stand_ins: HashMap<_, _> = touched.map(|facts| (&facts.path, None)).collect();
        stand_ins.extend(changed.iter().flat_map(side).map(|facts| (&facts.path, Some(facts))));
        let kept =
            self.sources.facts().filter_map(|it| stand_ins.remove(&it.path).unwrap_or(Some(it)));
        let mut files: Vec<_> = kept.cloned().collect();
        for facts in stand_ins.into_values().flatten() {
            let place = files.partition_point(|it| it.path.split('/').lt(facts.path.split('/')));
            files.insert(place, Arc::clone(facts));
        }
        self.map.update(files, &self.sources.aliases());
        (self.is_current, self.version) = (false, self.version + 1);
    }
}
