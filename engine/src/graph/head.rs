//! What a function takes, what a call gives it, and whether a change to the one breaks the other.
//!
//! When `tax(net, zone=0)` becomes `tax(net, day, area=0)`:
//!
//! | Call | Breakage | Because |
//! |---|---|---|
//! | `tax(1)` | Broken | `day` is missing |
//! | `tax(1, zone=2)` | Broken | there is no `zone` |
//! | `tax(*pair)` | Perhaps | its arguments cannot be counted |
//! | `tax(1, today)`, written by the same change | Fine | it fits |

use serde::{Deserialize, Serialize};

use super::conventions::{Conventions, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Passing {
    Required,
    Optional,
    Rest,
    Keyword,
    OptionalKeyword,
    RestKeywords,
    Receiver,
    UnnamedEnd,
    Divider,
}

/// Names and types are kept as hashes. A type that is not written is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameter {
    pub passing: Passing,
    pub name: u32,
    pub declared: u32,
    /// Whether a call can give it by its place alone.
    pub is_unnamed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Head {
    /// Without the receiver.
    pub parameters: Vec<Parameter>,
    /// Whether it takes its receiver as its first argument, when it is called on its type.
    pub has_receiver: bool,
    pub returns: u32,
    pub is_getter: bool,
    /// A bit for each of the language's breaking words that it has, and for each hiding one.
    pub words: [u32; 2],
}

/// The arguments of one call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Arguments {
    pub positional: u16,
    pub keywords: u16,
    /// Where its keywords start among the file's.
    pub first_keyword: u32,
}

/// The same, with the keywords looked up.
#[derive(Clone, Copy)]
pub(super) struct Given<'a> {
    pub positional: usize,
    pub keywords: &'a [u32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Breakage {
    Fine,
    Perhaps,
    Broken,
}

/// Text as a number, whatever its spacing. It is never 0.
pub(super) fn hash(text: &str) -> u32 {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    xxhash_rust::xxh3::xxh3_64(&bytes.collect::<Vec<_>>()) as u32 | 1
}

/// Whether a word marked `+` has come, or one marked `-` has gone.
fn any_changed(words: &Words, old: u32, new: u32) -> bool {
    (0..u32::BITS).zip(words.iter()).any(|(bit, word)| {
        let [had, has] = [old, new].map(|bits| bits >> bit & 1 == 1);
        had != has && has == word.starts_with('+')
    })
}

impl Parameter {
    fn is_positional(&self) -> bool {
        matches!(self.passing, Passing::Required | Passing::Optional)
    }

    fn is_required(&self) -> bool {
        matches!(self.passing, Passing::Required | Passing::Keyword)
    }
}

impl Head {
    fn positional(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.is_positional())
    }

    fn with(&self, passing: Passing) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.passing == passing)
    }

    fn at(&self, position: usize) -> Option<&Parameter> {
        self.positional().nth(position).or(self.with(Passing::Rest))
    }

    fn named(&self, name: u32) -> Option<&Parameter> {
        self.parameters.iter().find(|it| it.name == name && it.passing != Passing::Rest)
    }

    pub fn fits(&self, given: Given<'_>) -> bool {
        let filled = || self.positional().take(given.positional);
        let is_given = |parameter: &Parameter| {
            filled().any(|it| std::ptr::eq(it, parameter))
                || given.keywords.contains(&parameter.name)
        };
        let is_known = |&name: &u32| {
            self.named(name)
                .filter(|it| !it.is_unnamed)
                .or(self.with(Passing::RestKeywords))
                .is_some()
        };
        (given.positional == 0 || self.at(given.positional - 1).is_some())
            && given.keywords.iter().all(is_known)
            && !filled().any(|parameter| given.keywords.contains(&parameter.name))
            && self.parameters.iter().filter(|it| it.is_required()).all(is_given)
    }

    /// What becomes of a call that was written for `old`, and that fits both.
    fn shift(&self, old: &Self, given: Given<'_>, rules: &Conventions) -> Breakage {
        let by_position = (0..given.positional).filter_map(|at| old.at(at).zip(self.at(at)));
        let by_name =
            given.keywords.iter().filter_map(|&name| old.named(name).zip(self.named(name)));
        let pairs: Vec<_> = by_position.chain(by_name).collect();
        let is_displaced = |(was, now): &(&Parameter, &Parameter)| {
            was.name != now.name && self.named(was.name).or(old.named(now.name)).is_some()
        };
        let breaks = any_changed(&rules.breaking_words, old.words[0], self.words[0]);
        let mut types = pairs.iter().map(|(was, now)| (was.declared, now.declared));
        let differ = |(was, now): (u32, u32)| was != now && was != 0 && now != 0;
        if breaks || old.is_getter != self.is_getter || pairs.iter().any(is_displaced) {
            Breakage::Broken
        } else if rules.has_binding_types
            && (types.any(differ) || differ((old.returns, self.returns)))
        {
            Breakage::Perhaps
        } else {
            Breakage::Fine
        }
    }

    /// Whether other files may no longer see it.
    pub fn hides_more_than(&self, old: &Self, rules: &Conventions) -> bool {
        any_changed(&rules.hiding_words, old.words[1], self.words[1])
    }

    /// Whether every call that fits `old` means the same here.
    pub fn takes_all_of(&self, old: &Self, rules: &Conventions) -> bool {
        let is_kept = |(was, now): (&Parameter, &Parameter)| {
            (was.name, was.passing, was.is_unnamed) == (now.name, now.passing, now.is_unnamed)
        };
        old.parameters.len() <= self.parameters.len()
            && old.has_receiver == self.has_receiver
            && !self.hides_more_than(old, rules)
            && old.parameters.iter().zip(&self.parameters).all(is_kept)
            && self.judge(old, None, rules) == Breakage::Fine
    }

    /// What becomes of a call that was written for `old`. `None` is a call that cannot be counted.
    pub fn judge(&self, old: &Self, given: Option<Given<'_>>, rules: &Conventions) -> Breakage {
        let Some(given) = given else {
            // The shortest and the longest call that `old` took stand for all.
            let required = old.parameters.iter().filter(|it| it.passing == Passing::Keyword);
            let keywords: Vec<_> = required.map(|parameter| parameter.name).collect();
            let fewest = old.positional().filter(|it| it.is_required()).count();
            let most = old.positional().count() + usize::from(old.with(Passing::Rest).is_some());
            let verdicts = [fewest, most].map(|positional| {
                let given = Given { positional, keywords: &keywords };
                if self.fits(given) { self.shift(old, given, rules) } else { Breakage::Broken }
            });
            return verdicts[0].max(verdicts[1]).min(Breakage::Perhaps);
        };
        match (old.fits(given), self.fits(given)) {
            (true, false) => Breakage::Broken,
            (true, true) => self.shift(old, given, rules),
            // A decorator or a prototype may have had a say.
            (false, false) => self.judge(old, None, rules),
            (false, true) => Breakage::Fine,
        }
    }
}
