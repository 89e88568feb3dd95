//! Finds the token to show a server. A kubeconfig lends its own only if the command line names the context.

use std::path::Path;

use kube::Config;
use kube::client::ConfigExt;
use kube::client::middleware::AuthLayer;
use skeg_diagnostic::Finding;
use skeg_local::Home;
use skeg_source::Settings;

use super::arguments::Access;
use super::sign_in;
use crate::cluster::connect;

const RULE: &str = "server/credential";
const VARIABLE: &str = "SKEG_TOKEN";

/// With the default namespace of the context, if one is named.
pub(super) async fn find(access: &Access) -> Result<(AuthLayer, Option<String>), Finding> {
    let lender = &access.lender;
    crate::cluster::require_context(lender, &Settings::default());
    let lent = if lender.names_cluster() { Some(connect::choose(lender, &Settings::default()).await?.1) } else { None };
    let namespace = lent.as_ref().map(|config| config.default_namespace.clone()).filter(|name| !name.is_empty());
    let layer = if let Some(path) = &access.token_file {
        bearer(&read(path)?, &path.display().to_string())?
    } else if let Some(token) = std::env::var_os(VARIABLE).filter(|token| !token.is_empty()) {
        bearer(&token.to_string_lossy(), VARIABLE)?
    } else if let Some(config) = lent {
        borrow(config)?
    } else {
        of_this_machine(access).await?
    };
    Ok((layer, namespace))
}

pub(super) fn bearer(token: &str, source: &str) -> Result<AuthLayer, Finding> {
    let token = token.trim();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(
            Finding::error(RULE, format!("{source} does not hold a token")).help("a token is one word of ASCII")
        );
    }
    let mut config = Config::new(http::Uri::default());
    config.auth_info.token = Some(token.into());
    borrow(config)
}

fn borrow(mut config: Config) -> Result<AuthLayer, Finding> {
    let help = "pass a token with --token-file or SKEG_TOKEN: `kubectl create token ACCOUNT` makes one";
    let user = &mut config.auth_info;
    if user.impersonate.is_some() {
        return Err(Finding::error(RULE, "the context impersonates, which a server cannot do for it").help(help));
    }
    user.password = None;
    let layer = config.auth_layer().map_err(|error| {
        let finding = Finding::error(RULE, "cannot get a token from the context");
        finding.note(skeg_deploy::ApiError::from(error).to_string()).help("log in to the cluster again")
    })?;
    layer.ok_or_else(|| {
        let finding = Finding::error(RULE, "the context has no token to show the server");
        finding.note("a client certificate is good only with the cluster itself").help(help)
    })
}

async fn of_this_machine(access: &Access) -> Result<AuthLayer, Finding> {
    if access.address.is_loopback() {
        if let Some(token) = sign_in::published_token(&access.address).await? {
            return bearer(&token, "the orchestrator's Secret");
        }
        let path = Home::locate().ok().map(|home| home.orchestrator().join("token"));
        if let Some(path) = path.filter(|path| path.exists()) {
            return bearer(&read(&path)?, &path.display().to_string());
        }
    }
    let finding = Finding::error(RULE, format!("there is no token for {}", access.address));
    Err(finding.help("pass --token-file FILE, set SKEG_TOKEN, or name a --context that has a token"))
}

fn read(path: &Path) -> Result<String, Finding> {
    let text = skeg_diagnostic::Files::default().read(path).map(|file| file.text.clone());
    text.map_err(|error| Finding::error(RULE, error.to_string()))
}
