//! What the kernel is told, all of it over netlink.

pub(super) mod conntrack;
pub(super) mod links;
pub(super) mod namespace;
mod netlink;
mod nftables;
pub(super) mod table;

use std::io;

fn failed(what: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {what}: {error}"))
}

/// As `failed`, for a step that needs parts of the kernel that may not be loaded.
fn failed_without(modules: &str, what: &str, error: &io::Error) -> io::Error {
    let error_of_step = failed(what, error);
    match error.raw_os_error() {
        Some(libc::EOPNOTSUPP | libc::EPROTONOSUPPORT | libc::EAFNOSUPPORT | libc::ENOENT | libc::EINVAL) => {
            let remedy = format!("the kernel seems to lack a module: run `sudo modprobe -a {modules}`");
            io::Error::new(io::ErrorKind::Unsupported, format!("{error_of_step}; {remedy}"))
        }
        _ => error_of_step,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_named_only_when_it_may_be_the_cause() {
        let message = |code| failed_without("veth", "make a link", &io::Error::from_raw_os_error(code)).to_string();
        assert!(message(libc::EOPNOTSUPP).ends_with("run `sudo modprobe -a veth`"));
        assert!(message(libc::EPERM).starts_with("cannot make a link: ") && !message(libc::EPERM).contains("veth"));
    }
}
