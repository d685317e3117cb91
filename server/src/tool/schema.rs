//! Schemas in the subset of JSON Schema that every MCP client reads.

use std::sync::Arc;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

#[derive(Clone)]
pub(super) struct Described {
    pub description: String,
    pub schema: Arc<Map<String, Value>>,
}

pub(super) fn describe<T: JsonSchema>() -> Described {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = portable(settings.into_generator().into_root_schema_for::<T>().as_value());
    let description = schema.shift_remove("description");
    schema.insert("type".into(), "object".into());
    schema.entry("properties").or_insert_with(|| Map::new().into());
    Described {
        description: description.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned(),
        schema: Arc::new(schema),
    }
}

/// Copies the keywords that are known to be safe, so a new one from schemars never leaks out.
fn portable(schema: &Value) -> Map<String, Value> {
    let mut kept = Map::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let members = || value.as_array().into_iter().flatten();
        let value = match keyword.as_str() {
            "anyOf" | "oneOf" | "allOf" => {
                members().filter(|choice| choice["type"] != "null").for_each(|choice| {
                    merge_choice(&mut kept, portable(choice));
                });
                continue;
            }
            "const" if !value.is_null() => {
                kept.insert("enum".into(), vec![value.clone()].into());
                continue;
            }
            "type" => members().find(|&name| name != "null").unwrap_or(value).clone(),
            "enum" => members().filter(|member| !member.is_null()).cloned().collect(),
            "description" => unwrapped(value.as_str().unwrap_or_default()).into(),
            "items" => {
                // The list's own description says what its members are.
                let mut member = portable(value);
                member.shift_remove("description");
                member.into()
            }
            "properties" => {
                let properties = value.as_object().into_iter().flatten();
                properties.map(|(name, schema)| (name.clone(), portable(schema))).collect()
            }
            "default" if !value.is_null() && value != false => value.clone(),
            "required" | "minimum" | "maximum" => value.clone(),
            _ => continue,
        };
        kept.insert(keyword.clone(), value);
    }
    kept
}

/// Folds in one side of an `Option`, or one variant of an enum.
fn merge_choice(schema: &mut Map<String, Value>, choice: Map<String, Value>) {
    for (keyword, value) in choice {
        match (keyword.as_str(), schema.get_mut(&keyword), value) {
            ("enum", Some(Value::Array(known)), Value::Array(more)) => known.extend(more),
            ("description", ..) | (_, Some(_), _) => {}
            (_, None, value) => drop(schema.insert(keyword, value)),
        }
    }
}

/// Joins the lines of each paragraph of a doc comment.
fn unwrapped(comment: &str) -> String {
    let paragraphs = comment.split("\n\n").map(|paragraph| paragraph.replace('\n', " "));
    paragraphs.collect::<Vec<_>>().join("\n")
}
