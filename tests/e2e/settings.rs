//! The settings file, and the flags that lie over it. TOML's formatter needs nothing installed.

use std::fs;
use std::path::Path;

use crate::harness::Project;

const UNTIDY: &str = "a = 1\nb = 2\nc = 3\nd=4\n";
const AS_GIVEN: &str = "a=9\nb = 2\nc = 3\nd=4\n";
const FORMATTED: &str = "a = 9\nb = 2\nc = 3\nd=4\n";
const WHOLE_FILE: &str = "a = 9\nb = 2\nc = 3\nd = 4\n";
const EDIT: [&str; 5] = ["edit", "a.toml", "replace", "a = 1", "a=9"];

/// Writes a file beside the root, and gives its path.
fn put_outside(project: &Project, name: &str, text: &str) -> String {
    let path = project.outside(name);
    fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

#[track_caller]
fn check(settings: &str, before: &[&str], after: &[&str], expected: &str) {
    let project = Project::with(&[("a.toml", UNTIDY)]);
    let config = put_outside(&project, "tenon.toml", settings);
    project.run(&[&["--config", &config], before, &EDIT, after].concat()).exits(0);
    assert_eq!(project.read("a.toml"), expected);
}

#[track_caller]
fn check_misuse(settings: &str, flags: &[&str], words: &[&str]) {
    let project = Project::with(&[("a.toml", UNTIDY)]);
    let config = put_outside(&project, "tenon.toml", settings);
    project.run(&[&["--config", &config], flags, &EDIT].concat()).exits(2).complains(words);
    assert_eq!(project.read("a.toml"), UNTIDY);
}

#[test]
fn format_flags_apply_in_order_on_either_side() {
    check("", &[], &[], AS_GIVEN);
    check("", &["--format", "built-in"], &[], FORMATTED);
    check("", &[], &["--format", "toml=taplo"], FORMATTED);
    check("", &["--format", "rust=rustfmt"], &[], AS_GIVEN);
    check("", &["--format", "toml=taplo"], &["--format", "rust=rustfmt"], FORMATTED);
    check("", &["--format", "built-in"], &["--format", "toml=none"], AS_GIVEN);
    check("", &["--format", "toml=none"], &["--format", "built-in"], FORMATTED);
    check("", &["--format", "toml=taplo", "--format", "none"], &[], AS_GIVEN);
    check("", &["--format-whole-file"], &["--format", "built-in"], WHOLE_FILE);
}

#[test]
fn the_file_sets_formatting_and_flags_win() {
    let whole = "version = 1\n[formatting]\nbuilt-in = true\nwhole-file = true";
    check(whole, &[], &[], WHOLE_FILE);
    check(whole, &[], &["--format-whole-file=false"], FORMATTED);
    check(whole, &["--format", "none"], &[], AS_GIVEN);
    let except = "[formatting]\nbuilt-in = true\ntoml = false";
    check(except, &[], &[], AS_GIVEN);
    check(except, &["--format", "built-in"], &[], FORMATTED);
    check("read-only = true", &[], &["--read-only=false"], AS_GIVEN);
}

#[test]
fn a_bad_flag_lists_what_is_known() {
    check_misuse("", &["--format", "taplo"], &["built-in", "LANGUAGE=FORMATTER"]);
    check_misuse("", &["--format", "tmol=taplo"], &["`tmol`", "python", "toml"]);
    check_misuse("", &["--format", "toml=tidy", "--format", "built-in"], &["`tidy`", "`taplo`"]);
    check_misuse("", &["--format", "markdown=tidy"], &["no built-in formatter"]);
    check_misuse("", &["--tools", "edit,other"], &["other", "possible values: edit"]);
}

#[test]
fn a_fault_in_the_file_is_named_with_its_line() {
    for (settings, words) in [
        ("\nfsink = true", &["`fsink`", "`fsync`", "`formatting`"][..]),
        ("\nconfig = 'other.toml'", &["`config`"]),
        ("\nfsync = 'yes'", &["boolean"]),
        ("\nfsync = ", &[]),
        ("\nroot = 3", &["a string or a list"]),
        ("\non-ambiguous = 'last'", &["`refuse`", "`first`"]),
        ("\ntools = ['other']", &["`other`", "edit"]),
        ("new-key = 1\nversion = 2", &["version 2", "Upgrade"]),
        ("\nversion = 0", &["start at 1"]),
        ("[history]\nmax-mib = 0", &["nonzero"]),
        ("[history]\nmax = 1", &["`max-changes-per-file`", "`max-mib`"]),
        ("[formatting]\nwhole_file = true", &["`whole_file`", "`whole-file`"]),
        ("[formatting]\npyton = 'ruff'", &["`pyton`", "`built-in`", "python"]),
        ("[formatting]\nrust = 'ruff'", &["`ruff`", "`rustfmt`"]),
        ("[formatting]\nrust = { command = '' }", &["empty"]),
        ("[formatting]\nrust = { cmd = 'x' }", &["`cmd`", "`command`", "`args`"]),
    ] {
        check_misuse(settings, &[], &[&["tenon.toml:2: "], words].concat());
    }
}

#[test]
fn a_named_file_must_exist() {
    let project = Project::with(&[("a.toml", UNTIDY)]);
    project.run(&["--config", "gone.toml", "packs"]).exits(2).complains(&["gone.toml"]);
    let gone = project.outside("gone.toml");
    let run = project.run_with(&["packs", "--json"], "", |it| it.env("TENON_CONFIG", &gone));
    assert!(run.exits(2).json()["error"].as_str().unwrap().contains("gone.toml"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_flag_outranks_the_variable_which_outranks_the_users_file() {
    let project = Project::with(&[]);
    let [_, variable, flag] = ["home/.config/tenon/config.toml", "variable.toml", "flag.toml"]
        .map(|name| put_outside(&project, name, "wrong = 1"));
    project.run(&["packs"]).exits(2).complains(&["config.toml:1"]);
    let run = |flags: &[&str]| project.run_with(flags, "", |it| it.env("TENON_CONFIG", &variable));
    run(&["packs"]).exits(2).complains(&["variable.toml:1"]);
    run(&["packs", "--config", &flag]).exits(2).complains(&["flag.toml:1"]);
}

#[test]
fn nothing_is_picked_up_from_the_edited_folder() {
    let names = ["config.toml", "tenon/config.toml", ".config/tenon/config.toml"];
    let project = Project::with(&names.map(|name| (name, "wrong = 1")));
    project.run_with(&["packs"], "", |it| it.env("XDG_CONFIG_HOME", ".").env("HOME", ".")).exits(0);
    let relative = project.run_with(&["packs"], "", |it| it.env("TENON_CONFIG", "config.toml"));
    relative.exits(2).complains(&["absolute"]);
}

#[test]
fn no_tool_writes_the_settings_file() {
    let project = Project::with(&[("tenon.toml", "fsync = false\n")]);
    let mut server = project.serve(&["--config", "tenon.toml"]);
    server.replace("tenon.toml", "false", "true").refused().says(&["protected"]);
    assert_eq!(project.read("tenon.toml"), "fsync = false\n");
}

#[test]
fn paths_resolve_against_the_files_folder_and_yield_to_the_environment_and_flags() {
    let project = Project::with(&[("a.txt", "here\n")]);
    let config = put_outside(&project, "etc/tenon.toml", "root = 'work'\nstate-dir = 'kept'");
    let there = put_outside(&project, "etc/work/a.txt", "1\n");
    let edit = |old, new| ["--config", &config, "edit", "a.txt", "replace", old, new];
    let has_state = |name| Path::new(&project.outside(name)).exists();

    project.run(&edit("1", "2")).exits(0);
    assert!(has_state("state") && !has_state("etc/kept"));
    project.run_with(&edit("2", "3"), "", |it| it.env_remove("TENON_STATE_DIR")).exits(0);
    assert!(has_state("etc/kept"));
    assert_eq!(fs::read_to_string(&there).unwrap(), "3\n");

    let flags = ["--root", ".", "--state-dir", &project.outside("flagged")];
    project.run(&[&flags[..], &edit("here", "moved")].concat()).exits(0);
    assert!(has_state("flagged"));
    assert_eq!(project.read("a.txt"), "moved\n");
    project.run(&["--config", &config, "--root", ".", "read", &there]).exits(1);
}

#[test]
#[cfg(unix)]
fn a_formatters_relative_path_resolves_against_the_files_folder() {
    let project = Project::with(&[("a.toml", UNTIDY)]);
    let settings = "[formatting]\ntoml = { command = './sh', args = ['-c', 'sed s/a=9/a=7/'] }";
    let config = put_outside(&project, "etc/tenon.toml", settings);
    std::os::unix::fs::symlink("/bin/sh", project.outside("etc/sh")).unwrap();
    project.run(&[&["--config", &config][..], &EDIT].concat()).exits(0);
    assert_eq!(project.read("a.toml"), AS_GIVEN.replace('9', "7"));
}

#[test]
fn a_pack_found_at_run_time_brings_its_key() {
    let project = Project::with(&[("a.toml", UNTIDY)]);
    let formatting = "no-linked-packs = true\n[formatting]\ntoml = 'taplo'";
    check_misuse(formatting, &[], &["`toml`", "languages: none"]);
    project.install_pack("toml", &project.outside("extra"));
    let config = put_outside(&project, "tenon.toml", &format!("packs = ['extra']\n{formatting}"));
    project.run(&[&["--config", &config][..], &EDIT].concat()).exits(0);
    assert_eq!(project.read("a.toml"), FORMATTED);
}

#[test]
fn the_server_takes_its_settings_from_the_file() {
    let project = Project::with(&[("a.txt", "x x x\n")]);
    let settings = "tools = 'edit'\non-ambiguous = 'first'\n[history]\nmax-changes-per-file = 2";
    let mut server = project.serve(&["--config", &put_outside(&project, "tenon.toml", settings)]);
    assert_eq!(server.tools(), project.serve(&["--tools", "edit"]).tools());
    for content in ["1", "2", "3"] {
        server.replace("a.txt", "x", content).done();
    }
    assert_eq!(project.read("a.txt"), "1 2 3\n");
    let history = project.run(&["history", "--json"]).exits(0).json();
    assert_eq!(history["changes"].as_array().map(Vec::len), Some(2), "{history}");
}
