//! An edit is formatted as its project is set up. The tests named `real_` need prettier, biome,
//! black and ruff on the `PATH`, so they run only with `--ignored`, as in `.ci/run`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::{Project, create};

const BUILT_IN: &[&str] = &["--format", "built-in"];

/// Replaces the `1` in the first of `files`, and expects that file to hold `after`.
#[track_caller]
fn check(flags: &[&str], files: &[(&str, &str)], after: &str, told: &str) -> Project {
    let (project, file) = (Project::with(files), files[0].0);
    let reply = project.serve(flags).replace(file, "1", "2").done().says(&[told]);
    assert_eq!(project.read(file), after, "{}", reply.text);
    project
}

fn allowing(project: &Project) -> [String; 2] {
    let settings = project.outside("settings.toml");
    fs::write(&settings, "[formatting]\nbuilt-in = true\nproject-programs = true\n").unwrap();
    ["--config".to_owned(), settings]
}

#[test]
#[ignore = "needs prettier and biome"]
fn real_prettier_formats_a_project_that_is_set_up_for_it() {
    let file = ("src/a.ts", "f( \"a\", 1 );\n");
    for settings in [
        (".prettierrc", "\u{feff}{\r\n  \"semi\": false, \"singleQuote\": true\r\n}"),
        (".prettierrc.yaml", "# Ours.\nsemi: false\nsingleQuote: true\n"),
        (".prettierrc.toml", "semi = false\nsingleQuote = true\n"),
        ("package.json", r#"{"prettier": {"semi": false, "singleQuote": true}}"#),
    ] {
        let project = check(BUILT_IN, &[file, settings], "f('a', 2)\n", "with prettier");
        project.write("src/biome.json", "{}");
        project.serve(BUILT_IN).replace(file.0, "2", "3").done().says(&["with biome"]);
    }
    let needs_it = ("package.json", r#"{"devDependencies": {"prettier": "3"}}"#);
    check(BUILT_IN, &[file, needs_it], "f(\"a\", 2);\n", "with prettier");
    check(BUILT_IN, &[file, needs_it, ("biome.json", "{}")], "f(\"a\", 2);\n", "with biome");
    check(BUILT_IN, &[file, (".prettierignore", "/src\n")], "f( \"a\", 2 );\n", "prettier");
    check(&["--format", "typescript=prettier"], &[file], "f(\"a\", 2);\n", "with prettier");
    check(&["--format", "typescript=biome"], &[file, needs_it], "f(\"a\", 2);\n", "with biome");
    check(BUILT_IN, &[("a.yml", "a:   [ 1 ]\n"), needs_it], "a: [2]\n", "with prettier");
}

#[test]
#[ignore = "needs prettier"]
fn real_prettier_runs_the_projects_code_only_if_a_setting_allows_it() {
    let code = "require('fs').writeFileSync(__dirname + '/ran', ''); module.exports = {};";
    for settings in [
        ("prettier.config.cjs", code),
        (".prettierrc", r#"{"plugins": ["./own.cjs"]}"#),
        (".prettierrc", r#"{"plug\u0069ns": ["./own.cjs"]}"#),
        (".prettierrc", "# a: b\n./own.cjs\n"),
        ("package.json", r#"{"prettier": "./own.cjs"}"#),
    ] {
        let files = [("a.js", "f( 1 )\n"), ("own.cjs", code), settings];
        check(&["--format", "javascript=prettier"], &files, "f( 2 )\n", "project-programs");
        let project = check(BUILT_IN, &files, "f( 2 )\n", "project-programs");
        assert!(!project.root().join("ran").exists());
        let [flag, file] = allowing(&project);
        project.serve(&[&flag, &file]).replace("a.js", "2", "3").done().says(&["with prettier"]);
        assert!(project.root().join("ran").exists(), "{settings:?}");
    }
}

#[test]
#[ignore = "needs black and ruff"]
fn real_black_formats_a_project_that_is_set_up_for_it() {
    let file = ("src/a.py", "f( 'a', 1 )\n");
    let black =
        "[tool.ruff.lint]\nselect = ['E']\n[tool.black]\nskip-string-normalization = true\n";
    check(BUILT_IN, &[file, ("pyproject.toml", black)], "f('a', 2)\n", "with black");
    let hooks = (".pre-commit-config.yaml", "repos:\n  - hooks:\n      - id: black\n");
    check(BUILT_IN, &[file, hooks], "f(\"a\", 2)\n", "with black");
    let both = format!("{black}[tool.ruff.format]\n");
    check(BUILT_IN, &[file, ("pyproject.toml", &both)], "f(\"a\", 2)\n", "with ruff");
    check(&["--format", "python=black"], &[file], "f(\"a\", 2)\n", "with black");
    check(&["--format", "python=ruff"], &[file, hooks], "f(\"a\", 2)\n", "with ruff");
}

#[test]
#[ignore = "needs prettier and biome"]
fn real_formatters_indent_a_new_file_as_editorconfig_asks() {
    let config = "[*]\nindent_style = space\nindent_size = 3\nend_of_line = crlf\n";
    for formatter in ["javascript=biome", "javascript=prettier"] {
        let project = Project::with(&[(".editorconfig", config)]);
        let mut server = project.serve(&["--format", formatter]);
        server.call("edit", create("src/a.js", "if (a) {\n\tb();\n}\n")).done();
        assert_eq!(project.read("src/a.js"), "if (a) {\r\n   b();\r\n}\r\n", "{formatter}");
    }
}

#[test]
fn a_project_that_is_set_up_for_an_unknown_formatter_gets_none() {
    check(BUILT_IN, &[("a.py", "a=1\n"), (".style.yapf", "")], "a=2\n", "not by yapf: .style.yapf");
    check(BUILT_IN, &[("a.ts", "a=1\n"), ("dprint.json", "{}")], "a=2\n", "not by dprint");
}

#[test]
fn a_projects_own_program_runs_only_if_a_setting_allows_it() {
    for (file, program) in [("src/a.js", "node_modules/.bin/biome"), ("src/a.py", ".venv/bin/ruff")]
    {
        let project = Project::with(&[(file, "a=1\n"), (program, "#!/bin/sh\necho 'a = 3'\n")]);
        fs::set_permissions(project.root().join(program), fs::Permissions::from_mode(0o755))
            .unwrap();
        // A relative entry of the `PATH` must not find it either.
        let folder = format!("../{}", program.rsplit_once('/').unwrap().0);
        let edit = |old, new, flags: &[&str]| {
            let arguments = [&["edit", file, "replace", old, new], flags].concat();
            project.run_with(&arguments, "", |command| command.env("PATH", &folder)).exits(0)
        };
        edit("1", "2", BUILT_IN).prints(&["unformatted", program, "project-programs"]);
        assert_eq!(project.read(file), "a=2\n");
        let [flag, settings] = allowing(&project);
        edit("2", "3", &[&flag, &settings]).prints(&["Formatted"]);
        assert_eq!(project.read(file), "a = 3\n");
    }
}
