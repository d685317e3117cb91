//! Makes the crate of a new pack.

use std::path::Path;
use std::{fs, io};

use crate::cli::output::CommandError;

const MANIFEST: &str = r#"[package]
name = "tenon-pack-NAME"
version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib", "rlib"]

[lints.rust]
# The SDK's macro names a system that some compilers do not know.
unexpected_cfgs = { level = "warn", check-cfg = ['cfg(target_os, values("qnx"))'] }

[workspace]

[dependencies]
"#;

const LIBRARY: &str = r#"//! A Tenon language pack for NAME.

use tenon_sdk::{Language, LanguagePack, export_pack};

#[derive(Default)]
struct Pack;

impl LanguagePack for Pack {
    fn languages(&self) -> Vec<Language> {
        // Add `.grammar(…)`, or implement `validate`, and Tenon will check each edit.
        vec![Language::new("NAME").extensions(&["NAME"])]
    }
}

export_pack!(Pack);
"#;

pub fn check_name(name: &str) -> Result<(), CommandError> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    if name.is_empty() || !name.bytes().all(is_plain) {
        return Err(CommandError::misused(format!(
            "`{name}` must be lower-case letters, digits and `_`"
        )));
    }
    Ok(())
}

pub fn create(name: &str, sdk: Option<&Path>) -> Result<String, CommandError> {
    check_name(name)?;
    let source = match sdk.map(fs::canonicalize).transpose() {
        Ok(Some(folder)) => {
            format!("{{ path = {} }}", serde_json::Value::from(folder.to_string_lossy()))
        }
        Ok(None) => "\"1\"".to_owned(),
        Err(cause) => return Err(CommandError::misused(format!("--sdk: {cause}"))),
    };
    let folder = format!("tenon-pack-{name}");
    let write = || -> io::Result<()> {
        fs::create_dir(&folder)?;
        fs::create_dir(format!("{folder}/src"))?;
        fs::write(
            format!("{folder}/Cargo.toml"),
            format!("{}tenon-sdk = {source}\n", MANIFEST.replace("NAME", name)),
        )?;
        fs::write(format!("{folder}/src/lib.rs"), LIBRARY.replace("NAME", name))
    };
    write().map_err(|cause| CommandError::refused(format!("cannot make {folder}: {cause}")))?;
    Ok(format!(
        "Made {folder}. Build it with cargo, then install its library with `tenon packs install`."
    ))
}
