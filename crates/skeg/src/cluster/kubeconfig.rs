//! Reads a kubeconfig as kubectl does, where kube's way differs.

use std::io::ErrorKind;
use std::net::IpAddr;

use http::Uri;
use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig, KubeconfigError};
use skeg_diagnostic::{Finding, closest};

pub(super) async fn from_kubeconfig(
    kubeconfig: Result<Kubeconfig, KubeconfigError>,
    context: &str,
) -> Result<Config, Finding> {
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
pub(super) fn trim_token_file(config: &mut Config) {
    let user = &mut config.auth_info;
    let text = user.token_file.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
    if let Some(text) = text.filter(|text| text.trim() != text) {
        (user.token, user.token_file) = (Some(text.trim().into()), None);
    }
}

/// kubectl passes over a listed file that does not exist, where kube's own merge fails.
pub(super) fn merged_kubeconfig() -> Result<Kubeconfig, KubeconfigError> {
    let paths: Vec<_> = match std::env::var_os("KUBECONFIG").filter(|listed| !listed.is_empty()) {
        Some(listed) => std::env::split_paths(&listed).collect(),
        None => std::env::home_dir().iter().map(|home| home.join(".kube/config")).collect(),
    };
    paths.iter().try_fold(Kubeconfig::default(), |merged, path| match Kubeconfig::read_from(path) {
        Err(KubeconfigError::ReadConfig(error, _)) if error.kind() == ErrorKind::NotFound => Ok(merged),
        read => merged.merge(read?),
    })
}

pub(super) fn list_contexts(kubeconfig: &Kubeconfig) -> String {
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
