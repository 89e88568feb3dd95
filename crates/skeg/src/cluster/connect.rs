//! Chooses the cluster, never by accident, and connects to it as kubectl does.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use http::Uri;
use kube::client::middleware::AuthLayer;
use kube::client::{AuthError, ConfigExt};
use kube::config::{KubeConfigOptions, Kubeconfig, KubeconfigError};
use kube::{Client, Config};
use skeg_deploy::{Api, ApiError};
use skeg_diagnostic::{Files, Finding, closest};
use skeg_local::{Home, Nodes};
use skeg_source::Settings;
use tower::Layer;

use super::arguments::TargetArguments;
use crate::failure::Failure;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Connection {
    pub api: Api,
    /// For objects that name none.
    pub namespace: String,
    pub place: Place,
}

/// The cluster, as the user knows it.
pub(super) struct Place {
    target: Target,
    server: String,
}

pub(super) enum Target {
    Context(String),
    Local(Nodes),
    ThisPod,
    /// A server's, under the name that it has for it.
    Served,
}

pub(super) async fn connect(arguments: &TargetArguments, settings: &Settings) -> Result<Connection, Finding> {
    let (client, namespace, place) = open(arguments, settings).await?;
    Ok(Connection { api: Api::new(client), namespace, place })
}

/// A server's client, its default namespace, and the name of its cluster. If none is named, that is the local one.
pub(crate) async fn server_connection(
    context: Option<String>,
    kubeconfig: Option<PathBuf>,
    in_cluster: bool,
) -> Result<(Client, String, String), Failure> {
    let target = TargetArguments { context, kubeconfig, in_cluster, ..TargetArguments::default() };
    let settings = Settings::default();
    super::require_context(&target, &settings);
    if !target.names_cluster() {
        crate::local::start_if_need_be()?;
    }
    let (client, namespace, place) = open(&target, &settings).await.map_err(|it| super::fail_plainly(&it))?;
    Ok((client, namespace, place.to_string()))
}

pub(super) async fn choose(arguments: &TargetArguments, settings: &Settings) -> Result<(Target, Config), Finding> {
    let (target, mut config) = if arguments.in_cluster {
        (Target::ThisPod, in_cluster()?)
    } else if let Some(context) = arguments.context.as_ref().or(settings.context.as_ref()) {
        let kubeconfig = arguments.kubeconfig.as_ref().map_or_else(merged_kubeconfig, Kubeconfig::read_from);
        (Target::Context(context.clone()), from_kubeconfig(kubeconfig, context).await?)
    } else {
        local().await?
    };
    // Retries are the deployer's.
    config.default_retry = false;
    config.connect_timeout = Some(CONNECT_TIMEOUT);
    trim_token_file(&mut config);
    Ok((target, config))
}

/// For a server that is no cluster. Only what is encrypted goes through a proxy.
pub(super) async fn web_config(url: &Uri, authority: Option<&Path>) -> Result<Config, Finding> {
    let mut config = if url.scheme_str() == Some("http") {
        // This saves reading the system's roots.
        let mut config = Config::new(url.clone());
        config.root_cert = Some(Vec::new());
        config
    } else {
        let kubeconfig = serde_json::from_value(serde_json::json!({
            "contexts": [{ "name": "web", "context": { "cluster": "web" } }],
            "clusters": [{ "name": "web", "cluster": { "server": url.to_string() } }],
        }));
        let mut config = from_kubeconfig(Ok(kubeconfig.expect("it is a kubeconfig")), "web").await?;
        config.root_cert = authority.map(read_authority).transpose()?;
        config
    };
    (config.default_retry, config.disable_compression, config.connect_timeout) = (false, true, Some(CONNECT_TIMEOUT));
    Ok(config)
}

fn read_authority(path: &Path) -> Result<Vec<Vec<u8>>, Finding> {
    let blocks = pem::parse_many(&Files::default().read(path)?.text).unwrap_or_default();
    let certificates = blocks.into_iter().filter(|block| block.tag() == "CERTIFICATE").map(pem::Pem::into_contents);
    Some(certificates.collect::<Vec<_>>())
        .filter(|all| !all.is_empty())
        .ok_or_else(|| Finding::error("server/certificate", format!("{} has no certificate in PEM", path.display())))
}

async fn open(arguments: &TargetArguments, settings: &Settings) -> Result<(Client, String, Place), Finding> {
    let (target, config) = choose(arguments, settings).await?;
    let named = arguments.namespace.as_ref().or(settings.namespace.as_ref());
    let namespace = named.into_iter().chain([&config.default_namespace]).find(|name| !name.is_empty());
    let namespace = namespace.map_or("default", String::as_str).to_owned();
    let address = config.cluster_url.authority().and_then(|authority| authority.as_str().rsplit('@').next());
    let place = Place { target, server: address.unwrap_or_default().to_owned() };
    let plugin = config.auth_info.exec.clone();
    let client = if arguments.in_cluster { super::abrupt::client(&config) } else { client(config) };
    let client = client.map_err(|error| match (&error, plugin) {
        (kube::Error::Auth(AuthError::AuthExecStart(cause)), Some(plugin)) => {
            let said = format!("the plugin `{}` cannot be run: {cause}", plugin.command.unwrap_or_default());
            plugin.install_hint.into_iter().fold(place.explain(&ApiError::Credential(said)), Finding::note)
        }
        _ => place.explain(&error.into()),
    })?;
    Ok((client, namespace, place))
}

