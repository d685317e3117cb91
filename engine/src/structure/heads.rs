//! Tells items of one name apart by their heads: by a parameter list, or by some of the words.
//!
//! A caller writes both as the head has them, with the usual brackets and separator.

use std::sync::LazyLock;

use tenon_sdk::{Item, Punctuation};

use crate::text;

static USUAL: LazyLock<Punctuation> = LazyLock::new(Punctuation::default);

/// `show` and `(String)` for `show(String)`. What follows the list stays with it: `(int) const`.
pub(super) fn split_parameters(wanted: &str) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    for (at, character) in wanted[..=wanted.rfind(')')?].char_indices().rev() {
        match character {
            ')' => depth += 1,
            '(' if depth == 1 => return Some((wanted[..at].trim_end(), &wanted[at..])),
            '(' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The indexes among `namesakes` of the items whose parameters fit the list `wanted` best.
pub(super) fn with_parameters(
    text: &str,
    items: &[Item],
    namesakes: impl Iterator<Item = usize>,
    wanted: &str,
) -> Vec<usize> {
    let wanted = tokens(wanted);
    let Some(wanted) = Signature::read(&wanted) else { return Vec::new() };
    let fit = |item: &Item| {
        let head = tokens(&text[item.head.clone()]);
        let name = tokens(item.name_parts.last().unwrap_or(&item.name));
        let at = head.windows(name.len().max(1)).position(|tokens| tokens == name)?;
        Signature::read(&head[at + name.len()..])?.fit(&wanted)
    };
    let fits: Vec<_> = namesakes.filter_map(|index| Some((fit(&items[index])?, index))).collect();
    let best = fits.iter().map(|(fit, _)| *fit).min();
    fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, index)| index).collect()
}

/// How a parameter that a caller wrote compares with the declared one, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ParameterMatch {
    /// It is the same, or lacks only its name: `int w`, `int`.
    Close,
    /// It also lacks modifiers, qualifiers or type arguments: `List` for `final List<T> all`.
    Loose,
}

struct Signature<'a> {
    /// The tokens of each parameter, without its default.
    parameters: Vec<&'a [&'a str]>,
    /// The tokens after the list.
    rest: &'a [&'a str],
}

impl<'a> Signature<'a> {
    /// Reads the first list in round brackets that lies in no others.
    fn read(tokens: &'a [&'a str]) -> Option<Self> {
        let depths = depths(tokens);
        let open = (0..tokens.len()).find(|&at| tokens[at] == "(" && depths[at] == 0)?;
        let close = (open + 1..tokens.len()).find(|&at| depths[at] == 0)?;
        let mut parameters = Vec::new();
        let mut start = open + 1;
        for end in open + 1..=close {
            if end == close || depths[end] == 1 && tokens[end] == USUAL.separator {
                let default = (start..end).find(|&at| depths[at] == 1 && tokens[at] == "=");
                parameters.push(&tokens[start..default.unwrap_or(end)]);
                start = end + 1;
            }
        }
        parameters.retain(|parameter| !parameter.is_empty());
        Some(Self { parameters, rest: &tokens[close + 1..] })
    }

    /// Whether `wanted` is just the first word of each parameter, with a binder: `(_:to:)`.
    fn has_labels(&self, wanted: &Signature<'_>) -> bool {
        let [labels] = wanted.parameters[..] else { return false };
        labels.len() == self.parameters.len() * 2
            && labels.chunks(2).zip(&self.parameters).all(|(pair, own)| {
                matches!(pair, [label, mark] if is_binder(mark) && own.first() == Some(label))
            })
    }

    fn fit(&self, wanted: &Signature<'_>) -> Option<ParameterMatch> {
        if self.has_labels(wanted) && self.rest.starts_with(wanted.rest) {
            return Some(ParameterMatch::Close);
        }
        if self.parameters.len() != wanted.parameters.len() || !self.rest.starts_with(wanted.rest) {
            return None;
        }
        let mut pairs = self.parameters.iter().zip(&wanted.parameters);
        pairs.try_fold(ParameterMatch::Close, |worst, (own, wanted)| {
            Some(worst.max(fit(own, wanted)?))
        })
    }
}

