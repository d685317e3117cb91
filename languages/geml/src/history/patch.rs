//! Reverse patches: their syntax, and how they apply.

use std::collections::HashMap;

use super::units::{Key, Keys, Name, Unit, measure};

#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor<'a> {
    Start,
    End,
    After(Key<'a>),
    Before(Key<'a>),
}

/// One line of a patch. `P` stands for its payload.
#[derive(Debug)]
pub(super) enum Operation<'a, P> {
    Delete(Key<'a>),
    Replace(Key<'a>, P),
    Insert(P, Anchor<'a>),
    Move(Key<'a>, Anchor<'a>),
}

impl<'a, P> Operation<'a, P> {
    /// Reads a line, looking its payload up with `blob`.
    pub fn parse(line: &'a str, blob: impl Fn(&str) -> Option<P>) -> Result<Self, String> {
        let unknown = || format!("`{line}` is not a patch operation");
        let key = |word| Key::parse(word).ok_or_else(unknown);
        let payload = |word: &str| {
            let id = word.strip_prefix("blob:").ok_or_else(unknown)?;
            blob(id).ok_or_else(|| format!("there is no blob `{id}`"))
        };
        let anchor = |words: &[&'a str]| match *words {
            ["at-start"] => Ok(Anchor::Start),
            ["at-end"] => Ok(Anchor::End),
            ["after", word] => key(word).map(Anchor::After),
            ["before", word] => key(word).map(Anchor::Before),
            _ => Err(unknown()),
        };
        match *line.split_ascii_whitespace().collect::<Vec<_>>() {
            ["delete", unit] => Ok(Self::Delete(key(unit)?)),
            ["replace", unit, "<-", id] => Ok(Self::Replace(key(unit)?, payload(id)?)),
            ["insert", "<-", id, ref place @ ..] => Ok(Self::Insert(payload(id)?, anchor(place)?)),
            ["move", unit, ref place @ ..] => Ok(Self::Move(key(unit)?, anchor(place)?)),
            _ => Err(unknown()),
        }
    }

    /// Writes the line, with `store` giving its payload a blob's id.
    pub fn write(&self, store: impl FnOnce(P) -> String) -> String
    where
        P: Copy,
    {
        let place = |anchor: &Anchor| match anchor {
            Anchor::Start => "at-start".to_owned(),
            Anchor::End => "at-end".to_owned(),
            Anchor::After(key) => format!("after {key}"),
            Anchor::Before(key) => format!("before {key}"),
        };
        match self {
            Self::Delete(key) => format!("delete {key}"),
            Self::Replace(key, payload) => format!("replace {key} <- blob:{}", store(*payload)),
            Self::Insert(payload, at) => {
                format!("insert <- blob:{} {}", store(*payload), place(at))
            }
            Self::Move(key, at) => format!("move {key} {}", place(at)),
        }
    }
}

/// Turns a revision's lines into its parent's, or gives the key that names no unit.
///
/// As in the reference tool, `delete` and `replace` come first, and address the untouched text.
/// Each `insert` and `move` then addresses the text as it stands by then.
pub(super) fn apply<'a, P>(
    lines: &[&'a str],
    patch: &[Operation<'a, P>],
    keys: Keys,
    lines_of: impl Fn(&P) -> Vec<&'a str>,
) -> Result<Vec<&'a str>, Key<'a>> {
    let mut untouched = Cursor::new(lines.to_vec(), keys);
    let mut changes = Vec::new();
    for operation in patch {
        let (key, payload) = match operation {
            Operation::Delete(key) => (key, None),
            Operation::Replace(key, payload) => (key, Some(payload)),
            Operation::Insert(..) | Operation::Move(..) => continue,
        };
        changes.push((untouched.find(*key)?.lines.clone(), payload, key));
    }
    changes.sort_by_key(|(range, ..)| range.start);

    let (mut changed, mut copied) = (Vec::with_capacity(lines.len()), 0);
    for (range, payload, key) in changes {
        // The range runs backwards when an earlier operation took the same unit.
        changed.extend(lines.get(copied..range.start).ok_or(*key)?);
        changed.extend(payload.map(&lines_of).unwrap_or_default());
        copied = range.end;
    }
    changed.extend(&lines[copied..]);

    let mut cursor = Cursor::new(changed, keys);
    for operation in patch {
        match operation {
            Operation::Insert(payload, anchor) => cursor.insert(lines_of(payload), *anchor)?,
            Operation::Move(key, anchor) => {
                let moved = cursor.remove(*key)?;
                cursor.insert(moved, *anchor)?;
            }
            Operation::Delete(_) | Operation::Replace(..) => {}
        }
    }
    Ok(cursor.into_lines())
}

/// A gap buffer of lines, cut into units only up to the gap.
///
/// An edit can change every key after it, but none before. So a patch that works from top to
/// bottom, as tools write them, costs one pass however many operations it has.
struct Cursor<'a> {
    keys: Keys,
    behind: Vec<&'a str>,
    /// Last line first.
    ahead: Vec<&'a str>,
    units: Vec<(Unit, Name<'a>)>,
    /// Indexes into `units`, in order.
    by_name: HashMap<Name<'a>, Vec<usize>>,
}

impl<'a> Cursor<'a> {
    fn new(mut ahead: Vec<&'a str>, keys: Keys) -> Self {
        ahead.reverse();
        Self { keys, behind: Vec::new(), ahead, units: Vec::new(), by_name: HashMap::new() }
    }

    fn advance(&mut self) -> Option<()> {
        let extent = measure(self.ahead.iter().rev().copied(), self.keys)?;
        let unit = Unit::at(self.behind.len(), extent);
        self.behind.extend(self.ahead.drain(self.ahead.len() - extent.whole..).rev());
        let name = Name::of(&self.behind[unit.content.clone()], self.keys);
        self.by_name.entry(name).or_default().push(self.units.len());
        self.units.push((unit, name));
        Some(())
    }

    fn find(&mut self, key: Key<'a>) -> Result<&Unit, Key<'a>> {
        loop {
            if let Some(&index) =
                self.by_name.get(&key.name).and_then(|all| all.get(key.occurrence))
            {
                return Ok(&self.units[index].0);
            }
            self.advance().ok_or(key)?;
        }
    }

    /// Replaces `count` lines at a boundary between units, and gives those lines.
    fn splice(&mut self, at: usize, count: usize, lines: Vec<&'a str>) -> Vec<&'a str> {
        self.ahead.extend(self.behind.drain(at + count..).rev());
        let removed = self.behind.split_off(at);
        self.ahead.extend(lines.into_iter().rev());
        // The unit that ends at the edit is cut again too, as it may now run on.
        while let Some((_, name)) = self.units.pop_if(|(unit, _)| unit.lines.end >= at) {
            self.by_name.entry(name).or_default().pop();
        }
        let kept = self.units.last().map_or(0, |(unit, _)| unit.lines.end);
        self.ahead.extend(self.behind.drain(kept..).rev());
        removed
    }

    fn insert(&mut self, lines: Vec<&'a str>, anchor: Anchor<'a>) -> Result<(), Key<'a>> {
        let at = match anchor {
            Anchor::Start => 0,
            Anchor::End => {
                while self.advance().is_some() {}
                self.behind.len()
            }
            Anchor::After(key) => self.find(key)?.lines.end,
            Anchor::Before(key) => self.find(key)?.lines.start,
        };
        self.splice(at, 0, lines);
        Ok(())
    }

    fn remove(&mut self, key: Key<'a>) -> Result<Vec<&'a str>, Key<'a>> {
        let range = self.find(key)?.lines.clone();
        Ok(self.splice(range.start, range.len(), Vec::new()))
    }

    fn into_lines(mut self) -> Vec<&'a str> {
        self.behind.extend(self.ahead.into_iter().rev());
        self.behind
    }
}
