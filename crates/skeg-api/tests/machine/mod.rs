//! A server on loopback, with a machine whose containers are plain child processes. The pods' lives are simulated.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::stream::{self, BoxStream};
use futures::{FutureExt, StreamExt};
use http::Request;
use http_body_util::BodyExt;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use serde_json::{Value as Json, json};
use skeg_api::machine::{LogOptions, Machine, Pending, Process, Published, Streams};
use skeg_api::{Access, Handover, Secrets, Server, Settings};
use skeg_engine::node::Run;
use skeg_engine::{Change, Cluster, Engine, Entry, Fault, Simulation, Time};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tower::ServiceExt;

pub(crate) const OWNER: &str = "owner";
pub(crate) const PODS: &str = "/api/v1/namespaces/default/pods";

pub(crate) struct Rig {
    api: Server<fn(&Change, &Cluster)>,
    pub address: SocketAddr,
}

#[derive(Debug)]
struct Children;

impl Rig {
    /// It has the nodes `real` and `other`, and on the first the running pod `web`. The images `crashes` and `hangs`
    /// do so.
    pub(crate) async fn start() -> Self {
        let settings = skeg_engine::Settings { is_served: true, ..skeg_engine::Settings::default() };
        let mut simulation = Simulation::new(Engine::new(Time::from_millis(1_800_000_000_000), settings));
        simulation.engine.cluster.bootstrap();
        for (image, fault) in [("crashes", Fault::Crashes), ("hangs", Fault::NeverReady)] {
            simulation.behaviour = simulation.behaviour.with_fault(image, fault).unwrap();
        }
        (simulation.behaviour.start, simulation.behaviour.init) = (Duration::ZERO, Duration::ZERO);
        let algorithm = &ring::signature::ECDSA_P256_SHA256_FIXED_SIGNING;
        let key = ring::signature::EcdsaKeyPair::generate_pkcs8(algorithm, &ring::rand::SystemRandom::new()).unwrap();
        let access = Access::new(Secrets { owner_token: OWNER.into(), signing_key: key.as_ref().into() }).unwrap();
        let settings =
            Settings { access: Some(access.into()), machine: Some(Arc::new(Children)), ..Settings::default() };
        let (listener, address) = listen().await;
        let rig = Self { api: Server::new(simulation, settings, |_, _| ()), address };
        let (api, clock) = (rig.api.clone(), rig.api.clone());
        tokio::spawn(async move { clock.drive().await });
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(serve(api.clone(), socket));
            }
        });
        for name in ["real", "other"] {
            let room = json!({"cpu": "4", "memory": "8Gi", "pods": "110"});
            rig.create("/api/v1/nodes", json!({"metadata": {"name": name}, "status": {"capacity": room}})).await;
        }
        rig.pod("web", json!({"nodeName": "real", "containers": [{"name": "main", "image": "web"}]})).await;
        rig
    }

    pub(crate) async fn pod(&self, name: &str, spec: Json) -> Json {
        self.create(PODS, json!({"metadata": {"name": name}, "spec": spec})).await
    }

    pub(crate) async fn create(&self, path: &str, object: Json) -> Json {
        let (code, created) = self.send(Request::post(path), object).await;
        assert_eq!(code, 201, "{created}");
        created
    }

    /// As the owner. A reply that is not JSON becomes a string, and warnings are added to one that is.
    pub(crate) async fn send(&self, request: http::request::Builder, body: Json) -> (u16, Json) {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let request = request.header("authorization", format!("Bearer {OWNER}")).body(body).unwrap();
        let (head, body) = self.api.clone().oneshot(request).await.unwrap().into_parts();
        let bytes = body.collect().await.unwrap().to_bytes();
        let mut reply = serde_json::from_slice(&bytes).unwrap_or_else(|_| json!(String::from_utf8_lossy(&bytes)));
        if head.headers.contains_key("warning") {
            reply["warnings"] = head.headers.get_all("warning").iter().map(|it| it.to_str().unwrap()).collect();
        }
        (head.status.as_u16(), reply)
    }
}

pub(crate) async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

