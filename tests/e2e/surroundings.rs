//! Where Tenon is started, and what it finds there.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use serde_json::json;

use crate::harness::{Project, Server};

#[test]
fn the_first_reply_warns_of_a_root_that_nobody_chose() {
    let project = Project::with(&[("a.txt", "a\n")]);
    let (root, file) = (project.root(), project.root().join("a.txt"));
    let home = root.to_str().unwrap();
    for (folder, flags, warning) in [
        ("/", &[][..], Some("the whole disk")),
        (home, &[], Some("home folder")),
        (home, &["--root", "."], None),
        (&project.outside(""), &[], None),
    ] {
        let mut command = project.command(&[&["serve"], flags].concat());
        command.current_dir(folder).env("HOME", home);
        let mut server = Server::start(command);
        server.initialize("2025-06-18");
        let [first, second] =
            [(); 2].map(|()| server.call("read", json!({"file_path": file})).done());
        assert_eq!(first.text.contains("--root"), warning.is_some(), "{}", first.text);
        first.says(warning.as_slice());
        assert!(!second.text.contains("--root"), "{}", second.text);
    }
}

#[test]
fn a_home_folder_that_cannot_be_read_stops_nothing() {
    use std::os::unix::fs::MetadataExt;

    let project = Project::with(&[("a.txt", "a\n")]);
    let set_mode = |name: &str, mode| {
        fs::set_permissions(project.outside(name), fs::Permissions::from_mode(mode)).unwrap()
    };
    fs::create_dir_all(project.outside("home/.config/tenon")).unwrap();
    fs::create_dir(project.outside("tmp")).unwrap();
    // Nothing is hidden from the superuser, and another user may not reach the built binary.
    let is_superuser = project.root().metadata().unwrap().uid() == 0;
    let (built, binary) = (project.command(&[]).get_program().to_owned(), project.outside("tenon"));
    fs::hard_link(&built, &binary).or_else(|_| fs::copy(&built, &binary).map(drop)).unwrap();
    for (name, mode) in
        [("", 0o755), ("root", 0o777), ("root/a.txt", 0o666), ("tmp", 0o777), ("home", 0)]
    {
        set_mode(name, mode);
    }
    let mut command = std::process::Command::new(binary);
    command.args(["edit", "a.txt", "replace", "a", "b"]).current_dir(project.root()).env_clear();
    command.env("HOME", project.outside("home")).env("TMPDIR", project.outside("tmp"));
    if is_superuser {
        command.uid(65534).gid(65534);
    }
    let output = command.output().unwrap();
    set_mode("home", 0o700);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(project.read("a.txt"), "b\n");
}

/// Other systems allow no such name.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_gets_no_twin() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::with(&[]);
    let odd = |name: &[u8]| project.root().join(std::ffi::OsStr::from_bytes(name));
    fs::create_dir(odd(b"d\xff")).unwrap();
    fs::write(odd(b"caf\xe9.txt"), "a\n").unwrap();
    let mut server = project.serve(&[]);
    server.call("outline", json!({"path": "."})).says(&["caf\u{fffd}.txt"]);
    let overwrite = |file| json!({"file_path": file, "operation": "overwrite", "content": "b\n"});
    for file in ["caf\u{fffd}.txt", "d\u{fffd}/new.txt"] {
        server.call("edit", overwrite(file)).refused().says(&["not UTF-8"]);
    }
    assert_eq!(fs::read_dir(project.root()).unwrap().count(), 2);
    server.call("edit", overwrite("other\u{fffd}.txt")).done();
}
