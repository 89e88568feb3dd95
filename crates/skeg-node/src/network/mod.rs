//! The network of the cluster: a namespace of its own, which routes between pods and rewrites the addresses of
//! Services in the kernel. The daemon adds DNS, and proxies whatever crosses to or from the host.

mod dns;
mod exposure;
#[cfg(test)]
mod fixtures;
mod kernel;
mod model;
mod proxy;
mod worker;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skeg_api::machine::Published;
use skeg_engine::{Change, Entry};
use socket2::{Domain, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc, oneshot};

use self::kernel::conntrack::Tracker;
use self::kernel::links;
use self::kernel::namespace::{self, Namespace};
use self::model::Model;
use self::worker::{Request, Worker};

/// Pods get the rest of 10.244.0.0/16.
pub const NODE_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 244, 0, 1);
pub(crate) const DNS_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 96, 0, 10);

const PODS: Block = Block(Ipv4Addr::new(10, 244, 0, 0), 16);
const SERVICES: Block = Block(Ipv4Addr::new(10, 96, 0, 0), 12);
/// Where the kernel sends whatever is bound for the outside. The port is above those that it hands out.
const PROXY: SocketAddrV4 = SocketAddrV4::new(DNS_ADDRESS, 61_001);
/// The pods of any other are simulated.
const NODE_NAME: &str = "skeg";
/// Each holds a lock of the kernel's for some milliseconds, and a new pod queues behind them.
const MOST_UNPLUGGING: usize = 4;

/// When the last clone is dropped, DNS and the proxies stop. Links and Services stay as they are.
#[derive(Clone, Debug)]
pub struct Network {
    shared: Arc<Shared>,
    requests: mpsc::UnboundedSender<Request>,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Nothing leaves the cluster, DNS queries included.
    pub is_offline: bool,
    pub log: fn(&str),
}

#[derive(Debug)]
struct Shared {
    namespace: Namespace,
    model: Mutex<Model>,
    tracker: Tracker,
    unplugging: Semaphore,
    sweeping: Semaphore,
    options: Options,
}

/// An address and the length of its prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Block(Ipv4Addr, u32);

impl Network {
    /// `namespace` is the cluster's: empty, or as an earlier daemon left it.
    pub async fn open(namespace: OwnedFd, options: Options) -> io::Result<Self> {
        let namespace = Namespace::new(namespace);
        let prepare = move || {
            links::prepare_node()?;
            Ok((Worker::new(options)?, Tracker::open()?))
        };
        let (worker, tracker) = namespace.run(prepare).await?;
        let (unplugging, sweeping) = (Semaphore::new(MOST_UNPLUGGING), Semaphore::new(1));
        let shared = Arc::new(Shared { namespace, model: Mutex::default(), tracker, unplugging, sweeping, options });
        let (requests, receiver) = mpsc::unbounded_channel();
        tokio::spawn(worker.run(shared.clone(), receiver));
        Ok(Self { shared, requests })
    }

    /// Gives a new, empty network namespace `lo` and `eth0`. It replaces a stale link of that address.
    pub async fn plug(&self, namespace: BorrowedFd<'_>, address: Ipv4Addr) -> io::Result<()> {
        let (pod, shared) = (namespace.try_clone_to_owned()?, self.shared.clone());
        let plug = move || links::plug(&pod, address, || shared.tracker.retire(address).forget_retired());
        self.shared.namespace.run(plug).await
    }

    /// Also forgets the tracked flows of that address, which is free for another pod once this returns. Idempotent.
    pub async fn unplug(&self, address: Ipv4Addr) -> io::Result<()> {
        let turn = self.shared.unplugging.acquire().await;
        self.shared.namespace.run(move || links::unplug(address)).await?;
        drop(turn);
        self.shared.tracker.retire(address);
        let _turn = self.shared.sweeping.acquire().await;
        let shared = self.shared.clone();
        self.shared.namespace.run(move || shared.tracker.forget_retired()).await
    }

    /// Starts again from these objects: every Service, slice and pod. DNS and the proxies wait for the first call.
    pub fn reset(&self, objects: Vec<Entry>) {
        lock(&self.shared.model).reset(objects);
        self.ask(Request::Start);
    }

    /// Takes each durable change of any kind, in order. It returns at once; work is batched.
    pub fn observe(&self, change: &Change) {
        if Model::heeds(change) {
            lock(&self.shared.model).observe(change);
            self.ask(Request::Update);
        }
    }

    /// Returns once all that was observed is in effect.
    pub async fn published(&self) -> Vec<Published> {
        let (sender, receiver) = oneshot::channel();
        self.ask(Request::Report(sender));
        receiver.await.unwrap_or_default()
    }

    /// From the node's address. Reaches pods, Services and node ports.
    pub async fn dial(&self, address: SocketAddr) -> io::Result<TcpStream> {
        self.shared.namespace.dial(address).await
    }

    /// On the node's address.
    pub async fn listen(&self, port: u16) -> io::Result<TcpListener> {
        let listen = move || namespace::bound(Type::STREAM, SocketAddrV4::new(NODE_ADDRESS, port));
        TcpListener::from_std(self.shared.namespace.run(listen).await?.into())
    }

    fn ask(&self, request: Request) {
        // The worker is gone only when the runtime is.
        let _ = self.requests.send(request);
    }
}

/// To 127.0.0.1, and then to `::1`, inside a pod's namespace.
pub async fn dial_within(namespace: BorrowedFd<'_>, port: u16) -> io::Result<TcpStream> {
    let open = || Ok((namespace::socket(Domain::IPV4, Type::STREAM)?, namespace::socket(Domain::IPV6, Type::STREAM)));
    let (four, six) = Namespace::new(namespace.try_clone_to_owned()?).run(open).await?;
    match (namespace::connect(four, (Ipv4Addr::LOCALHOST, port).into()).await, six) {
        (Err(error), Ok(six)) => namespace::connect(six, (Ipv6Addr::LOCALHOST, port).into()).await.or(Err(error)),
        (outcome, _) => outcome,
    }
}

impl Block {
    fn mask(self) -> Ipv4Addr {
        Ipv4Addr::from_bits(u32::MAX << (32 - self.1))
    }

    fn contains(self, address: Ipv4Addr) -> bool {
        address & self.mask() == self.0
    }
}

fn is_in_cluster(address: Ipv4Addr) -> bool {
    PODS.contains(address) || SERVICES.contains(address)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
