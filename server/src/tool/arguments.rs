//! Reads a call's arguments against the tool's schema: lenient about types, strict about names.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::other_names;
use crate::error::ArgumentError;

type Object = Map<String, Value>;

/// The known name that is most like `name`, if one is close: a slip of the keys, or a word of it.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.66;
    let name = clipped(name).to_lowercase().replace('-', "_");
    let has_word =
        |whole: &str, word: &str| word.len() > 3 && whole.split('_').any(|own| own == word);
    let likeness = |other: &str| {
        let is_part = has_word(other, &name) || has_word(&name, other);
        strsim::normalized_damerau_levenshtein(&name, other) + f64::from(is_part)
    };
    known
        .filter(|other| likeness(other) >= LEAST_LIKENESS)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

pub(super) fn read<T: DeserializeOwned>(
    given: Object,
    schema: &Object,
) -> Result<T, ArgumentError> {
    serde_json::from_value(conform_object(given, schema, "")?.into())
        .map_err(|error| ArgumentError::Invalid(format!("bad arguments: {error}.")))
}

fn conform_object(mut given: Object, schema: &Object, path: &str) -> Result<Object, ArgumentError> {
    let Some(properties) = schema.get("properties").and_then(Value::as_object) else {
        return Ok(given);
    };
    other_names::respell(&mut given, properties)?;
    let path_of = |name: &str| match path {
        "" => name.to_owned(),
        _ => format!("{path}.{name}"),
    };
    let mut conformed = Object::new();
    for (name, value) in given {
        let Some(property) = properties.get(&name).and_then(Value::as_object) else {
            return Err(ArgumentError::Unknown {
                name: path_of(&clipped(&name)),
                nearest: nearest(&name, properties.keys().map(String::as_str)).map(str::to_owned),
                known: properties.keys().cloned().collect(),
            });
        };
        if !is_absent(&value, property) {
            let value = conform(value, property, &path_of(&name))?;
            conformed.insert(name, value);
        }
    }
    match strings(schema, "required").find(|&name| !conformed.contains_key(name)) {
        Some(name) => Err(ArgumentError::Missing { name: path_of(name) }),
        None => Ok(conformed),
    }
}

/// A client that sends everything as strings has no other way to leave out a value.
fn is_absent(value: &Value, schema: &Object) -> bool {
    let is_free_text = type_of(schema) == "string" && !schema.contains_key("enum");
    value.is_null() || (!is_free_text && matches!(value.as_str(), Some("" | "null")))
}

fn conform(value: Value, schema: &Object, path: &str) -> Result<Value, ArgumentError> {
    let wanted = type_of(schema);
    let mistyped = |expected: &str, given: &Value| ArgumentError::Mistyped {
        name: path.to_owned(),
        expected: expected.to_owned(),
        given: clipped(&given.to_string()),
    };
    match (wanted, unquoted(value, wanted)) {
        ("string", value) if schema.contains_key("enum") => {
            let word = value.as_str().unwrap_or_default().replace('-', "_");
            let choices = || strings(schema, "enum");
            choices()
                .find(|choice| choice.replace('-', "_").eq_ignore_ascii_case(&word))
                .map_or_else(
                    || {
                        Err(mistyped(
                            &format!("one of {}", choices().collect::<Vec<_>>().join(", ")),
                            &value,
                        ))
                    },
                    |choice| Ok(choice.into()),
                )
        }
        // Other values have lost their spelling: `1.50` would be written as `1.5`.
        ("string", value) if value.is_i64() || value.is_boolean() => Ok(value.to_string().into()),
        ("object", Value::Object(given)) => Ok(conform_object(given, schema, path)?.into()),
        // An object may have a short form, as `item` has. Its type judges that.
        ("object", Value::String(short)) if !short.trim_start().starts_with('{') => {
            Ok(short.into())
        }
        ("array", Value::Array(members)) => match schema.get("items").and_then(Value::as_object) {
            Some(member_schema) => (members.into_iter().enumerate())
                .map(|(index, member)| conform(member, member_schema, &format!("{path}[{index}]")))
                .collect(),
            None => Ok(members.into()),
        },
        // One word stands for a list of one, as on a command line.
        ("array", Value::String(word))
            if schema.get("items").is_some_and(|member| member["type"] == "string")
                && !word.starts_with('[') =>
        {
            Ok(vec![word].into())
        }
        ("integer" | "number", value) => {
            conform_number(&value, schema).map_err(|expected| mistyped(&expected, &value))
        }
        ("string", value @ Value::String(_))
        | ("boolean", value @ Value::Bool(_))
        | ("", value) => Ok(value),
        ("string", value) => Err(mistyped("a string", &value)),
        ("boolean", value) => Err(mistyped("true or false", &value)),
        ("array", value) => Err(mistyped("a list", &value)),
        (_, value) => Err(mistyped("an object", &value)),
    }
}

