//! Coordinates, the steps after an id that name a part of its block: `#sales[2]["Day"]`.

/// One pair of brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// A row from 1, or an element from 0.
    Index(usize),
    /// A column or a key.
    Key(String),
    /// A reserved row, such as `summary`.
    Word,
}

/// The steps that start `text`, and what follows them.
pub(super) fn steps(mut text: &str) -> (Vec<Step>, &str) {
    let mut steps = Vec::new();
    while let Some((step, rest)) = step(text) {
        steps.push(step);
        text = rest;
    }
    (steps, text)
}

fn step(text: &str) -> Option<(Step, &str)> {
    let inner = text.strip_prefix('[')?.trim_start_matches(' ');
    let (step, rest) = match inner.chars().next()? {
        quote @ ('"' | '\'') => key(&inner[1..], quote)?,
        _ => {
            let end = inner.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
            let (word, rest) = inner.split_at(end.filter(|&end| end > 0)?);
            (word.parse().map_or(Step::Word, Step::Index), rest)
        }
    };
    Some((step, rest.trim_start_matches(' ').strip_prefix(']')?))
}

fn key(text: &str, quote: char) -> Option<(Step, &str)> {
    let (mut key, mut letters) = (String::new(), text.chars());
    loop {
        match letters.next()? {
            '\n' => return None,
            '\\' => key.push(letters.next()?),
            letter if letter == quote => return Some((Step::Key(key), letters.as_str())),
            letter => key.push(letter),
        }
    }
}
