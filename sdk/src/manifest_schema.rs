//! Keeps the JSON Schema of `pack.toml` in step with a language's description.

use serde_json::{Map, Value, json};

use crate::Language;

/// The doc comment of one of `Grammar`'s methods.
fn docs_of_builder(name: &str) -> String {
    let (above, _) =
        include_str!("grammar.rs").split_once(&format!("\n    pub fn {name}(")).unwrap();
    let mut lines: Vec<_> = above
        .lines()
        .rev()
        .map_while(|line| line.trim().strip_prefix("///"))
        .map(str::trim)
        .collect();
    lines.reverse();
    lines.join("\n")
}

fn without_links(docs: &str) -> String {
    let mut pieces = docs.split("`]");
    let first = pieces.next().unwrap().to_owned();
    let plain = pieces.fold(first, |so_far, piece| {
        let target = piece.strip_prefix('(').and_then(|it| it.split_once(')'));
        so_far + "`" + target.map_or(piece, |(_, rest)| rest)
    });
    plain.replace("[`", "`")
}

/// A manifest spells its keys in kebab case, and has no others.
fn as_in_a_manifest(schema: &mut Value) {
    let Some(object) = schema.as_object_mut() else {
        return schema.as_array_mut().into_iter().flatten().for_each(as_in_a_manifest);
    };
    object.shift_remove("default");
    if let Some(Value::String(words)) = object.get_mut("description") {
        let builder = words.strip_prefix("See [`Grammar::").and_then(|it| it.strip_suffix("`]."));
        let docs = builder.map_or(words.clone(), docs_of_builder);
        *words = without_links(&docs.split("\n\n").next().unwrap().replace('\n', " "));
    }
    if let Some(Value::Object(properties)) = object.get_mut("properties") {
        let kebab = |(key, value): (String, Value)| (key.replace('_', "-"), value);
        *properties = std::mem::take(properties).into_iter().map(kebab).collect();
        object.insert("additionalProperties".to_owned(), false.into());
    }
    object.values_mut().for_each(as_in_a_manifest);
}

fn schema() -> Value {
    let mut schema = schemars::schema_for!(Language).to_value();
    as_in_a_manifest(&mut schema);
    let text = |description: &str| json!({"description": description, "type": "string"});
    let mut grammar = Map::new();
    grammar.insert("library".into(), text("The grammar's library, without the system's suffix."));
    grammar.insert("symbol".into(), text("Its function, such as `tree_sitter_zig`."));
    for (key, value) in schema["$defs"]["Syntax"]["properties"].as_object().unwrap() {
        match key.strip_suffix("-query") {
            Some(query) => {
                grammar.insert(query.into(), text(&format!("The file of its {query} query.")))
            }
            None => grammar.insert(key.clone(), value.clone()),
        };
    }
    schema["$defs"]["Syntax"]["properties"] = grammar.into();
    schema["$defs"]["Syntax"]["required"] = json!(["library", "symbol"]);
    schema["$defs"].as_object_mut().unwrap().shift_remove("View");
    let properties = schema["properties"].as_object_mut().unwrap();
    properties.shift_remove("view");
    let syntax = properties.shift_remove("syntax").unwrap();
    properties.insert("grammar".into(), syntax);
    properties.shift_insert(
        0,
        "version".into(),
        json!({"description": "The format's version.", "const": 1}),
    );
    schema["title"] = "pack.toml".into();
    schema["required"] = json!(["version", "name"]);
    schema
}

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/pack.schema.json");
    let current = format!("{:#}\n", schema());
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == current, "run the test with UPDATE_EXPECT=1");
}
