//! `--format`.

use std::str::FromStr;

use tenon::{Formatter, Formatting, FormattingError, Packs};

#[derive(Clone)]
pub enum FormatFlag {
    BuiltIn,
    None,
    Language(String, Formatter),
}

impl FromStr for FormatFlag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.split_once('=')) {
            ("built-in", _) => Ok(Self::BuiltIn),
            ("none", _) => Ok(Self::None),
            (_, Some((language, "none"))) => Ok(Self::Language(language.into(), Formatter::None)),
            (_, Some((language, name))) => {
                Ok(Self::Language(language.into(), Formatter::BuiltIn(name.into())))
            }
            _ => Err("expected `built-in`, `none`, LANGUAGE=FORMATTER or LANGUAGE=none"),
        }
    }
}

impl FormatFlag {
    /// Replaces the earlier setting of each language that this one covers. It is checked at once,
    /// so that a later flag cannot hide a mistake in it.
    pub fn apply(&self, formatting: &mut Formatting, packs: &Packs) -> Result<(), FormattingError> {
        match self {
            Self::BuiltIn => {
                formatting.built_in = true;
                formatting.languages.retain(|name, _| {
                    packs.named(name).is_none_or(|found| found.description().formatter.is_none())
                });
            }
            Self::None => {
                formatting.built_in = false;
                formatting.languages.clear();
            }
            Self::Language(name, formatter) => {
                formatting.languages.insert(name.clone(), formatter.clone());
            }
        }
        formatting.check(packs)
    }
}
