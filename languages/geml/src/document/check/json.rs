//! JSON as a `data` block may hold it: with no name twice in an object, and of limited depth.

use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

const DEEPEST: usize = 200;
/// Past this, serde_json builds no value, though it still checks the syntax.
const DEEPEST_BUILT: usize = 127;

/// A value, as far as charts and coordinates tell values apart.
pub(super) enum Value {
    /// A string that is neither blank nor a number.
    Text,
    Scalar,
    List(Vec<Value>),
    Map(HashMap<String, Value>),
}

/// Why a text is not JSON.
pub(super) struct Fault {
    /// The line of the text, from 0.
    pub line: usize,
    pub cause: String,
}

/// One JSON value. `None` for a sound one that is too deep to build.
pub(super) fn parse(text: &str) -> Result<Option<Value>, Fault> {
    let parsed = match depth(text) {
        ..=DEEPEST_BUILT => serde_json::from_str(text).map(Some),
        depth if depth <= DEEPEST => serde_json::from_str(text).map(|IgnoredAny| None),
        _ => return Err(Fault { line: 0, cause: format!("it nests more than {DEEPEST} deep") }),
    };
    parsed.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let last = text.trim_end().lines().count();
        Fault { line: error.line().min(last).saturating_sub(1), cause: cause.to_owned() }
    })
}

fn depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut is_quoted) = (0usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_quoted = !is_quoted,
            b'[' | b'{' if !is_quoted => depth += 1,
            b']' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Scalar)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Value, E> {
        Ok(Value::Scalar)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Value, E> {
        Ok(Value::Scalar)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Value, E> {
        Ok(Value::Scalar)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Value, E> {
        Ok(Value::Scalar)
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        let is_text = !text.trim().is_empty() && text.trim().parse::<f64>().is_err();
        Ok(if is_text { Value::Text } else { Value::Scalar })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut members = HashMap::new();
        while let Some(name) = source.next_key::<String>()? {
            if members.contains_key(&name) {
                return Err(A::Error::custom(format!("the name `{name:.80}` occurs twice")));
            }
            members.insert(name, source.next_value()?);
        }
        Ok(Value::Map(members))
    }
}
