//! Checks the calls that the engine resolves with a pack's query.

use std::path::Path;
use std::sync::Arc;

use tenon_engine::graph::{Callee, Resolver, SymbolId, extract};
use tenon_engine::{Packs, Source};

/// Each file is a path and a text. A mark before a callee's name says what it reaches:
/// `«file:Symbol»` for sure, `«?file:Symbol»` as the first candidate, and `«»` nothing.
/// A call without a mark must reach nothing.
pub fn check(files: &[(&str, &str)]) {
    let packs = Packs::linked();
    let (mut facts, mut expected) = (Vec::new(), Vec::new());
    for (path, marked) in files {
        let mut text = String::new();
        for piece in marked.split('«') {
            let Some((target, rest)) = piece.split_once('»') else {
                text.push_str(piece);
                continue;
            };
            let column = text.rsplit('\n').next().map_or(0, str::len);
            expected.push(format!("{path}:{}:{column} {target}", text.split('\n').count()));
            text.push_str(rest);
        }
        let language = packs.for_file(Path::new(path), &text).cloned();
        let extracted = extract(path, &Source::new(path, text, language));
        assert!(matches!(extracted, Ok(Some(_))), "{path}: {extracted:?}");
        facts.extend(extracted.into_iter().flatten().map(Arc::new));
    }
    let name = |id: &SymbolId| {
        let file = &facts[id.file as usize];
        format!("{}:{}", file.path, file.symbols[id.symbol as usize].name)
    };
    let (resolver, mut found) = (Resolver::new(&facts), Vec::new());
    for (index, file) in facts.iter().enumerate() {
        for call in resolver.calls(index) {
            let target = match &call.callee {
                Callee::Sure(id) => name(id),
                Callee::Candidates(ids) => format!("?{}", name(&ids[0])),
                Callee::Unresolved(_) => String::new(),
            };
            let row = format!("{}:{}:{} {target}", file.path, call.line, call.column);
            if !target.is_empty() || expected.contains(&row) {
                found.push(row);
            }
        }
    }
    let missing: Vec<_> = expected.iter().filter(|row| !found.contains(row)).collect();
    let extra: Vec<_> = found.iter().filter(|row| !expected.contains(row)).collect();
    assert!(found == expected, "missing: {missing:#?}\nextra: {extra:#?}");
}
