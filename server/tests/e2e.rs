//! Cargo builds a package's binary for tests only if the package has an integration test. This one
//! shares its name with the suite in `tests/`, so `--test e2e` rebuilds the binary too.

use std::process::Command;

#[test]
fn the_binary_reports_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_tenon")).arg("--version").output().unwrap();
    assert_eq!(output.stdout, format!("tenon {}\n", env!("CARGO_PKG_VERSION")).as_bytes());
}
