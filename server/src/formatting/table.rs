//! Reads and writes the table. Serde's `flatten` and `untagged` would lose an error's place and cause.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BUILT_IN, Formatter, FormattingLayer, PROJECT_PROGRAMS, WHOLE_FILE};

/// A program that reads a file's text on stdin, and writes it formatted to stdout.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FormatterCommand {
    /// The program: a name on the PATH, or a path.
    #[schemars(length(min = 1))]
    command: String,
    /// Its arguments, in which `{path}` stands for the edited file's path.
    #[serde(default)]
    args: Vec<String>,
}

impl Serialize for Formatter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.clone() {
            Self::None => serializer.serialize_bool(false),
            Self::BuiltIn(name) => serializer.serialize_str(&name),
            Self::Command { command, args } => {
                FormatterCommand { command, args }.serialize(serializer)
            }
        }
    }
}

impl<'de> Deserialize<'de> for Formatter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        FormatterVisitor { key: None }.deserialize(deserializer)
    }
}

impl<'de> Deserialize<'de> for FormattingLayer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(LayerVisitor)
    }
}

struct LayerVisitor;

impl<'de> Visitor<'de> for LayerVisitor {
    type Value = FormattingLayer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table of `{BUILT_IN}`, `{WHOLE_FILE}`, `{PROJECT_PROGRAMS}` and languages")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut layer = FormattingLayer::default();
        while let Some(key) = table.next_key::<String>()? {
            match key.as_str() {
                BUILT_IN => layer.built_in = Some(table.next_value()?),
                WHOLE_FILE => layer.whole_file = Some(table.next_value()?),
                PROJECT_PROGRAMS => layer.project_programs = Some(table.next_value()?),
                _ => {
                    let formatter = table.next_value_seed(FormatterVisitor { key: Some(&key) })?;
                    layer.languages.insert(key, formatter);
                }
            }
        }
        Ok(layer)
    }
}

struct FormatterVisitor<'a> {
    key: Option<&'a str>,
}

impl<'de> DeserializeSeed<'de> for FormatterVisitor<'_> {
    type Value = Formatter;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Formatter, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FormatterVisitor<'_> {
    type Value = Formatter;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a built-in formatter's name, a table of `command` and `args`, or false")?;
        // The key may be a misspelt switch, such as `whole_file = true`.
        self.key.map_or(Ok(()), |key| {
            write!(
                f,
                ". `{key}` is read as a language, as is any key but `{BUILT_IN}`, `{WHOLE_FILE}` and `{PROJECT_PROGRAMS}`"
            )
        })
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Formatter, E> {
        match value {
            false => Ok(Formatter::None),
            true => Err(E::invalid_value(Unexpected::Bool(true), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Formatter, E> {
        Ok(Formatter::BuiltIn(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Formatter, A::Error> {
        let FormatterCommand { command, args } =
            FormatterCommand::deserialize(MapAccessDeserializer::new(table))?;
        Ok(Formatter::Command { command, args })
    }
}
