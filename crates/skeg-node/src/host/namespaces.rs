//! Namespaces belong to threads, and are held as file descriptors: none is mounted anywhere.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use futures::channel::oneshot;

/// Does `work` on a thread that ends with it, and so may leave the process's namespaces.
pub(crate) async fn apart<T: Send + 'static>(work: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<T> {
    let (sender, outcome) = oneshot::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    outcome.await.map_err(io::Error::other)?
}

pub(crate) fn enter(namespace: impl AsFd) -> io::Result<()> {
    Ok(rustix::thread::move_into_link_name_space(namespace.as_fd(), None)?)
}

pub(crate) fn of_this_thread<const N: usize>(kinds: [&str; N]) -> io::Result<[OwnedFd; N]> {
    let open = |kind| File::open(format!("/proc/thread-self/ns/{kind}")).map(OwnedFd::from);
    let handles: Vec<_> = kinds.into_iter().map(open).collect::<io::Result<_>>()?;
    Ok(handles.try_into().expect("there is one for each kind"))
}
