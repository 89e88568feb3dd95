//! A cluster, and servers on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http::Request;
use serde_json::{Value, json};
use skeg_api::{Access, Secrets};
use skeg_engine::{Engine, Simulation, Time};
use skeg_orchestrator::{Error, Mode, Server, Settings, Storage};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tower::BoxError;

use crate::caller::Caller;
use crate::script::Script;

pub(crate) const STORAGES: [Storage; 3] = [Storage::Filesystem, Storage::Memory, Storage::Kubernetes];
pub(crate) const HOME: &str = "default";
const OWNER: &str = "the-owner";
const PATIENCE: Duration = Duration::from_mins(1);

/// The account `ada` administers the namespaces `shop` and `bank`, and `bob` only `bank`.
#[derive(Clone)]
pub(crate) struct World {
    cluster: kube::Client,
    folder: Arc<tempfile::TempDir>,
    tokens: Arc<tokio::sync::OnceCell<[String; 2]>>,
    pub script: Script,
}

pub(crate) struct Replica {
    pub world: World,
    pub url: String,
    /// While it is set, this replica's requests to the cluster get no answer.
    pub is_cut_off: Arc<AtomicBool>,
    stop: oneshot::Sender<()>,
    run: JoinHandle<Result<(), Error>>,
}

struct Nobody;

impl skeg_api::Witness for Nobody {
    fn see(&mut self, _: &skeg_engine::Change, _: &skeg_engine::Cluster) {}
}

impl World {
    pub(crate) fn new() -> Self {
        let signing_key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap().serialize_der();
        let access = Access::new(Secrets { owner_token: OWNER.into(), signing_key }).unwrap();
        let settings = skeg_engine::Settings { is_served: true, root_certificate: "PEM".into(), ..Default::default() };
        let mut engine = Engine::new(Time::from_millis(jiff::Timestamp::now().as_millisecond()), settings);
        engine.cluster.bootstrap();
        let settings = skeg_api::Settings { access: Some(Arc::new(access)), ..Default::default() };
        let cluster = kube::Client::new(skeg_api::Server::new(Simulation::new(engine), settings, Nobody), HOME);
        Self { cluster, folder: tempfile::tempdir().unwrap().into(), tokens: Arc::default(), script: Script::default() }
    }

    pub(crate) fn settings(&self, storage: Storage) -> Settings {
        Settings {
            mode: Mode::Multiuser,
            host: [127, 0, 0, 1].into(),
            port: 0,
            metrics_port: 0,
            tls: None,
            most_body_bytes: 8 << 20,
            storage,
            storage_path: self.folder.path().to_owned(),
            token_secret: None,
            most_running: 4,
            most_unfinished: 1000,
            most_running_of_batch: 3,
            retention: Duration::from_hours(1),
            name: format!("replica-{}", fastrand::u32(..)),
            namespace: HOME.to_owned(),
            linger: Duration::ZERO,
        }
    }

    pub(crate) async fn start(&self, storage: Storage) -> Replica {
        self.start_with(self.settings(storage)).await.unwrap()
    }

    pub(crate) async fn start_with(&self, settings: Settings) -> Result<Replica, Error> {
        self.make_accounts_once().await;
        let is_cut_off = Arc::new(AtomicBool::new(false));
        let server = Server::start(settings, self.client(Arc::clone(&is_cut_off)), self.script.clone()).await?;
        let (url, (stop, stopped)) = (server.url(), oneshot::channel());
        let run = tokio::spawn(server.run(async { _ = stopped.await }));
        Ok(Replica { world: self.clone(), url, is_cut_off, stop, run })
    }

    /// In one process, the server before lets go of its file only as its last thread ends.
    pub(crate) async fn restart(&self, settings: Settings) -> Replica {
        let start = async || match self.start_with(settings.clone()).await {
            Err(Error::InUse(_)) => None,
            started => Some(started.unwrap()),
        };
        until("the store to be free", start).await
    }

