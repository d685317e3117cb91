//! Finds where two texts differ, at the speed of comparing memory.

use std::ops::Range;

/// Slices of this size are compared by `memcmp`, which is far quicker than a loop over bytes.
const BLOCK: usize = 512;

/// How many elements `a` and `b` start with in common.
pub fn common_prefix<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let same = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}

/// How many elements `a` and `b` end with in common.
pub fn common_suffix<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    let blocks = a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK));
    let same = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    let rest = a[..a.len() - same].iter().rev().zip(b[..b.len() - same].iter().rev());
    same + rest.take_while(|(a, b)| a == b).count()
}

/// The ranges of `old` and `new` outside which the two are equal, on character boundaries.
pub fn differing(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let start = old.floor_char_boundary(common_prefix(old.as_bytes(), new.as_bytes()));
    let tail = common_suffix(&old.as_bytes()[start..], &new.as_bytes()[start..]);
    let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
    (start..old.len() - tail, start..new.len() - tail)
}
