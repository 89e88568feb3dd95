//! The files of a pod's ConfigMap, Secret, downward API and projected volumes, kept up to date.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_engine::node::{containers, volumes_in_use};
use skeg_engine::{Cluster, Key, Kind, Stored, Time};
use skeg_model::{Str, Value};

use super::writer::{self, File, Files};
use super::{Sources, blame};
use crate::bundle::fields::{self, Downward};
use crate::error::failure;

/// Asking for exactly this long is how the usual token says that it may last a year, as it does on Kubernetes.
const USUAL_TOKEN_SECONDS: i64 = 3607;
const YEAR_SECONDS: i64 = 365 * DAY_SECONDS;
const DAY_SECONDS: i64 = 24 * 3600;

#[derive(Default)]
pub(crate) struct Projection {
    /// By volume.
    written: FxHashMap<Str, Files>,
    /// By audience and lifetime, each with the time to renew it.
    tokens: FxHashMap<Value, (String, Time)>,
}

impl Projection {
    /// The objects whose changes may concern the pod's files.
    pub(crate) fn inputs(pod: &Stored) -> FxHashSet<Key> {
        let key = |kind, it: &Value| Some(pod.key.sibling(kind, it.get("secretName").or(it.get("name"))?.text()));
        let keys = |it: &Value| [key(Kind::CONFIG_MAP, &it["configMap"]), key(Kind::SECRET, &it["secret"])];
        volumes_in_use(pod).flat_map(parts).flat_map(keys).flatten().collect()
    }

    pub(crate) fn next_renewal(&self) -> Option<Time> {
        self.tokens.values().map(|(_, due)| *due).min()
    }

    /// What each volume should hold now.
    pub(crate) fn read(&mut self, downward: &Downward<'_>, cluster: &Cluster) -> Vec<(Str, io::Result<Files>)> {
        self.tokens.retain(|_, (_, due)| *due > cluster.now());
        let mut read = |volume: &Value| {
            let settings =
                ["configMap", "downwardAPI", "projected", "secret"].into_iter().find_map(|key| volume.get(key))?;
            let mut files = Files::new();
            let added = parts(volume)
                .try_for_each(|part| self.add(&mut files, part, &settings["defaultMode"], downward, cluster));
            Some((volume["name"].text().into(), added.map(|()| files)))
        };
        volumes_in_use(downward.pod).filter_map(&mut read).collect()
    }

    /// A volume that could not be read keeps what it had.
    pub(crate) fn write(
        &mut self,
        read: Vec<(Str, io::Result<Files>)>,
        sources: &Sources,
        group: Option<u32>,
    ) -> io::Result<()> {
        let mut outcome = Ok(());
        for (name, files) in read {
            let written = files.and_then(|files| match sources.get(&name) {
                Some(source) if self.written.get(&name) != Some(&files) => {
                    writer::replace(&source.folder, &files, group.is_some()).map(|()| files)
                }
                _ => Ok(files),
            });
            match written {
                Ok(files) => _ = self.written.insert(name, files),
                Err(error) => outcome = Err(blame(&name, &error)),
            }
        }
        outcome
    }

    fn add(
        &mut self,
        files: &mut Files,
        part: &Value,
        usual_mode: &Value,
        downward: &Downward<'_>,
        cluster: &Cluster,
    ) -> io::Result<()> {
        let pod = downward.pod;
        let file = |item: &Value, bytes: Vec<u8>| {
            let mode = item["mode"].as_int().or(usual_mode.as_int()).and_then(|it| it.try_into().ok()).unwrap_or(0o644);
            File { bytes, mode, owner: None }
        };
        for (kind, reference) in [(Kind::CONFIG_MAP, &part["configMap"]), (Kind::SECRET, &part["secret"])] {
            let Some(object) = fields::referenced(pod, downward.store, kind, reference)? else { continue };
            let all = ["data", "binaryData"]
                .iter()
                .flat_map(|it| object[*it].entries())
                .filter(|_| reference["items"].items().is_empty());
            let chosen = reference["items"].items().iter().map(|item| (item["key"].text(), item));
            for (key, item) in all.map(|(key, _)| (key.as_str(), &Value::Null)).chain(chosen) {
                match fields::bytes(object, key) {
                    Some(bytes) => _ = files.insert(item["path"].as_str().unwrap_or(key).into(), file(item, bytes)),
                    None if reference["optional"].is_true() => {}
                    None => return failure(format!("references non-existent key: {key}")),
                }
            }
        }
        for item in part["downwardAPI"]["items"].items() {
            files.insert(item["path"].text().into(), file(item, downward.read(item, &Value::Null).into()));
        }
        if let Some(request) = part.get("serviceAccountToken") {
            let mut token = File { owner: only_user(pod), ..file(request, self.token(request, pod, cluster)?.into()) };
            if token.owner.is_some() || !pod["spec"]["securityContext"]["fsGroup"].is_null() {
                token.mode = 0o600;
            }
            files.insert(request["path"].text().into(), token);
        }
        let unread = ["clusterTrustBundle", "podCertificate"].into_iter().find(|key| !part[*key].is_null());
        unread.map_or(Ok(()), |key| failure(format!("skeg's node does not project `{key}`")))
    }

    fn token(&mut self, request: &Value, pod: &Stored, cluster: &Cluster) -> io::Result<String> {
        if let Some((token, _)) = self.tokens.get(request) {
            return Ok(token.clone());
        }
        let asked = request["expirationSeconds"].as_int().unwrap_or(3600);
        let seconds = if asked == USUAL_TOKEN_SECONDS { YEAR_SECONDS } else { asked };
        let Some(token) = skeg_api::pod_token(cluster, pod, request["audience"].text(), seconds) else {
            return failure(format!(
                "failed to fetch token: serviceaccounts {} not found",
                pod["spec"]["serviceAccountName"]
            ));
        };
        self.tokens
            .insert(request.clone(), (token.clone(), cluster.now().plus_seconds((seconds * 4 / 5).min(DAY_SECONDS))));
        Ok(token)
    }
}

/// A plain volume has its one source where a projected volume has a list of them.
fn parts(volume: &Value) -> impl Iterator<Item = &Value> {
    std::iter::once(volume).chain(volume["projected"]["sources"].items())
}

/// The user that all of the pod's containers are told to run as.
fn only_user(pod: &Value) -> Option<u32> {
    let of_pod = pod["spec"]["securityContext"]["runAsUser"].as_int();
    let mut users = containers(pod).map(|(it, _)| it["securityContext"]["runAsUser"].as_int().or(of_pod));
    let first = users.next()?.filter(|first| users.all(|it| it == Some(*first)))?;
    first.try_into().ok()
}