    /// As the cluster's owner.
    pub(crate) async fn kubernetes(&self, method: &str, path: &str, body: Value) -> Value {
        let request = Request::builder().method(method).uri(path).header("content-type", "application/json");
        let body = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        self.client(Arc::default()).request(request.body(body).unwrap()).await.unwrap()
    }

    pub(crate) async fn secrets(&self) -> Vec<Value> {
        let list = self.kubernetes("GET", &format!("/api/v1/namespaces/{HOME}/secrets"), Value::Null).await;
        list["items"].as_array().unwrap().clone()
    }

    /// What the ConfigMap of a release in `shop` says.
    pub(crate) async fn deployed(&self, release: &str) -> Value {
        let path = format!("/api/v1/namespaces/shop/configmaps/{release}");
        self.kubernetes("GET", &path, Value::Null).await["data"]["value"].clone()
    }

    fn client(&self, is_cut_off: Arc<AtomicBool>) -> kube::Client {
        let cluster = self.cluster.clone();
        let send = tower::service_fn(move |mut request: Request<_>| {
            let (cluster, is_cut_off) = (cluster.clone(), is_cut_off.load(Ordering::Relaxed));
            request.headers_mut().insert("authorization", format!("Bearer {OWNER}").parse().unwrap());
            async move {
                if is_cut_off {
                    std::future::pending::<()>().await;
                }
                cluster.send(request).await.map_err(BoxError::from)
            }
        });
        kube::Client::new(send, HOME)
    }

    pub(crate) async fn make_accounts_once(&self) {
        self.tokens.get_or_init(|| self.make_accounts()).await;
    }

    async fn make_accounts(&self) -> [String; 2] {
        let named = |name| json!({"metadata": {"name": name}});
        for (namespace, admins) in [("shop", &["ada"][..]), ("bank", &["ada", "bob"])] {
            self.kubernetes("POST", "/api/v1/namespaces", named(namespace)).await;
            let subjects: Value =
                admins.iter().map(|it| json!({"kind": "ServiceAccount", "name": it, "namespace": HOME})).collect();
            let binding = json!({"metadata": {"name": "admins"}, "roleRef": {"kind": "ClusterRole", "name": "admin"}, "subjects": subjects});
            let bindings = format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}/rolebindings");
            self.kubernetes("POST", &bindings, binding).await;
        }
        let token = async |name| {
            let accounts = format!("/api/v1/namespaces/{HOME}/serviceaccounts");
            self.kubernetes("POST", &accounts, named(name)).await;
            let reply = self.kubernetes("POST", &format!("{accounts}/{name}/token"), json!({"spec": {}})).await;
            reply["status"]["token"].as_str().unwrap().to_owned()
        };
        [token("ada").await, token("bob").await]
    }
}

impl Replica {
    pub(crate) fn ada(&self) -> Caller {
        self.with_token(&self.world.tokens.get().unwrap()[0])
    }

    pub(crate) fn bob(&self) -> Caller {
        self.with_token(&self.world.tokens.get().unwrap()[1])
    }

    pub(crate) fn with_token(&self, token: &str) -> Caller {
        Caller { address: self.url.split_once("://").unwrap().1.to_owned(), token: token.to_owned() }
    }

    pub(crate) async fn leads(&self) -> bool {
        self.with_token("").raw("GET", "/metrics", &[], Vec::new()).await.1.contains("skeg_leader 1")
    }

    pub(crate) async fn drain(self) {
        _ = self.stop.send(());
        self.run.await.unwrap().unwrap();
    }

    /// With no time to record anything.
    pub(crate) async fn kill(self) {
        self.is_cut_off.store(true, Ordering::Relaxed);
        self.run.abort();
        _ = self.run.await;
    }
}

pub(crate) async fn until<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(tokio::time::Instant::now() < deadline, "waited in vain for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
