//! Which files may hold comments and trailing commas.

use tenon_sdk::Document;

use crate::scan::scan;

/// Files whose readers refuse anything but strict JSON.
const STRICT_NAMES: &[&str] = &[
    "Pipfile.lock",
    "bower.json",
    "composer.json",
    "composer.lock",
    "deno.lock",
    "flake.lock",
    "npm-shrinkwrap.json",
    "package-lock.json",
    "package.json",
];
const STRICT_EXTENSIONS: &[&str] = &["geojson", "har", "ipynb", "jsonld", "webmanifest"];

const LENIENT_NAMES: &[&str] = &[
    ".babelrc",
    ".babelrc.json",
    ".devcontainer.json",
    ".eslintrc",
    ".eslintrc.json",
    ".hintrc",
    ".jscsrc",
    ".jshintrc",
    ".oxlintrc.json",
    ".swcrc",
    "api-extractor.json",
    "babel.config.json",
    "bun.lock",
    "cspell.json",
    "deno.json",
    "devcontainer-feature.json",
    "devcontainer.json",
    "language-configuration.json",
    "launchSettings.json",
    "nx.json",
    "pyrightconfig.json",
    "rush.json",
    "tsdoc.json",
    "tslint.json",
    "turbo.json",
    "typedoc.json",
];
const LENIENT_PREFIXES: &[&str] = &["tsconfig", "jsconfig", "appsettings"];
const LENIENT_EXTENSIONS: &[&str] = &["jsonc", "code-snippets", "code-workspace"];
const LENIENT_FOLDERS: &[&str] = &[".vscode", ".devcontainer", ".zed"];

/// What a file may hold beyond strict JSON.
pub(crate) struct Dialect {
    pub(crate) comments: bool,
    pub(crate) trailing_commas: bool,
}

impl Dialect {
    pub(crate) fn of(document: &Document<'_>) -> Self {
        let both = |allowed| Self { comments: allowed, trailing_commas: allowed };
        if STRICT_NAMES.contains(&document.file_name())
            || STRICT_EXTENSIONS.contains(&document.extension())
        {
            return both(false);
        }
        if has_lenient_name(document) {
            return both(true);
        }
        // A reader that strips comments may still refuse a trailing comma, so each counts alone.
        document.previous.map(scan).map_or(both(false), |previous| Self {
            comments: !previous.comments.is_empty(),
            trailing_commas: !previous.trailing_commas.is_empty(),
        })
    }
}

fn has_lenient_name(document: &Document<'_>) -> bool {
    let name = document.file_name();
    let folder = document.path.rsplit(['/', '\\']).nth(1).unwrap_or_default();
    LENIENT_NAMES.contains(&name)
        || LENIENT_EXTENSIONS.contains(&document.extension())
        || LENIENT_FOLDERS.contains(&folder)
        || LENIENT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || name.ends_with(".tsconfig.json")
}
