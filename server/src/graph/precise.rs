//! Takes the targets of calls from a SCIP index.

use std::collections::HashMap;
use std::sync::Arc;

use tenon_engine::internal::files::Stamp;
use tenon_engine::internal::graph::{FileFacts, IndexedCall};
use tenon_engine::internal::in_parallel;
use tenon_engine::read::Snapshot;

use super::scip::{ScipIndex, Target};
use super::sources::{Content, Sources};
use crate::{Error, Tenon};

/// Applies the index at `path` to the files that it covers, unless it has been already.
pub(super) fn apply(tenon: &Tenon, sources: &mut Sources, path: &str) -> Result<(), Error> {
    let roots = tenon.editor().roots();
    let index_path = roots.resolve(path).map_err(Error::failed)?;
    let stamp = Stamp::of(index_path.absolute());
    if stamp.is_some() && stamp == sources.index {
        return Ok(());
    } else if !index_path.is_file() {
        return Err(Error::failed(format!("there is no SCIP index at {index_path}.")));
    }
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::failed(format!("cannot read the SCIP index {index_path}: {cause}"))
    };
    let bytes = index_path.read_bytes().map_err(|cause| unreadable(&cause))?;
    let index = ScipIndex::parse(&bytes).map_err(|cause| unreadable(&cause))?;
    let facts: Vec<&Arc<FileFacts>> = sources.facts().collect();
    let names: HashMap<(&str, u32), &str> = facts
        .iter()
        .flat_map(|file| {
            file.symbols
                .iter()
                .rev()
                .map(|symbol| ((file.path.as_str(), symbol.name_line), symbol.name.as_str()))
        })
        .collect();
    let named = |(path, line): (String, u32)| {
        names.get(&(path.as_str(), line)).map(|name| name.to_string()).map(|name| (path, name))
    };
    // The targets, and whether they are only candidates.
    let targets = |target: Target| match target {
        Target::External(_) => Some((Vec::new(), false)),
        Target::Defined { path, line, implementations } => {
            let implementations: Vec<_> = implementations.into_iter().filter_map(named).collect();
            let is_guess = !implementations.is_empty();
            let all: Vec<_> = named((path, line)).into_iter().chain(implementations).collect();
            (!all.is_empty()).then_some((all, is_guess))
        }
    };
    let indexed = in_parallel(&facts, |file| {
        let path = Some(file.path.as_str()).filter(|path| index.covers(path))?;
        let snapshot = Snapshot::read(&roots.resolve(path).ok()?).ok()?;
        let lines: Vec<&str> = snapshot.text()?.lines().collect();
        let calls = file.call_places().filter_map(|(line, column)| {
            let text = lines.get(line.checked_sub(1)? as usize)?;
            let (targets, is_guess) = targets(index.target(path, line, text, column)?)?;
            Some(IndexedCall { line, column, targets, is_guess })
        });
        Some(calls.collect())
    });
    let mut indexed = indexed.into_iter();
    for file in &mut sources.files {
        if let Content::Code(facts) = &mut file.content {
            Arc::make_mut(facts).indexed = indexed.next().flatten();
        }
    }
    sources.index = stamp;
    Ok(())
}
