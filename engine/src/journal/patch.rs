//! Reversible byte patches. They are found by comparing memory, at a small part of a diff's cost.

use memchr::memmem;

use crate::text::{common_prefix, common_suffix};

/// A changed stretch shorter than this is stored whole.
const SPLIT_ABOVE: usize = 512;
const PROBE_BYTES: usize = 48;
/// Bounds the work, since each level of splitting passes over the changed bytes a few times.
const MAX_DEPTH: u32 = 16;

/// A list of hunks. Each is three little-endian `u32` lengths (bytes kept since the last hunk,
/// bytes removed, bytes added), then the removed bytes and the added bytes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Patch(pub Vec<u8>);

impl Patch {
    /// The patch from `old` to `new`, neither of which may reach 4 GiB.
    pub fn between(old: &[u8], new: &[u8]) -> Self {
        let mut patch = Self::default();
        patch.extend(old, new, &mut 0, MAX_DEPTH);
        patch
    }

    fn extend(&mut self, old: &[u8], new: &[u8], kept: &mut usize, depth: u32) {
        let prefix = common_prefix(old, new);
        let suffix = common_suffix(&old[prefix..], &new[prefix..]);
        let (old, new) = (&old[prefix..old.len() - suffix], &new[prefix..new.len() - suffix]);
        *kept += prefix;
        if depth > 0
            && let Some((in_old, in_new)) = shared_point(old, new)
        {
            self.extend(&old[..in_old], &new[..in_new], kept, depth - 1);
            self.extend(&old[in_old..], &new[in_new..], kept, depth - 1);
        } else if !old.is_empty() || !new.is_empty() {
            for length in [std::mem::take(kept), old.len(), new.len()] {
                self.0.extend((length as u32).to_le_bytes());
            }
            self.0.extend_from_slice(old);
            self.0.extend_from_slice(new);
        }
        *kept += suffix;
    }

    /// Turns the old bytes into the new, or gives `None` if the patch does not fit them.
    pub fn apply(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.run(bytes, false)
    }

    /// Turns the new bytes into the old, or gives `None` if the patch does not fit them.
    pub fn unapply(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.run(bytes, true)
    }

    fn run(&self, bytes: &mut Vec<u8>, backwards: bool) -> Option<()> {
        let mut patch = self.0.as_slice();
        // The stretch from the first hunk to the last is rebuilt, and then spliced in at once.
        let (mut start, mut end, mut rebuilt) = (None, 0, Vec::new());
        while !patch.is_empty() {
            let mut length =
                || Some(u32::from_le_bytes(patch.split_off(..4)?.try_into().ok()?) as usize);
            let (kept, removed, added) = (length()?, length()?, length()?);
            let (removed, added) = (patch.split_off(..removed)?, patch.split_off(..added)?);
            let (from, to) = if backwards { (added, removed) } else { (removed, added) };
            let (unchanged, rest) = bytes.get(end..)?.split_at_checked(kept)?;
            rest.starts_with(from).then_some(())?;
            match start {
                None => start = Some(kept),
                Some(_) => rebuilt.extend_from_slice(unchanged),
            }
            rebuilt.extend_from_slice(to);
            end += kept + from.len();
        }
        bytes.splice(start.unwrap_or(0)..end, rebuilt);
        Some(())
    }
}

/// Offsets at which both hold the same bytes, so that two distant edits do not store all between.
fn shared_point(old: &[u8], new: &[u8]) -> Option<(usize, usize)> {
    if old.len().min(new.len()) < SPLIT_ABOVE {
        return None;
    }
    [4, 3, 5].into_iter().find_map(|eighths| {
        let at = old.len() / 8 * eighths;
        let probe = &old[at..at + PROBE_BYTES];
        // In repetitive text the nearest match is the likeliest to be the true one.
        let near = at.min(new.len() - PROBE_BYTES);
        let later = memmem::find(&new[near..], probe);
        let from = later.map_or(0, |distance| near.saturating_sub(distance));
        let earlier = memmem::rfind(&new[from..near + PROBE_BYTES], probe).map(|at| from + at);
        Some((at, earlier.or(later.map(|distance| near + distance))?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(old: &str, new: &str) -> usize {
        let patch = Patch::between(old.as_bytes(), new.as_bytes());
        let mut bytes = old.as_bytes().to_vec();
        patch.apply(&mut bytes).unwrap();
        assert!(bytes == new.as_bytes());
        patch.unapply(&mut bytes).unwrap();
        assert!(bytes == old.as_bytes());
        patch.0.len()
    }

    #[test]
    fn patches_run_both_ways() {
        for (old, new) in [("", ""), ("", "a"), ("aa", "aaa"), ("abc", "axc"), ("abc", "")] {
            check(old, new);
        }
    }

    #[test]
    fn distant_edits_make_a_small_patch() {
        let old: String = (0..20_000).map(|n| format!("let v{n} = {n};\n")).collect();
        let new = old.replace("v7 =", "seven =").replace("v9000 ", "").replace("v19990", "last");
        assert!(check(&old, &new) < 200);
    }

    #[test]
    fn a_patch_that_does_not_fit_is_refused() {
        let patch = Patch::between(b"abc", b"axc");
        assert_eq!(patch.apply(&mut b"ayc".to_vec()), None);
        assert_eq!(patch.apply(&mut Vec::new()), None);
        assert_eq!(Patch(vec![1, 2, 3]).apply(&mut b"abc".to_vec()), None);
    }
}