/// The value that a string spells, where the schema wants no string.
fn unquoted(value: Value, wanted: &str) -> Value {
    let Some(text) = value.as_str().map(str::trim) else { return value };
    let parsed = match wanted {
        "boolean" => text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from),
        "integer" | "number" | "array" => serde_json::from_str(text).ok(),
        "object" => serde_json::from_str::<Object>(text).ok().map(Value::from),
        _ => None,
    };
    parsed.unwrap_or(value)
}

/// The number, or what was expected in its place.
fn conform_number(value: &Value, schema: &Object) -> Result<Value, String> {
    let is_whole = type_of(schema) == "integer";
    let bound = |keyword| schema.get(keyword).and_then(Value::as_f64);
    match (value.as_f64(), bound("minimum"), bound("maximum")) {
        (Some(number), Some(least), _) if number < least => Err(format!("at least {least}")),
        (Some(number), _, Some(most)) if number > most => Err(format!("at most {most}")),
        (Some(_), ..) if !is_whole || !value.is_f64() => Ok(value.clone()),
        (Some(number), ..) if number.fract() == 0.0 => Ok((number as i64).into()),
        _ => Err(if is_whole { "a whole number" } else { "a number" }.to_owned()),
    }
}

fn type_of(schema: &Object) -> &str {
    schema.get("type").and_then(Value::as_str).unwrap_or_default()
}

fn strings<'a>(schema: &'a Object, keyword: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    schema.get(keyword).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// Enough of a caller's text to recognise it by.
fn clipped(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use serde::{Deserialize, Serialize};
    use serde_json::{Value, json};

    use crate::tool::schema::describe;

    #[derive(Serialize, Deserialize, JsonSchema)]
    struct Batch {
        steps: Vec<Step>,
    }

    #[derive(Serialize, Deserialize, JsonSchema)]
    struct Step {
        content: Option<String>,
        count: Option<u32>,
        all: Option<bool>,
    }

    fn read(given: Value) -> Result<Value, String> {
        let given = serde_json::from_value(given).unwrap();
        let batch = super::read::<Batch>(given, &describe::<Batch>().schema);
        batch.map(|batch| json!(batch)["steps"][0].take()).map_err(|error| error.to_string())
    }

    #[test]
    fn values_in_strings_are_read_at_any_depth() {
        let step = json!({"content": "null", "count": "2.0", "all": "True"});
        for steps in [json!([step]), json!([step.to_string()]), json!(json!([step]).to_string())] {
            let expected = json!({"content": "null", "count": 2, "all": true});
            assert_eq!(read(json!({"steps": steps})), Ok(expected));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (step, message) in [
            (
                json!({"contnet": ""}),
                "unknown argument `steps[0].contnet`. Did you mean `content`?",
            ),
            (json!({"count": -1}), "`steps[0].count` must be at least 0, not -1."),
            (json!({"count": 1.5}), "`steps[0].count` must be a whole number, not 1.5."),
            (json!({"content": 1.5}), "`steps[0].content` must be a string, not 1.5."),
            (json!({"all": "yes"}), "`steps[0].all` must be true or false, not \"yes\"."),
            (json!("{broken"), "`steps[0]` must be an object"),
        ] {
            let error = read(json!({"steps": [step]})).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
        assert_eq!(read(json!({"steps": null})).unwrap_err(), "the argument `steps` is required.");
    }
}
