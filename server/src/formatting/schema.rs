//! The table's JSON Schema. A host shows these descriptions as its own, so none names this tool.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};
use tenon_engine::Packs;

use super::resolve::{built_ins, names};
use super::table::FormatterCommand;
use super::{BUILT_IN, Formatting, FormattingLayer, PROJECT_PROGRAMS, WHOLE_FILE};

impl Formatting {
    /// The settings' JSON Schema, on its own.
    ///
    /// It names the languages of the packs linked into this program, each with its built-in
    /// formatter. It allows other keys too, since a pack that is loaded later brings its own.
    pub fn schema() -> Schema {
        schemars::schema_for!(Self)
    }
}

impl JsonSchema for Formatting {
    fn schema_name() -> Cow<'static, str> {
        "Formatting".into()
    }

    fn schema_id() -> Cow<'static, str> {
        concat!(module_path!(), "::Formatting").into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let description = "How edits are formatted. A language that is left out has no formatter, \
                           unless `built-in` gives it one.";
        table(generator, description, Some(false))
    }
}

impl JsonSchema for FormattingLayer {
    fn schema_name() -> Cow<'static, str> {
        "FormattingLayer".into()
    }

    fn schema_id() -> Cow<'static, str> {
        concat!(module_path!(), "::FormattingLayer").into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let description =
            "A change to how edits are formatted. A key that is left out keeps its earlier value.";
        table(generator, description, None)
    }
}

fn table(generator: &mut SchemaGenerator, description: &str, default: Option<bool>) -> Schema {
    let switch = |description: &str| {
        let mut switch = json!({"description": description, "type": "boolean"});
        if let Some(default) = default {
            switch["default"] = default.into();
        }
        switch
    };
    let command = generator.subschema_for::<FormatterCommand>().to_value();
    let formatter = |language: &str, names: Vec<Value>| {
        let none = json!({"description": "No formatter.", "const": false});
        let choices: Vec<_> = names.into_iter().chain([command.clone(), none]).collect();
        json!({"description": format!("The formatter for {language}."), "anyOf": choices})
    };

    let mut properties = Map::new();
    let built_in = "Format each language with its built-in formatter, unless its own key is set.";
    properties.insert(BUILT_IN.into(), switch(built_in));
    let whole_file = "Keep all of a formatter's changes, and not only those at the edit.";
    properties.insert(WHOLE_FILE.into(), switch(whole_file));
    let own =
        "Run a formatter that lies in the project, and settings of the project's that are code.";
    properties.insert(PROJECT_PROGRAMS.into(), switch(own));
    let packs = Packs::linked();
    for (language, built_in) in built_ins(&packs) {
        let names = names(&packs, language).map(|name| match built_in == Some(name) {
            true => json!({"description": "The built-in formatter.", "const": name}),
            false => json!({"description": "Another formatter, by name.", "const": name}),
        });
        properties
            .insert(language.into(), formatter(&format!("{language} files"), names.collect()));
    }
    let any_name = json!({"description": "The built-in formatter's name.", "type": "string"});
    json_schema!({
        "description": description,
        "type": "object",
        "properties": properties,
        "additionalProperties": formatter("another language that is installed", vec![any_name]),
    })
}
