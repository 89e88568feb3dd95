//! A host, a cluster on it, and pods in that.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::os::fd::{AsFd, OwnedFd};
use std::process::Command;
use std::{env, thread};

use rustix::thread::{UnshareFlags, move_into_link_name_space, unshare_unsafe};
use skeg_api::machine::Published;
use skeg_engine::{Change, Entry};
use skeg_node::network::{Network, Options};
use tokio::runtime::Runtime;

use super::fixtures::Objects;
use super::traffic::serve;

/// Addresses of the host's that stand for other machines.
pub(super) const OUTSIDE: [&str; 2] = ["192.0.2.1", "192.0.2.2"];
pub(super) const LINK_LOCAL: &str = "169.254.7.7";

/// Set in the second run of a test.
const INSIDE: &str = "SKEG_TEST_IN_NAMESPACE";
/// An ordinary user may not be able to reach the program by its path.
const SET_UP: &str = r#"
ip link set lo up
for address in $ADDRESSES; do ip address add "$address" dev lo; done
echo 53 > /proc/sys/net/ipv4/ip_unprivileged_port_start
mount --bind "$RESOLVERS" /etc/resolv.conf
exec 3< "$0"
exec $BECOME /proc/self/fd/3 --exact --nocapture "$1"
"#;
const ORDINARY_USER: &str = "setpriv --reuid 65534 --regid 65534 --clear-groups unshare --user --map-root-user";

pub(super) struct Cluster {
    pub node: Place,
    pub network: Network,
    pub runtime: Runtime,
    objects: Objects,
    present: Vec<Entry>,
}

/// A network namespace.
pub(super) struct Place(pub OwnedFd);

/// Runs the calling test again, as root and as an ordinary user.
#[expect(clippy::print_stdout, reason = "the harness shows it if asked")]
pub(super) fn on_a_host(test: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        return test();
    }
    assert!(rustix::process::geteuid().is_root(), "this test needs root: run lab/test");
    let folder = tempfile::tempdir().unwrap();
    let resolvers = folder.path().join("resolv.conf");
    // Nothing answers at the first.
    fs::write(&resolvers, "nameserver 127.0.0.54\nnameserver 127.0.0.53\n").unwrap();
    for user in ["", ORDINARY_USER] {
        let mut command = Command::new("timeout");
        command.args(["120", "unshare", "--net", "--mount", "sh", "-ec", SET_UP]);
        command.arg(env::current_exe().unwrap()).arg(thread::current().name().unwrap());
        command.env(INSIDE, "1").env("BECOME", user).env("RESOLVERS", &resolvers);
        let output = command.env("ADDRESSES", format!("{} {LINK_LOCAL}", OUTSIDE.join(" "))).output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && printed.contains(" 1 passed"), "as `{user}`:\n{printed}");
        assert!(!printed.contains("logged:"), "as `{user}`:\n{printed}");
        println!("{printed}");
    }
}

impl Cluster {
    pub(super) fn start() -> Self {
        let cluster = Self::open(Place::new(), false);
        cluster.reset();
        cluster
    }

    #[expect(clippy::print_stdout, reason = "the first run of the test looks for it")]
    pub(super) fn open(node: Place, is_offline: bool) -> Self {
        let runtime = Runtime::new().unwrap();
        let options = Options { is_offline, log: |line| println!("logged: {line}") };
        let network = runtime.block_on(Network::open(node.0.try_clone().unwrap(), options)).unwrap();
        Self { node, network, runtime, objects: Objects::new(), present: Vec::new() }
    }

    /// Ends the daemon, and opens another after `meanwhile`. That one has not been given the objects.
    pub(super) fn restart(self, meanwhile: impl FnOnce()) -> Self {
        let Self { node, network, runtime, objects, present } = self;
        drop((runtime, network));
        meanwhile();
        Self { objects, present, ..Self::open(node, false) }
    }

    pub(super) fn reset(&self) {
        self.network.reset(self.present.clone());
        self.published();
    }

    pub(super) fn plug(&self, address: &str) -> Place {
        let pod = Place::new();
        self.runtime.block_on(self.network.plug(pod.0.as_fd(), address.parse().unwrap())).unwrap();
        pod
    }

    /// One that answers with its name, on port 8080.
    pub(super) fn server(&self, name: &str, address: &str) -> Place {
        let pod = self.plug(address);
        pod.run(|| serve(name, "0.0.0.0:8080"));
        pod
    }

    pub(super) fn unplug(&self, address: &str) {
        self.runtime.block_on(self.network.unplug(address.parse::<Ipv4Addr>().unwrap())).unwrap();
    }

    pub(super) fn put(&mut self, objects: &[String]) {
        for object in objects {
            let change = self.objects.put(object);
            self.present.retain(|it| it.key != change.entry().key);
            self.present.push(change.entry().clone());
            self.network.observe(&change);
        }
        self.published();
    }

    pub(super) fn delete(&mut self, object: &str) {
        let entry = self.forget(object);
        self.network.observe(&Change::Deleted(entry));
        self.published();
    }

    /// Deletes an object without the network being told.
    pub(super) fn forget(&mut self, object: &str) -> Entry {
        let entry = self.objects.entry(object);
        self.present.retain(|it| it.key != entry.key);
        entry
    }

    pub(super) fn published(&self) -> Vec<Published> {
        self.runtime.block_on(self.network.published())
    }
}

impl Place {
    #[expect(unsafe_code)]
    pub(super) fn new() -> Self {
        let make = || {
            // SAFETY: only unsharing the table of files can harm other threads.
            unsafe { unshare_unsafe(UnshareFlags::NEWNET) }.unwrap();
            File::open("/proc/thread-self/ns/net").unwrap()
        };
        Self(thread::spawn(make).join().unwrap().into())
    }

    pub(super) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let inside = || {
            move_into_link_name_space(self.0.as_fd(), None).unwrap();
            work()
        };
        thread::scope(|scope| scope.spawn(inside).join().unwrap())
    }
}
