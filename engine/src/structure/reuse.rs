//! Works out a text's items from an earlier version's, by looking only around what changed.
//!
//! When the body of `b` changes in a class with the methods `a`, `b`, `c` and `d`:
//!
//! 1. The class is the deepest item with children whose body holds the change.
//! 2. The items from `a` to `c` are found anew.
//! 3. `a` and `c` must come out as they were, which shows that the change reaches no further.
//! 4. `d` and all that follows only move, and the class only grows.
//!
//! In any doubt it gives up, and every item is found anew.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::items;
use super::seed::Seed;
use super::source::Source;
use crate::text;

/// A version whose items are known.
#[derive(Clone)]
pub(super) struct Earlier {
    pub text: Arc<String>,
    pub items: Arc<Vec<Item>>,
    pub seed: Seed,
}

impl Earlier {
    pub fn items_of(mut self, source: &Source) -> Option<Vec<Item>> {
        let (tree, syntax) = (source.tree()?, source.syntax());
        let has_errors = tree.root_node().has_error() || self.seed.tree.root_node().has_error();
        // Conditionals and embedded code shape items from afar.
        if has_errors || !syntax.injections_query.is_empty() || !self.has_no_conditionals(source) {
            return None;
        }
        self.seed.move_to(&source.parsed()?.text);
        let (_, mut changed) = text::differing(&self.text, source.text());
        for range in self.seed.tree.changed_ranges(tree) {
            changed = changed.start.min(range.start_byte)..changed.end.max(range.end_byte);
        }
        let growth = source.text().len().wrapping_sub(self.text.len()).cast_signed();
        let changed =
            changed.start..changed.end.min(source.text().len()).checked_add_signed(-growth)?;
        let moved = |offset: usize| {
            if offset > changed.start { offset.wrapping_add_signed(growth) } else { offset }
        };
        let carried = |item: &Item| {
            let mut item = item.clone();
            for range in [&mut item.whole, &mut item.decorations, &mut item.head, &mut item.body] {
                *range = moved(range.start)..moved(range.end);
            }
            item
        };

        let old = &*self.items;
        let ancestors = holders(old, &changed);
        let parent = ancestors.last().copied();
        let siblings: Vec<_> = (0..old.len()).filter(|&at| old[at].parent == parent).collect();
        let before = siblings.iter().copied().rfind(|&at| old[at].whole.end < changed.start);
        let after = siblings.iter().copied().find(|&at| old[at].whole.start > changed.end);
        let first = before.unwrap_or(parent.map_or(0, |parent| parent + 1));
        let end = after.or(parent).map_or(old.len(), |last| end_of_descendants(old, last));
        let window = before.or(parent).map_or(0, |at| old[at].whole.start)
            ..after.or(parent).map_or(source.text().len(), |at| moved(old[at].whole.end));

        let mut found = items::find_within(source, window)?;
        let mut fresh = found.split_off(ancestors.len().min(found.len()));
        let is_same = |new: &Item, at: usize| {
            let old = carried(&old[at]);
            (&new.head, &new.body, new.whole.end) == (&old.head, &old.body, old.whole.end)
        };
        for item in &mut fresh {
            item.parent = match item.parent {
                Some(at) if at >= ancestors.len() => Some(first + at - ancestors.len()),
                outer if outer == ancestors.len().checked_sub(1) => parent,
                _ => return None,
            };
        }
        // An element is named by its place, which a window cannot count.
        let is_numbered =
            |item: &Item| item.parent == parent && item.name.bytes().all(|it| it.is_ascii_digit());
        let holds = found.len() == ancestors.len()
            && found.iter().zip(&ancestors).all(|(new, &at)| is_same(new, at))
            && before.is_none_or(|at| fresh.first() == Some(&old[at]))
            && after.is_none_or(|at| {
                fresh.iter().rfind(|it| it.parent == parent) == Some(&carried(&old[at]))
            })
            && !fresh.iter().chain(old).any(is_numbered);
        if !holds {
            return None;
        }

        let mut items = Vec::with_capacity(old.len() + fresh.len());
        items.extend(old[..first].iter().map(carried));
        items.append(&mut fresh);
        let new_end = items.len();
        items.extend(old[end..].iter().map(carried).map(|mut item| {
            item.parent = item.parent.map(|at| if at >= end { at - end + new_end } else { at });
            item
        }));
        Some(items)
    }

