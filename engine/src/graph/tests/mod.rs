//! Changes are written as `‹old¦new›` in the files' texts.

mod breaks;
mod updates;

use std::sync::Arc;

use super::{FileFacts, extract};
use crate::fixture::source;

fn facts(path: &str, text: &str) -> Arc<FileFacts> {
    Arc::new(
        extract(path, &source(path, text)).unwrap_or_else(|it| panic!("{path}: {it}")).unwrap(),
    )
}

/// The text with each change made where `is_made` says so, by its number.
fn version(marked: &str, is_made: impl Fn(usize) -> bool) -> String {
    let pieces =
        marked.split(['‹', '›']).enumerate().map(|(at, piece)| match piece.split_once('¦') {
            Some((old, new)) => {
                if is_made(at / 2) {
                    new
                } else {
                    old
                }
            }
            None => piece,
        });
    pieces.collect()
}