/// A port that sends back what it gets.
pub(crate) async fn echo() -> u16 {
    let (listener, address) = listen().await;
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let (mut reader, mut writer) = socket.into_split();
            tokio::spawn(async move { tokio::io::copy(&mut reader, &mut writer).await });
        }
    });
    address.port()
}

/// With no TLS, kubectl sends no token. So a caller who has none is the owner.
async fn serve(api: Server<fn(&Change, &Cluster)>, socket: TcpStream) {
    let handover = Handover::default();
    let service = hyper::service::service_fn(|mut request| {
        request.extensions_mut().insert(handover.clone());
        request.headers_mut().entry("authorization").or_insert(format!("Bearer {OWNER}").parse().unwrap());
        api.clone().oneshot(request)
    });
    let mut connection = http1::Builder::new().serve_connection(TokioIo::new(socket), service);
    if (&mut connection).await.is_ok() {
        let http1::Parts { io, read_buf, .. } = connection.into_parts();
        handover.complete(read_buf, io.into_inner()).await;
    }
}

impl Machine for Children {
    fn name(&self) -> &'static str {
        "real"
    }

    /// A log says what was asked for. One that is followed never ends.
    fn logs(&self, _: Entry, run: Run, options: LogOptions) -> Pending<BoxStream<'static, Bytes>> {
        let LogOptions { follow, timestamps, since, tail_lines } = options;
        let line = format!("run {}.{}: {timestamps} {since:?} {tail_lines:?}\n", run.container, run.restarts);
        let rest = stream::pending().take(follow.into());
        async move { Ok(stream::iter([line.into()]).chain(rest).boxed()) }.boxed()
    }

    /// A terminal's output starts with its first size.
    fn exec(&self, _: Entry, _: Run, command: Vec<String>, streams: Streams) -> Pending<Process> {
        let piped = |is_wanted| if is_wanted { Stdio::piped() } else { Stdio::null() };
        let output = |pipe: OwnedFd| pipe::Receiver::from_owned_fd(pipe).unwrap();
        Box::pin(async move {
            let mut child = Command::new(&command[0]);
            child.args(&command[1..]).stdin(piped(streams.stdin)).stdout(piped(streams.stdout));
            let mut child = child.stderr(piped(streams.stderr)).spawn()?;
            let (sizes, mut size) = mpsc::unbounded_channel::<String>();
            let (mut screen, shown) = tokio::io::duplex(64);
            tokio::spawn(async move {
                let first = if streams.tty { size.recv().await.unwrap_or_default() } else { String::new() };
                tokio::io::copy(&mut first.as_bytes(), &mut screen).await
            });
            Ok(Process {
                stdin: child.stdin.take().map(|it| Box::pin(pipe::Sender::from_owned_fd(it.into()).unwrap()) as _),
                stdout: child.stdout.take().map(|it| Box::pin(shown.chain(output(it.into()))) as _),
                stderr: child.stderr.take().map(|it| Box::pin(output(it.into())) as _),
                resize: Box::new(move |columns, rows| _ = sizes.send(format!("{columns}x{rows} "))),
                exit: tokio::task::spawn_blocking(move || child.wait())
                    .map(|status| status?.map(|status| status.code().unwrap_or(137)))
                    .boxed(),
            })
        })
    }

    fn attach(&self, pod: Entry, run: Run, streams: Streams) -> Pending<Process> {
        self.exec(pod, run, ["tr", "a-z", "A-Z"].map(String::from).into(), streams)
    }

    fn forward(&self, _: Entry, port: u16) -> Pending<TcpStream> {
        TcpStream::connect((Ipv4Addr::LOCALHOST, port)).boxed()
    }

    /// Every address of the cluster is this machine's loopback.
    fn dial(&self, address: SocketAddr) -> Pending<TcpStream> {
        TcpStream::connect((Ipv4Addr::LOCALHOST, address.port())).boxed()
    }

    fn published(&self) -> Pending<Vec<Published>> {
        let [kind, namespace, name, url] = ["Service", "default", "web", "http://127.0.0.1:30080"].map(String::from);
        async { io::Result::Ok(vec![Published { kind, namespace, name, port: 80, url, fault: None }]) }.boxed()
    }
}
