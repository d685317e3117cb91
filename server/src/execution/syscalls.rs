//! Refuses the system calls with which a run could get around Landlock.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The bits of a socket's type that are not its flags.
const SOCKET_TYPE: u64 = 0xf;

pub(super) fn restrict_this_thread(network: bool) -> Result<(), seccompiler::Error> {
    let argument =
        |index, test, value| SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value);
    // It would type into the terminal that Tenon was started from.
    let types_ahead = argument(1, SeccompCmpOp::Eq, libc::TIOCSTI as _)?;
    let mut refused =
        BTreeMap::from([(libc::SYS_ioctl, vec![SeccompRule::new(vec![types_ahead])?])]);
    if !network {
        // Landlock sees only `bind` and `connect`. A socket can `listen` without either.
        let stream = |family: libc::c_int| {
            SeccompRule::new(vec![
                argument(0, SeccompCmpOp::Eq, family as u64)?,
                argument(1, SeccompCmpOp::MaskedEq(SOCKET_TYPE), libc::SOCK_STREAM as u64)?,
            ])
        };
        refused.insert(libc::SYS_socket, vec![stream(libc::AF_INET)?, stream(libc::AF_INET6)?]);
        // A ring makes sockets with no system call.
        refused.insert(libc::SYS_io_uring_setup, Vec::new());
    }
    let denial = SeccompAction::Errno(libc::EACCES as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(refused, SeccompAction::Allow, denial, machine)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
