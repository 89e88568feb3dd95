//! A container's variables, from all their sources.

use std::collections::BTreeMap;
use std::io;

use skeg_engine::{Key, Kind, Store, Stored};
use skeg_model::Value;

use super::fields::{self, Downward};
use crate::error::failure;

#[derive(Debug, Default)]
pub(crate) struct Environment(BTreeMap<String, String>);

impl Environment {
    pub(crate) fn of(downward: &Downward<'_>, container: &Value) -> io::Result<Self> {
        let (pod, store) = (downward.pod, downward.store);
        // What a container sets itself takes precedence over these, and may refer to them.
        let mut all = Self(service_links(pod, store).collect());
        for source in container["envFrom"].items() {
            for (kind, reference) in [(Kind::CONFIG_MAP, &source["configMapRef"]), (Kind::SECRET, &source["secretRef"])]
            {
                let Some(object) = fields::referenced(pod, store, kind, reference)? else { continue };
                let prefixed = |key: &str| Some((format!("{}{key}", source["prefix"].text()), text(object, key)?));
                all.0.extend(object["data"].entries().iter().filter_map(|(key, _)| prefixed(key)));
            }
        }
        for variable in container["env"].items() {
            let value = match variable["valueFrom"].entries().first() {
                None => Some(all.expand(variable["value"].text())),
                Some((source, reference)) => match source.as_str() {
                    "configMapKeyRef" => one_key(pod, store, Kind::CONFIG_MAP, reference)?,
                    "secretKeyRef" => one_key(pod, store, Kind::SECRET, reference)?,
                    "fieldRef" | "resourceFieldRef" => Some(downward.read(&variable["valueFrom"], container)),
                    _ => return failure(format!("skeg's node does not read `{source}`")),
                },
            };
            all.0.extend(value.map(|value| (variable["name"].text().to_owned(), value)));
        }
        Ok(all)
    }

    /// Those that are written out in the container, which are all that a probe's command may refer to.
    pub(crate) fn written_in(container: &Value) -> Self {
        Self(container["env"].items().iter().map(|it| (it["name"].text().into(), it["value"].text().into())).collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    /// Replaces each `$(NAME)` that is known. `$$` is a dollar sign.
    pub(crate) fn expand(&self, text: &str) -> String {
        expand(text, |name| self.0.get(name).cloned().unwrap_or_else(|| format!("$({name})")))
    }

    /// Fails on a variable that is unknown or empty, with which a path would name another place.
    pub(crate) fn expand_all(&self, text: &str) -> io::Result<String> {
        let mut missing = Vec::new();
        let expanded = expand(text, |name| {
            let value = self.0.get(name).cloned().unwrap_or_default();
            missing.extend(value.is_empty().then(|| name.to_owned()));
            value
        });
        if missing.is_empty() { Ok(expanded) } else { failure(format!("missing value for {}", missing.join(", "))) }
    }
}

fn expand(text: &str, mut value_of: impl FnMut(&str) -> String) -> String {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$') {
        expanded += before;
        rest = if let Some((name, after)) = after.strip_prefix('(').and_then(|it| it.split_once(')')) {
            expanded += &value_of(name);
            after
        } else {
            expanded.push('$');
            after.strip_prefix('$').unwrap_or(after)
        };
    }
    expanded + rest
}

fn one_key(pod: &Stored, store: &Store, kind: Kind, reference: &Value) -> io::Result<Option<String>> {
    let key = reference["key"].text();
    match fields::referenced(pod, store, kind, reference)?.and_then(|object| text(object, key)) {
        None if !reference["optional"].is_true() => {
            failure(format!("couldn't find key {key} in {}", reference["name"]))
        }
        value => Ok(value),
    }
}

/// A ConfigMap's `binaryData` is not for variables.
fn text(object: &Stored, key: &str) -> Option<String> {
    object["data"].get(key)?;
    Some(String::from_utf8_lossy(&fields::bytes(object, key)?).into_owned())
}

/// The variables that Docker's links had, for each Service that there is when the container starts.
fn service_links(pod: &Stored, store: &Store) -> impl Iterator<Item = (String, String)> {
    let is_wanted = pod["spec"]["enableServiceLinks"].as_bool() != Some(false);
    let neighbours = store.in_namespace(Kind::SERVICE, &pod.key.namespace).filter(move |_| is_wanted);
    store
        .get(&Key::new(Kind::SERVICE, "default", "kubernetes"))
        .into_iter()
        .chain(neighbours)
        .flat_map(|service| links(service))
}

fn links(service: &Stored) -> Vec<(String, String)> {
    let shout = |name: &str| name.to_uppercase().replace('-', "_");
    let (address, mut links) = (service["spec"]["clusterIP"].text(), Vec::new());
    let mut link =
        |suffix: &str, value: &str| links.push((format!("{}_{suffix}", shout(service.name())), value.to_owned()));
    for (position, port) in
        service["spec"]["ports"].items().iter().enumerate().filter(|_| !matches!(address, "" | "None"))
    {
        let (number, protocol) = (port["port"].to_string(), port["protocol"].text().to_lowercase());
        let url = format!("{protocol}://{address}:{number}");
        if position == 0 {
            link("SERVICE_HOST", address);
            link("SERVICE_PORT", &number);
            link("PORT", &url);
        }
        if let Some(name) = port["name"].as_str().filter(|name| !name.is_empty()) {
            link(&format!("SERVICE_PORT_{}", shout(name)), &number);
        }
        for (suffix, value) in [("", url.as_str()), ("_PROTO", &protocol), ("_PORT", &number), ("_ADDR", address)] {
            link(&format!("PORT_{number}_{}{suffix}", shout(&protocol)), value);
        }
    }
    links
}

#[cfg(test)]
mod tests {
    use super::Environment;

    #[test]
    fn expands_only_what_is_known_and_not_escaped() {
        let environment = Environment([("A".to_owned(), "$(B)".to_owned()), ("B".to_owned(), "b".to_owned())].into());
        for (text, expanded) in [
            ("$(B)-$(B)", "b-b"),
            ("$(A)", "$(B)"),
            ("$$(B) $$$(B) $$", "$(B) $b $"),
            ("$(C) $() $B ${B} $", "$(C) $() $B ${B} $"),
            ("$(B $$", "$(B $"),
        ] {
            assert_eq!(environment.expand(text), expanded);
        }
    }
}
