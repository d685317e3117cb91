//! Starts a program that can write only where it is told, with Landlock.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use tenon_engine::internal::files::WorkingFolder;
use tenon_engine::internal::process::Group;

fn unavailable(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "this system cannot sandbox it ({cause}). That takes Linux 6.7 with Landlock. To run \
         programs unconfined, the operator sets `sandbox = false` under [execution]"
    ))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn spawn(
    _: Command,
    _working: &WorkingFolder<'_>,
    _writable: &[PathBuf],
    _network: bool,
) -> io::Result<Group> {
    Err(unavailable("it is not Linux"))
}

/// Landlock binds a thread and what it starts, so a thread is made for the purpose.
#[cfg(target_os = "linux")]
pub(super) fn spawn(
    command: Command,
    working: &WorkingFolder<'_>,
    writable: &[PathBuf],
    network: bool,
) -> io::Result<Group> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, || {
            restrict_this_thread(working, writable, network).map_err(unavailable)?;
            super::syscalls::restrict_this_thread(network).map_err(unavailable)?;
            Group::spawn(command)
        })?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(target_os = "linux")]
fn restrict_this_thread(
    working: &WorkingFolder<'_>,
    writable: &[PathBuf],
    network: bool,
) -> Result<(), landlock::RulesetError> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset,
        RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
    };
    const DEVICES: [&str; 8] = [
        "/dev/null",
        "/dev/zero",
        "/dev/full",
        "/dev/random",
        "/dev/urandom",
        "/dev/ptmx",
        "/dev/pts",
        "/dev/tty",
    ];

    // The third version is the first that can refuse to truncate a file.
    let writes = AccessFs::from_write(ABI::V3);
    let mut rules =
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(writes)?;
    if !network {
        rules = rules.handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp)?;
    }
    rules = rules
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?
        .handle_access(AccessFs::ResolveUnix)?;
    if !network {
        rules = rules.handle_access(AccessNet::BindUdp | AccessNet::ConnectSendUdp)?;
    }
    // A device node would be a way to write to the whole disk.
    let granted = (writes | AccessFs::ResolveUnix) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    rules
        .create()?
        .add_rule(PathBeneath::new(working, granted))?
        .add_rules(path_beneath_rules(writable, granted))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::WriteFile | AccessFs::Truncate))?
        .restrict_self()
        .map(drop)
}
