//! Chooses the cluster, never by accident, and connects to it as kubectl does.

use std::path::{Path, PathBuf};
use std::time::Duration;

use http::Uri;
use kube::client::AuthError;
use kube::config::Kubeconfig;
use kube::{Client, Config};
use skeg_deploy::{Api, ApiError};
use skeg_diagnostic::{Files, Finding};
use skeg_local::Home;
use skeg_source::Settings;

use super::arguments::TargetArguments;
use super::kubeconfig::{from_kubeconfig, list_contexts, merged_kubeconfig, trim_token_file};
use super::place::{Place, Target};
use super::transport::{self, Closing};
use crate::failure::Failure;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Connection {
    pub api: Api,
    /// For objects that name none.
    pub namespace: String,
    pub place: Place,
}

pub(super) async fn connect(arguments: &TargetArguments, settings: &Settings) -> Result<Connection, Finding> {
    let (client, namespace, place) = open(arguments, settings, Closing::Orderly).await?;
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
    let (client, namespace, place) =
        open(&target, &settings, Closing::Reset).await.map_err(|it| super::fail_plainly(&it))?;
    Ok((client, namespace, place.to_string()))
}

pub(super) async fn choose(arguments: &TargetArguments, settings: &Settings) -> Result<(Target, Config), Finding> {
    let (target, mut config) = if arguments.in_cluster {
        (Target::ThisPod, in_cluster()?)
    } else if let Some(context) = arguments.context.as_ref().or(settings.context.as_ref()) {
        let kubeconfig = arguments.kubeconfig.as_ref().map_or_else(merged_kubeconfig, Kubeconfig::read_from);
        let config = from_kubeconfig(kubeconfig, context).await?;
        (Target::Context { name: context.clone(), namespace: config.default_namespace.clone() }, config)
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

async fn open(
    arguments: &TargetArguments,
    settings: &Settings,
    closing: Closing,
) -> Result<(Client, String, Place), Finding> {
    let (target, config) = choose(arguments, settings).await?;
    let named = arguments.namespace.as_ref().or(settings.namespace.as_ref());
    let namespace = named.into_iter().chain([&config.default_namespace]).find(|name| !name.is_empty());
    let namespace = namespace.map_or("default", String::as_str).to_owned();
    let address = config.cluster_url.authority().and_then(|authority| authority.as_str().rsplit('@').next());
    let place = Place { target, server: address.unwrap_or_default().to_owned() };
    let plugin = config.auth_info.exec.clone();
    let client = transport::client(config, closing).map_err(|error| match (&error, plugin) {
        (kube::Error::Auth(AuthError::AuthExecStart(cause)), Some(plugin)) => {
            let said = format!("the plugin `{}` cannot be run: {cause}", plugin.command.unwrap_or_default());
            plugin.install_hint.into_iter().fold(place.explain(&ApiError::Credential(said)), Finding::note)
        }
        _ => place.explain(&error.into()),
    })?;
    Ok((client, namespace, place))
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
