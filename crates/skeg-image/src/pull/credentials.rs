//! Logins, from a pod's `imagePullSecrets` and from the user's Docker config.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use oci_client::secrets::RegistryAuth;
use serde::Deserialize;

use crate::error::{excerpt, unless_absent};
use crate::name::{DEFAULT_REGISTRY, canonical_registry, split_port};
use crate::program::Running;
use crate::{Surroundings, oci};

const HELPER_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DockerConfig {
    auths: Option<BTreeMap<String, Login>>,
    #[serde(deserialize_with = "oci::or_default")]
    cred_helpers: BTreeMap<String, String>,
    creds_store: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Login {
    auth: String,
    #[serde(alias = "Username")]
    username: String,
    #[serde(alias = "Secret")]
    password: String,
    identitytoken: String,
}

/// Those that match `image`, which is a registry and a repository, the most specific first. Also what is amiss.
pub(super) fn of_secrets(configs: &[Vec<u8>], image: &str) -> (Vec<RegistryAuth>, Vec<String>) {
    let (mut logins, mut remarks) = (Vec::new(), Vec::new());
    for config in configs {
        let modern = serde_json::from_slice(config).ok().and_then(|it: DockerConfig| it.auths);
        // A parser's message might quote the secret.
        match modern.or_else(|| serde_json::from_slice(config).ok()) {
            Some(auths) => logins.extend(auths),
            None => remarks.push("one of the imagePullSecrets is malformed".to_owned()),
        }
    }
    (matching(logins, image), remarks)
}

/// It blocks while a credential helper runs.
pub(super) fn of_user(surroundings: &Surroundings, image: &str) -> Result<Option<RegistryAuth>, String> {
    let Some(path) = &surroundings.docker_config else { return Ok(None) };
    let read = unless_absent(std::fs::read(path)).map_err(|error| format!("{}: {error}", path.display()))?;
    let Some(bytes) = read else { return Ok(None) };
    let config: DockerConfig = serde_json::from_slice(&bytes)
        .map_err(|error| format!("{} is malformed at line {}", path.display(), error.line()))?;
    let registry = split_path(image).0;
    let own_helper = config.cred_helpers.iter().find(|(key, _)| scope(key).0 == registry).map(|it| it.1);
    let helper = own_helper.or(config.creds_store.as_ref()).filter(|helper| !helper.is_empty());
    let written = matching(config.auths.into_iter().flatten().collect(), image).into_iter().next();
    match helper.map(|helper| ask_helper(surroundings, helper, registry)) {
        Some(Ok(Some(login))) => Ok(Some(login)),
        Some(Err(remark)) if written.is_none() => Err(remark),
        _ => Ok(written),
    }
}

fn ask_helper(surroundings: &Surroundings, helper: &str, registry: &str) -> Result<Option<RegistryAuth>, String> {
    let name = format!("docker-credential-{helper}");
    let program = surroundings.find_program(&name).ok_or_else(|| format!("{name} is not on the PATH"))?;
    // Docker files its default registry under its oldest address.
    let server =
        if registry == DEFAULT_REGISTRY { format!("https://index.{registry}/v1/") } else { registry.to_owned() };
    let reply = Running::start(Command::new(program).arg("get"), &server, HELPER_PATIENCE).and_then(Running::reply);
    match reply.map_err(|error| format!("{name} failed: {error}"))? {
        (text, true) => serde_json::from_str(&text).map(Login::decode).map_err(|_| format!("{name} gave no login")),
        (text, false) if text.contains("credentials not found") => Ok(None),
        (text, false) => Err(format!("{name} failed: {}", excerpt(&text))),
    }
}

fn matching(mut logins: Vec<(String, Login)>, image: &str) -> Vec<RegistryAuth> {
    logins.retain(|(key, _)| covers(key, image));
    logins.sort_by(|(left, _), (right, _)| scope(right).cmp(&scope(left)));
    logins.into_iter().filter_map(|(_, login)| login.decode()).collect()
}

/// The kubelet's rule: a glob for each label of the host, the same port, and a prefix of the path.
fn covers(key: &str, image: &str) -> bool {
    let ((pattern, prefix), (registry, repository)) = (scope(key), split_path(image));
    let ((pattern, wanted_port), (host, port)) = (split_port(pattern), split_port(registry));
    let fits = |(glob, label): (&str, &str)| {
        glob == label || globset::Glob::new(glob).is_ok_and(|glob| glob.compile_matcher().is_match(label))
    };
    wanted_port == port
        && repository.starts_with(prefix)
        && pattern.split('.').count() == host.split('.').count()
        && pattern.split('.').zip(host.split('.')).all(fits)
}

/// The registry and path of a key, which may be written as the URL of the registry's API.
fn scope(key: &str) -> (&str, &str) {
    let (registry, path) = split_path(key.split_once("://").map_or(key, |it| it.1));
    (canonical_registry(registry), path.strip_prefix("v1/").or(path.strip_prefix("v2/")).unwrap_or(path))
}

fn split_path(text: &str) -> (&str, &str) {
    text.split_once('/').unwrap_or((text, ""))
}

impl Login {
    fn decode(self) -> Option<RegistryAuth> {
        let joined = STANDARD_NO_PAD.decode(self.auth.trim().trim_end_matches('=')).ok();
        let joined = joined.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
        let (user, password) = joined.split_once(':').unwrap_or((&self.username, &self.password));
        let password = if password.is_empty() { &self.identitytoken } else { password };
        (!user.is_empty() || !password.is_empty()).then(|| RegistryAuth::Basic(user.to_owned(), password.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn keys_match_as_on_the_kubelet() {
        for (key, image, expected) in [
            ("example.com", "example.com/team/web", true),
            ("https://example.com/v2/", "example.com/team/web", true),
            ("https://example.com/v1/team", "example.com/team/web", true),
            ("example.com/other", "example.com/team/web", false),
            ("*.example.com", "eu.example.com/web", true),
            ("eu*.*.com", "eu-1.example.com/web", true),
            ("*.example.com", "example.com/web", false),
            ("*.example.com", "a.b.example.com/web", false),
            ("example.com", "example.com.example.org/web", false),
            ("example.com", "example.com:5000/web", false),
            ("example.com:5000", "example.com:5000/web", true),
            ("[::1]:5000", "[::1]:5000/web", true),
        ] {
            assert_eq!(super::covers(key, image), expected, "{key} and {image}");
        }
    }
}
