//! The system calls that have no safe wrapper.

#![expect(unsafe_code, reason = "this is the one place for it")]

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null;

use libc::c_long;
use rustix::process::Pid;
use rustix::thread::UnshareFlags;
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

const LAST_SIGNAL: i32 = 64;

/// Runs `child` in a copy of this process, which starts with every signal at its default and ends with `child`.
pub(crate) fn fork(child: impl FnOnce()) -> io::Result<Pid> {
    // The folder has two links of its own, and one for each thread.
    if rustix::fs::stat("/proc/thread-self/..").is_ok_and(|tasks| tasks.st_nlink > 3) {
        return Err(io::Error::other("a process with several threads cannot be forked"));
    }
    // SAFETY: there is no other thread, so the copy inherits no lock that is held.
    let pid = check(unsafe { libc::fork() }.into())?;
    Pid::from_raw(pid).map_or_else(
        || {
            for signal in 1..=LAST_SIGNAL {
                // SAFETY: an action of zeros is the default, which runs none of our code. The C library's own call would
                // leave out the signals that it reserves.
                unsafe { libc::syscall(libc::SYS_rt_sigaction, signal, [0_u64; 4].as_ptr(), null::<()>(), 8) };
            }
            exit(catch_unwind(AssertUnwindSafe(child)).is_err().into())
        },
        Ok,
    )
}

/// Without the exit handlers, which belong to the process that this one was forked from.
pub(crate) fn exit(code: i32) -> ! {
    // SAFETY: it touches no memory.
    unsafe { libc::_exit(code) }
}

/// Gives the calling thread new namespaces.
pub(crate) fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    // SAFETY: only a table of file descriptors is unsafe to unshare, and that flag is taken out.
    Ok(unsafe { rustix::thread::unshare_unsafe(namespaces - UnshareFlags::FILES) }?)
}

/// `process` is a pidfd. Unlike rustix, this takes real-time signals too.
pub(crate) fn signal(process: BorrowedFd<'_>, signal: i32) -> io::Result<()> {
    // SAFETY: the only pointer is null.
    check(unsafe { libc::syscall(libc::SYS_pidfd_send_signal, process.as_raw_fd(), signal, null::<()>(), 0) }).map(drop)
}

/// Has the runtime say when `handle` is ready, and makes it one that never blocks.
pub(crate) fn watched(handle: OwnedFd, interest: Interest) -> io::Result<AsyncFd<OwnedFd>> {
    rustix::io::ioctl_fionbio(&handle, true)?;
    // SAFETY: an owned descriptor stays open, and no caller swaps it for another.
    Ok(unsafe { AsyncFd::register_with_interest(handle, interest) }?)
}

/// So that containers do not inherit the user's keys.
pub(crate) fn leave_keyring() -> io::Result<()> {
    // SAFETY: the only pointer is null, which asks for a keyring with no name.
    check(unsafe { libc::syscall(libc::SYS_keyctl, libc::KEYCTL_JOIN_SESSION_KEYRING, null::<()>()) }).map(drop)
}

/// Closes every file and sleeps for ever. The kernel reaps the children of a process that ignores their signal.
pub(crate) fn idle() -> ! {
    // SAFETY: nothing that owns a descriptor ever runs again, and no handler is installed.
    unsafe {
        libc::syscall(libc::SYS_close_range, 0, u32::MAX, 0);
        libc::signal(libc::SIGCHLD, libc::SIG_IGN);
        loop {
            libc::pause();
        }
    }
}

/// Unlike seccompiler, this leaves `no_new_privs` as it is.
pub(crate) fn install_seccomp(instructions: &[(u16, u8, u8, u32)]) -> io::Result<()> {
    let mut filter: Vec<_> =
        instructions.iter().map(|&(code, jt, jf, k)| libc::sock_filter { code, jt, jf, k }).collect();
    let program =
        libc::sock_fprog { len: filter.len().try_into().map_err(io::Error::other)?, filter: filter.as_mut_ptr() };
    // SAFETY: the kernel copies the program, which outlives the call.
    check(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &raw const program) }).map(drop)
}

/// Loads an eBPF program that decides which devices may be used, and attaches it to a cgroup.
pub(crate) fn attach_device_filter(cgroup: BorrowedFd<'_>, instructions: &[[u8; 8]]) -> io::Result<()> {
    const LOAD: c_long = 5;
    const ATTACH: c_long = 8;
    const DEVICE_PROGRAM: u32 = 15;
    const DEVICE_HOOK: i32 = 6;
    const BESIDE_OTHERS: i32 = 2;
    #[repr(C)]
    struct Load(u32, u32, u64, u64);

    let count = instructions.len().try_into().map_err(io::Error::other)?;
    let load = Load(DEVICE_PROGRAM, count, instructions.as_ptr() as u64, c"MIT".as_ptr() as u64);
    // SAFETY: the kernel reads no more than the size given, and copies what that points at. Its descriptor is ours.
    let program =
        unsafe { OwnedFd::from_raw_fd(check(libc::syscall(libc::SYS_bpf, LOAD, &raw const load, size_of::<Load>()))?) };
    let attach = [cgroup.as_raw_fd(), program.as_raw_fd(), DEVICE_HOOK, BESIDE_OTHERS];
    // SAFETY: the kernel reads no more than the size given.
    check(unsafe { libc::syscall(libc::SYS_bpf, ATTACH, attach.as_ptr(), size_of_val(&attach)) }).map(drop)
}

fn check(returned: c_long) -> io::Result<i32> {
    i32::try_from(returned).ok().filter(|value| *value >= 0).ok_or_else(io::Error::last_os_error)
}