impl Place {
    pub(super) fn of_server(name: String) -> Self {
        Self { target: Target::Served, server: name }
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.target, Target::Local(_))
    }

    pub(super) fn runs_local_containers(&self) -> bool {
        matches!(self.target, Target::Local(Nodes::Real))
    }

    /// A fault of the connection, with what to do next.
    pub(super) fn explain(&self, error: &ApiError) -> Finding {
        let (rule, message, help) = match error {
            ApiError::Certificate(_) => (
                "cluster/certificate",
                format!("cannot make a secure connection to {self}"),
                "if the cluster was rebuilt or its certificates renewed, fetch its kubeconfig again",
            ),
            ApiError::Credential(_) => (
                "cluster/credential",
                format!("cannot get a credential for {self}"),
                "see that the plugin or token file under `users` in the kubeconfig is there, and log in again",
            ),
            _ if error.code() == Some(401) => (
                "cluster/unauthorized",
                format!("{self} does not accept the credential"),
                "it has probably expired: log in again, or fetch a new kubeconfig",
            ),
            _ if error.code() == Some(403) => {
                ("cluster/forbidden", format!("{self} forbids a request"), super::findings::ASK_FOR_RIGHTS)
            }
            ApiError::Unreachable(_) => (
                "cluster/unreachable",
                format!("cannot reach {self}"),
                "check that the cluster is running, and that any VPN, tunnel or proxy that it needs is up",
            ),
            ApiError::Refused(_) | ApiError::Malformed(_) => (
                "cluster/unexpected",
                format!("{self} does not answer as a working Kubernetes does"),
                "check the `server` in the kubeconfig, and the health of the cluster",
            ),
        };
        Finding::error(rule, message).note(error.to_string()).help(help)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.target {
            Target::Local(nodes) => write!(f, "the local cluster ({}, {nodes})", self.server),
            Target::Context(context) => write!(f, "context `{context}` ({})", self.server),
            Target::Served => f.write_str(&self.server),
            Target::ThisPod => write!(f, "this pod's cluster ({})", self.server),
        }
    }
}

fn in_cluster() -> Result<Config, Finding> {
    Config::incluster().map_err(|error| {
        let finding = Finding::error("cluster/in-cluster", "cannot use a pod's credentials").note(error.to_string());
        finding
            .help("--in-cluster works in a pod that has its service account's token mounted; elsewhere, pass --context")
    })
}

async fn local() -> Result<(Target, Config), Finding> {
    let home = Home::locate().ok();
    let running = home.as_ref().map_or(Ok(None), Home::running).map_err(|error| crate::local::finding(&error))?;
    let Some((home, running)) = home.zip(running) else {
        let finding = Finding::error("cluster/no-context", "no context is named, and no local cluster is running");
        let finding = finding.note("skeg never acts on whichever context happens to be current");
        let finding = merged_kubeconfig().iter().map(list_contexts).fold(finding, Finding::note);
        let help = "pass --context NAME, or --env NAME if skeg.toml has the context there; or run `skeg local start`";
        return Err(finding.help(help));
    };
    let config = from_kubeconfig(Kubeconfig::read_from(home.kubeconfig()), skeg_local::CONTEXT).await?;
    Ok((Target::Local(running.nodes), config))
}

async fn from_kubeconfig(kubeconfig: Result<Kubeconfig, KubeconfigError>, context: &str) -> Result<Config, Finding> {
    let kubeconfig = kubeconfig.map_err(|error| unusable(&error))?;
    let names = || kubeconfig.contexts.iter().map(|named| named.name.as_str());
    if !names().any(|name| name == context) {
        let help = match closest(context, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "pass --kubeconfig FILE, or set KUBECONFIG, if it is in another file".to_owned(),
        };
        let finding = Finding::error("cluster/no-context", format!("there is no context `{context}`"));
        return Err(finding.note(list_contexts(&kubeconfig)).help(help));
    }
    let options = KubeConfigOptions { context: Some(context.to_owned()), ..KubeConfigOptions::default() };
    let named_proxy = named_proxy(&kubeconfig, context);
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &options).await.map_err(|error| unusable(&error))?;
    config.proxy_url = proxy(named_proxy, config.proxy_url.take(), &config.cluster_url)?;
    Ok(config)
}

fn named_proxy(kubeconfig: &Kubeconfig, context: &str) -> Option<String> {
    let context = kubeconfig.contexts.iter().find(|named| named.name == context)?.context.as_ref()?;
    let cluster = kubeconfig.clusters.iter().find(|named| named.name == context.cluster)?.cluster.as_ref()?;
    cluster.proxy_url.clone().filter(|url| !url.is_empty())
}