fn fit(declared: &[&str], wanted: &[&str]) -> Option<ParameterMatch> {
    /// Comparing takes quadratic time, and no type that a caller writes out is longer.
    const MOST_TOKENS: usize = 256;
    if declared.len() > MOST_TOKENS {
        return None;
    }
    if spellings(declared).any(|spelling| spelling == wanted) {
        return Some(ParameterMatch::Close);
    }
    let ends_in_wanted = |spelling: Vec<&str>| {
        let Some(dropped) = spelling.strip_suffix(wanted) else { return false };
        let is_outside = depths(&spelling).get(dropped.len()) == Some(&0);
        let can_lead = |token: &&str| {
            is_word(token) || USUAL.is_closer(token) || USUAL.joiners.iter().any(|j| j == token)
        };
        is_outside && dropped.last().is_none_or(can_lead)
    };
    let erased = without_type_arguments(declared);
    spellings(declared)
        .chain(spellings(&erased))
        .any(ends_in_wanted)
        .then_some(ParameterMatch::Loose)
}

/// `parameter`, and then each way to leave out one word that could be its name.
fn spellings<'a>(parameter: &[&'a str]) -> impl Iterator<Item = Vec<&'a str>> {
    let depths = depths(parameter);
    let is_binder = |at: usize| parameter.get(at).is_some_and(|token| is_binder(token));
    // A name leads its parameter or is its last word. One that a binder follows goes with that.
    let last = (0..parameter.len()).rfind(|&at| depths[at] == 0 && is_word(parameter[at]));
    let binder = (0..parameter.len())
        .find(|&at| depths[at] == 0 && is_binder(at))
        .filter(|&at| !is_binder(at + 1));
    let names = match binder {
        Some(binder) => [Some(0..binder + 1), Some(binder..parameter.len())],
        None => [last.map(|at| at..at + 1), Some(0..1)],
    };
    let shortened = names.into_iter().flatten().filter_map(|name| {
        Some([parameter.get(..name.start)?, parameter.get(name.end..)?].concat())
    });
    std::iter::once(parameter.to_vec()).chain(shortened)
}

fn without_type_arguments<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let outside = tokens.iter().zip(depths(tokens)).filter(|(_, depth)| *depth == 0);
    outside.map(|(token, _)| *token).filter(|token| !is_list_bracket(token)).collect()
}

/// Whether `phrase` is several words of the head of `item` that end in its name, brackets aside:
/// `Display for Cart<T>`, `## Usage`.
pub(super) fn ends_phrase(text: &str, item: &Item, phrase: &str) -> bool {
    if !phrase.contains(' ') || item.name.is_empty() || !phrase.contains(&item.name) {
        return false;
    }
    let (words, name) = (tokens(phrase), tokens(&item.name));
    let ends_in_name = words.ends_with(&name) || without_type_arguments(&words).ends_with(&name);
    let head = &text[item.head.clone()];
    // `Eq for A` is not in `PartialEq for A`, nor `# A` in `## A`.
    let is_cut = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| a == b || text::is_word(a) && text::is_word(b))
    };
    let is_whole = |(at, _): (usize, &str)| {
        !is_cut(head[..at].chars().next_back(), phrase.chars().next())
            && !is_cut(phrase.chars().next_back(), head[at + phrase.len()..].chars().next())
    };
    ends_in_name && head.match_indices(phrase).any(is_whole)
}

/// The words of `code`, and each other character that is not blank.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|character| !text::is_word(character)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// How many brackets are around each token. A bracket itself lies outside its pair.
fn depths(tokens: &[&str]) -> Vec<usize> {
    let mut closers: Vec<&str> = Vec::new();
    let mut depths = Vec::with_capacity(tokens.len());
    for token in tokens {
        if USUAL.is_closer(token) {
            // A list bracket that is still open here was an operator.
            while closers.pop_if(|closer| !USUAL.is_closer(closer)).is_some() {}
        }
        closers.pop_if(|closer| closer == token);
        depths.push(closers.len());
        let mut pairs = USUAL.brackets.iter().chain(&USUAL.list_brackets);
        let opened = pairs.find(|(opener, closer)| opener == token && opener != closer);
        closers.extend(opened.map(|(_, closer)| closer.as_str()));
    }
    depths
}

fn is_word(token: &str) -> bool {
    token.starts_with(text::is_word)
}

fn is_binder(token: &str) -> bool {
    USUAL.binders.iter().any(|binder| binder == token)
}

fn is_list_bracket(token: &str) -> bool {
    let mut pairs = USUAL.list_brackets.iter().filter(|(opener, closer)| opener != closer);
    pairs.any(|(opener, closer)| opener == token || closer == token)
}