    fn has_no_conditionals(&self, source: &Source) -> bool {
        let Some(language) = source.language() else { return false };
        [self.text.as_str(), source.text()].into_iter().all(|text| {
            let mut document = source.document(language);
            document.text = text;
            language.call(|pack| pack.conditionals(&document)).is_ok_and(|all| all.is_empty())
        })
    }
}

/// The items with children whose bodies hold `range` clear of their ends, outermost first.
fn holders(items: &[Item], range: &Range<usize>) -> Vec<usize> {
    let mut holders = Vec::new();
    for (at, pair) in items.windows(2).enumerate() {
        let Item { body, parent, .. } = &pair[0];
        if body.start < range.start
            && range.end < body.end
            && pair[1].parent == Some(at)
            && *parent == holders.last().copied()
        {
            holders.push(at);
        }
    }
    holders
}

/// The index after the last of an item's descendants.
fn end_of_descendants(items: &[Item], at: usize) -> usize {
    let inside =
        items[at + 1..].iter().take_while(|item| item.parent.is_some_and(|parent| parent >= at));
    at + 1 + inside.count()
}

#[cfg(test)]
mod tests {
    use crate::fixture::source;

    const SAMPLES: [(&str, &str); 6] = [
        (
            "a.py",
            "# One.\nA = 1\n'Doc.'\n\n@d\nclass B:\n    x = 1\n    # Two.\n    def c(self):\n        pass\n        pass\n    def d(self): ...\n    y = 2\n\ndef e(): ...\nF = 2\n",
        ),
        (
            "a.rs",
            "/// One.\nconst A: u8 = 1;\n#[d]\nimpl B {\n    // Two.\n    fn c() {\n        g();\n    }\n    #[e]\n    fn d() {}\n    fn h() {}\n}\nfn e() {}\nfn f() {}\n",
        ),
        (
            "a.ts",
            "export const a = 1, z = 2;\n/** One. */\nexport class B {\n  c(x: A): void;\n  c(x: B) {\n    g();\n  }\n  @d\n  d() {}\n  h = 1;\n}\nfunction e() {}\nlet f;\n",
        ),
        (
            "a.toml",
            "k = 1\n[a]\nx = 1\n# One.\ny = [\n  1,\n  2,\n]\n[a.b]\nz = 1\n[c]\nw = 1\n[a.d]\n[[e]]\n[[e]]\nv = 1\n",
        ),
        (
            "a.yml",
            "a:\n  b: 1\n  # One.\n  c:\n    - x\n    - y: 1\n      z: 2\n    - w\n  d: 2\ne: 3\nf: 4\n",
        ),
        (
            "a.c",
            "int a;\n#if X\nint b(void) {\n  g();\n}\n#endif\n/* One. */\nstruct c {\n  int x;\n  int y;\n};\nint d;\nint e;\n",
        ),
    ];

    #[test]
    fn any_line_that_goes_or_is_copied_gives_the_items_of_a_fresh_look() {
        let mut reused = 0;
        for (path, text) in SAMPLES {
            let old = source(path, text);
            old.items().unwrap();
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            for at in 0..lines.len() {
                let copies = lines.iter().map(|line| [line, lines[at]].concat());
                for middle in copies.chain([String::new()]) {
                    let text = [lines[..at].concat(), middle, lines[at + 1..].concat()].concat();
                    let new = old.with_text(text.clone());
                    let earlier = new.earlier().take().unwrap();
                    let Some(items) = earlier.items_of(&new) else { continue };
                    assert_eq!(items, source(path, &text).items().unwrap(), "{path}:\n{text}");
                    reused += 1;
                }
            }
        }
        assert!(reused > 300, "only {reused} were reused");
    }
}
