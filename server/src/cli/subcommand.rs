//! A tool's subcommand, derived from its schema and its spelling.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::{Map, Value};
use tenon::tool::Entry;

use super::input::{STDIN, read_text};
use super::output::CommandError;

/// A tool's argument of this name goes by position only.
const GLOBAL_FLAG: &str = "root";

pub fn name(entry: &Entry) -> String {
    kebab(entry.name)
}

pub fn define(entry: &Entry) -> Command {
    let description = entry.description();
    let first_line = description.lines().next().unwrap_or_default();
    let summary = first_line.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let command =
        Command::new(name(entry)).about(summary.to_owned()).long_about(description.to_owned());
    command.args(properties(entry).flat_map(|(name, schema)| define_argument(entry, name, schema)))
}

/// Every way to give one argument.
fn define_argument(entry: &Entry, name: &str, schema: &Value) -> Vec<Arg> {
    let help = schema["description"].as_str().unwrap_or_default().to_owned();
    let is_long = entry.spelling.long_text.contains(&name);
    let with_value = |arg: Arg| match schema["enum"].as_array() {
        Some(choices) => arg.value_parser(PossibleValuesParser::new(
            (choices.iter().filter_map(Value::as_str))
                .map(|choice| PossibleValue::new(kebab(choice)).alias(choice.to_owned())),
        )),
        None => arg,
    };
    let flag = Arg::new(name.to_owned()).long(kebab(name)).value_name(name.to_uppercase());
    let is_required = schema_requires(entry, name) && !is_long;

    let mut forms = Vec::new();
    let position = entry.spelling.positional.iter().position(|&other| other == name);
    if let Some(position) = position {
        // Text that starts with `-` is not taken by position: a misspelt flag would be written.
        let arg = Arg::new(positional_id(name)).index(position + 1).allow_negative_numbers(true);
        let arg = arg.value_name(name.to_uppercase()).required(is_required).help(help.clone());
        forms.push(with_value(arg));
    }
    if schema["type"] == "boolean" {
        forms.push(flag.action(ArgAction::SetTrue).help(help));
    } else if (position.is_none() || !is_required) && name != GLOBAL_FLAG {
        let help =
            if position.is_some() { format!("{}, by name", name.to_uppercase()) } else { help };
        let flag = flag
            .short((name == "language").then_some('l'))
            .allow_hyphen_values(is_long)
            .allow_negative_numbers(true);
        forms.push(with_value(flag.required(is_required).help(help)));
    }
    if is_long {
        let help = format!("Read {} from a file, or from stdin for `-`", name.to_uppercase());
        let arg = Arg::new(file_id(name)).long(file_id(name)).value_name("PATH").help(help);
        forms.push(arg.value_parser(value_parser!(PathBuf)).conflicts_with(name.to_owned()));
    }
    forms
}

/// The tool's arguments, as an MCP client would send them. The tool reads numbers from strings.
pub fn arguments(entry: &Entry, matches: &ArgMatches) -> Result<Map<String, Value>, CommandError> {
    let text = |id: &str| matches.try_get_one::<String>(id).ok().flatten().cloned();
    let mut arguments = Map::new();
    let mut files = Vec::new();
    for (name, schema) in properties(entry) {
        if let Ok(Some(path)) = matches.try_get_one::<PathBuf>(&file_id(name)) {
            files.push((name.as_str(), path.clone()));
            arguments.insert(name.clone(), Value::Null);
        } else if schema["type"] == "boolean" {
            arguments.extend(matches.get_flag(name).then(|| (name.clone(), true.into())));
        } else if let Some(value) = text(name) {
            arguments.insert(name.clone(), value.into());
        }
    }

    // Values by position fill the places that no flag has filled.
    let positional = entry.spelling.positional.iter();
    for value in positional.clone().filter_map(|name| text(&positional_id(name))) {
        let Some(&name) = positional.clone().find(|&&name| !arguments.contains_key(name)) else {
            return Err(CommandError::misused(format!("`{value:.60}` is one argument too many")));
        };
        if value == STDIN && entry.spelling.long_text.contains(&name) {
            files.push((name, STDIN.into()));
        }
        arguments.insert(name.to_owned(), value.into());
    }

    if files.iter().filter(|(_, path)| path == STDIN).count() > 1 {
        return Err(CommandError::misused("only one argument can come from stdin"));
    }
    for (name, path) in files {
        let text = read_text(&path).map_err(|error| {
            CommandError::misused(format!(
                "cannot read the {name} from `{}`: {error}",
                path.display()
            ))
        })?;
        arguments.insert(name.to_owned(), text.into());
    }
    Ok(arguments)
}

fn properties(entry: &Entry) -> impl Iterator<Item = (&String, &Value)> {
    entry.schema().get("properties").and_then(Value::as_object).into_iter().flatten()
}

fn schema_requires(entry: &Entry, name: &str) -> bool {
    let required = entry.schema().get("required").and_then(Value::as_array);
    required.is_some_and(|names| names.iter().any(|other| other == name))
}

fn kebab(name: &str) -> String {
    name.replace('_', "-")
}

fn positional_id(name: &str) -> String {
    format!("<{name}>")
}

fn file_id(name: &str) -> String {
    format!("{}-file", kebab(name))
}
