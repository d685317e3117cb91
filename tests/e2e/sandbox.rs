//! What a sandboxed run can and cannot do with sockets, terminals and usual tools.

use std::fs;
use std::net::UdpSocket;
use std::os::unix::net::UnixListener;

use serde_json::{Value, json};

use crate::harness::{Project, assert_holds};

/// The `data` of a run in the root, under these `[execution]` settings.
fn run(project: &Project, settings: &str, mut arguments: Value) -> Value {
    let file = project.outside("config.toml");
    fs::write(&file, format!("allow-exec = true\n[execution]\n{settings}")).unwrap();
    let tool = if arguments["code"].is_null() { "execute_code_command" } else { "execute_code" };
    arguments["cwd"] = ".".into();
    let reply = project.serve(&["--config", &file]).call(tool, arguments).done();
    serde_json::from_str::<Value>(&reply.text).unwrap()["data"].take()
}

#[track_caller]
fn is_permitted(project: &Project, settings: &str, python: &str) -> bool {
    let code = format!("from socket import *\n{python}");
    let data = run(project, settings, json!({"language": "python", "code": code}));
    assert!(
        data["state"] == "success" || data["error"].to_string().contains("PermissionError"),
        "{data}"
    );
    data["state"] == "success"
}

#[allow(unsafe_code)]
fn landlock_version() -> libc::c_long {
    // SAFETY: With no ruleset and this flag, the call only gives the version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, 1) }
}

/// With no such socket there is nothing to `listen` on, and the test never listens itself.
#[test]
#[ignore = "needs python3"]
fn real_python_gets_no_tcp_socket() {
    let project = Project::with(&[]);
    for code in
        ["socket(AF_INET)", "socket(AF_INET6)", "socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 262)"]
    {
        assert!(!is_permitted(&project, "", code), "{code}");
    }
    assert!(is_permitted(&project, "network = true", "socket(AF_INET)"));
}

#[test]
#[ignore = "needs python3"]
fn real_python_is_refused_udp_and_other_programs_sockets_where_the_kernel_can() {
    let project = Project::with(&[]);
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = udp.local_addr().unwrap().port();
    let send = format!("socket(AF_INET, SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {port}))");
    assert_eq!(is_permitted(&project, "", &send), landlock_version() < 10);
    assert!(is_permitted(&project, "network = true", &send));

    fs::create_dir(project.outside("service")).unwrap();
    let _listener = UnixListener::bind(project.outside("service/socket")).unwrap();
    let connect = format!("socket(AF_UNIX).connect('{}')", project.outside("service/socket"));
    assert_eq!(is_permitted(&project, "", &connect), landlock_version() < 9);
    assert!(is_permitted(&project, "writable = ['service']", &connect));
    let own = "s = socket(AF_UNIX); s.bind('own'); s.listen(); socket(AF_UNIX).connect('own')";
    assert!(is_permitted(&project, "", own));
}

#[test]
#[ignore = "needs python3"]
fn real_python_can_have_a_terminal_of_its_own() {
    let code = "import pty; pty.spawn(['sh', '-c', 'test -t 1 && echo yes > /dev/tty'])";
    let data = run(&Project::with(&[]), "", json!({"language": "python", "code": code}));
    assert_eq!(data["output"], "yes\r\n", "{data}");
}

#[test]
#[ignore = "needs python3 and node"]
fn real_code_runs_as_the_main_file_of_its_folder_and_leaves_nothing() {
    for kind in ["module", "commonjs"] {
        let manifest = format!(r#"{{"type": "{kind}"}}"#);
        let project = Project::with(&[("package.json", &manifest), ("m.cjs", "exports.n = 6;")]);
        for (language, code) in [
            ("node", "if (require.main === module) console.log(require('./m.cjs').n); // import"),
            ("node", "import m from './m.cjs';\nconsole.log(await m.n);"),
            ("python", "import os\nif os.path.isfile(__file__): print(3 * len(os.listdir()))"),
        ] {
            let data = run(&project, "", json!({"language": language, "code": code}));
            assert_eq!(data["output"], "6\n", "{data}");
        }
        let endless = json!({"language": "node", "code": "for (;;);", "timeout": 1});
        assert_eq!(run(&project, "", endless)["state"], "timeout");
        assert_eq!(fs::read_dir(project.root()).unwrap().count(), 2);
    }
}

#[test]
#[ignore = "needs go"]
fn real_go_vet_works() {
    let code = "package a\n\nfunc F(n int) {\n\tn = n\n}\n";
    let project = Project::with(&[("go.mod", "module a\n"), ("a.go", code)]);
    let data = run(&project, "", json!({"command": "go vet", "timeout": 300}));
    assert_holds(&data["error"].to_string(), &["self-assignment"]);
}