/// As in kubectl, and unlike kube: the kubeconfig's proxy holds whatever `NO_PROXY` says, while the environment's is
/// not for this machine, and needs no scheme.
fn proxy(named: Option<String>, ambient: Option<Uri>, server: &Uri) -> Result<Option<Uri>, Finding> {
    let ambient = ambient.filter(|_| !is_loopback(server));
    let ambient = ambient.map(|url| if url.scheme().is_some() { url.to_string() } else { format!("http://{url}") });
    let Some(url) = named.or(ambient) else { return Ok(None) };
    let is_supported = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https" | "socks5" | "socks5h"));
    // The address is not quoted, since it may hold a password.
    url.parse().ok().filter(is_supported).map(Some).ok_or_else(|| {
        Finding::error("cluster/kubeconfig", "the proxy's address must start with http://, https:// or socks5://")
            .help("correct `proxy-url` in the kubeconfig, or else HTTPS_PROXY")
    })
}

pub(super) fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// kubectl ignores the line end after a token, which kube would send. A file without one is left for kube to reread.
fn trim_token_file(config: &mut Config) {
    let user = &mut config.auth_info;
    let text = user.token_file.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
    if let Some(text) = text.filter(|text| text.trim() != text) {
        (user.token, user.token_file) = (Some(text.trim().into()), None);
    }
}

/// kubectl passes over a listed file that does not exist, where kube's own merge fails.
fn merged_kubeconfig() -> Result<Kubeconfig, KubeconfigError> {
    let paths: Vec<_> = match std::env::var_os("KUBECONFIG").filter(|listed| !listed.is_empty()) {
        Some(listed) => std::env::split_paths(&listed).collect(),
        None => std::env::home_dir().iter().map(|home| home.join(".kube/config")).collect(),
    };
    paths.iter().try_fold(Kubeconfig::default(), |merged, path| match Kubeconfig::read_from(path) {
        Err(KubeconfigError::ReadConfig(error, _)) if error.kind() == ErrorKind::NotFound => Ok(merged),
        read => merged.merge(read?),
    })
}

fn list_contexts(kubeconfig: &Kubeconfig) -> String {
    let names: Vec<_> = kubeconfig.contexts.iter().map(|named| named.name.as_str()).collect();
    if names.is_empty() {
        "no kubeconfig has any context".to_owned()
    } else {
        format!("contexts: {}", names.join(", "))
    }
}

fn unusable(error: &KubeconfigError) -> Finding {
    // After its first line, a parse error quotes the file, which holds credentials.
    let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
    let finding = Finding::error("cluster/kubeconfig", "cannot use the kubeconfig").note(cause);
    finding.help("repair the file, or pass another with --kubeconfig")
}

/// kube runs an exec plugin three times to build a client, and some take a second or open a browser. Unless the plugin
/// gives a certificate, which the TLS setup needs, once is enough.
fn client(mut config: Config) -> Result<Client, kube::Error> {
    let Some(authenticate) = config.auth_layer()? else { return Client::try_from(config) };
    let user = &mut config.auth_info;
    (user.exec, user.auth_provider, user.token, user.token_file, user.password) = (None, None, None, None, None);
    let anonymous = Client::try_from(config)?;
    let namespace = anonymous.default_namespace().to_owned();
    Ok(authenticated(&authenticate, namespace, move || anonymous.clone()))
}

/// A client that adds a credential to each request, and sends it through whichever client `anonymous` gives.
pub(super) fn authenticated(
    credential: &AuthLayer,
    namespace: String,
    anonymous: impl Fn() -> Client + Clone + Send + 'static,
) -> Client {
    let send = tower::service_fn(move |request| {
        let client = anonymous();
        async move { client.send(request).await.map_err(tower::BoxError::from) }
    });
    Client::new(credential.layer(send), namespace)
}

#[cfg(test)]
mod tests {
    use super::proxy;

    #[test]
    fn chooses_the_proxy_as_kubectl_does() {
        for (named, ambient, server, chosen) in [
            (Some("socks5://named:1"), None, "https://127.0.0.1", Some("socks5://named:1/")),
            (None, Some("http://ambient:1"), "https://prod.test", Some("http://ambient:1/")),
            (None, Some("me:secret@ambient:1"), "https://prod.test", Some("http://me:secret@ambient:1/")),
            (None, Some("http://ambient:1"), "https://127.0.0.1:6443", None),
            (None, Some("http://ambient:1"), "https://[::1]:6443", None),
            (None, Some("http://ambient:1"), "https://localhost:6443", None),
        ] {
            let url = proxy(named.map(str::to_owned), ambient.map(|it| it.parse().unwrap()), &server.parse().unwrap());
            assert_eq!(url.unwrap().map(|url| url.to_string()).as_deref(), chosen, "{server}");
        }
    }
}
