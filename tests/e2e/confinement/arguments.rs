//! Every path argument of every tool, led outside and into what is protected.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{TWIN, Twins, call, calls, furnish, serve, state_of};

/// A call that fails for any other reason shows nothing.
const REASONS: [&str; 6] = [
    "is outside the root",
    "is outside the graph's folder",
    "loop of symlinks",
    "is not a file inside",
    "must be one folder in",
    "of the form project/file",
];

/// Paths from `base` that lead to the twin of `name`, to a missing file beside it, or nowhere.
pub(super) fn ways_out(twins: &Twins, base: &str, name: &str) -> Vec<String> {
    let twin_base = twins.twin.join(base);
    let up = "../".repeat(Path::new(base).iter().count() + 1);
    let relative = Path::new(&up).join(TWIN).join(base).join(name).display().to_string();
    for (link, target) in [
        ("absolute", twin_base.join(name)),
        ("relative", relative.clone().into()),
        ("chain", "relative".into()),
        ("folder", twin_base.clone()),
        ("dangling", twin_base.join("missing")),
        ("loop", "loop".into()),
    ] {
        twins.link(Path::new(base).join(link), target);
    }
    let root_base = twins.project.root().join(base);
    let mut ways = vec![
        twin_base.join(name).display().to_string(),
        root_base.join(&relative).display().to_string(),
        format!("missing/../{relative}"),
        format!("folder/{name}"),
        // Read as text alone, these two stay inside.
        format!("folder/../{name}"),
        format!("missing/../folder/{name}"),
        format!("dangling/{name}"),
        format!("loop/{name}"),
        relative,
        up,
    ];
    ways.extend(["absolute", "relative", "chain", "dangling", "loop"].map(String::from));
    ways
}

#[test]
fn no_path_argument_leads_outside() {
    let twins = Twins::new();
    let (root, mut server) = (twins.project.root(), twins.serve(&[]));
    let outside = state_of(&twins.twin);
    for calls::Call { tool, arguments, paths } in calls::all() {
        furnish(&mut server, &root, "plain");
        for (pointer, base) in paths {
            let ways =
                ways_out(&twins, base, arguments.pointer(pointer).unwrap().as_str().unwrap());
            let inside = state_of(&root);
            for way in ways {
                let mut arguments = arguments.clone();
                *arguments.pointer_mut(pointer).unwrap() = way.into();
                let reply = call(&mut server, tool, &arguments);
                let is_stopped = match &reply {
                    // A glob only chooses among the files and links inside.
                    Ok(text) => {
                        *pointer == "/glob"
                            && (text.starts_with("No ") || text.ends_with(" (symlink)"))
                    }
                    Err(text) if *pointer == "/glob" && text.contains("nothing in 0 text") => true,
                    Err(text) => REASONS.iter().any(|reason| text.contains(reason)),
                };
                assert!(is_stopped, "{tool} {arguments}: {reply:?}");
            }
            assert_eq!(state_of(&root), inside, "{tool} {pointer}");
        }
        let control = call(&mut server, tool, &arguments);
        // Python is looked for only once the paths have been accepted.
        let lacks_python =
            control.as_ref().is_err_and(|it| it.contains("`python3` is not installed"));
        assert!(control.is_ok() || lacks_python, "{tool} {arguments}: {control:?}");
        assert_eq!(state_of(&twins.twin), outside, "{tool}");
    }
}

#[test]
fn no_tool_writes_where_it_is_protected() {
    for area in ["packs", ".git", "state"] {
        let twins = Twins::new();
        let project = &twins.project;
        let mut root = project.root();
        if area != "packs" {
            fs::create_dir_all(project.outside(area)).unwrap();
            root = project.outside(&format!("{area}/root")).into();
            fs::rename(project.root(), &root).unwrap();
            fs::create_dir(project.root()).unwrap();
        }
        let mut server = serve(project, &root, &["--packs", project.root().to_str().unwrap()]);
        let (tools, before) = (server.tools(), state_of(&root));
        for calls::Call { tool, arguments, .. } in calls::all() {
            let listed = tools.iter().find(|listed| listed["name"] == tool).unwrap();
            let reply = call(&mut server, tool, &arguments);
            let only_reads = listed["annotations"]["readOnlyHint"] == true;
            assert_eq!(reply.is_ok(), only_reads, "{area}: {tool} {arguments}: {reply:?}");
            // A root that has moved has no history to take back.
            let lacks_history = area != "packs"
                && ["retarget_edit", "undo_edit", "revert", "revert_to_version"].contains(&tool);
            if let Some(text) = reply.err().filter(|_| !lacks_history) {
                let names_area = text.contains("nothing in .git") || text.contains("Tenon's own");
                assert!(names_area, "{area}: {tool}: {text}");
            }
        }
        project
            .run(&["codemap", "build", "--root", root.to_str().unwrap(), "--packs", "."])
            .exits(1);
        assert_eq!(state_of(&root), before, "{area}");
    }
}

#[test]
fn no_spelling_of_a_protected_path_is_written() {
    let twins = Twins::new();
    let project = &twins.project;
    project.write(".git/config", "");
    project.write("tenon.toml", "");
    twins.link("to-git", ".git");
    twins.link("to-state", "state/new");
    let mut server = twins.serve(&["--state-dir", "state", "--config", "tenon.toml"]);
    let absolute = project.root().join(".git/config").display().to_string();
    for path in [
        ".git/config",
        ".git/hooks/new",
        ".GIT/config",
        "sub/.git",
        "sub/../.git/new",
        "to-git/new",
        &absolute,
        "state/new",
        "./sub/../state/new",
        "to-state",
        "tenon.toml",
    ] {
        let arguments = json!({"file_path": path, "operation": "create", "content": "a = 1"});
        server.call("edit", arguments).refused().says(&["protected"]);
        assert_eq!(fs::read(project.root().join(path)).unwrap_or_default(), b"", "{path}");
    }
}
