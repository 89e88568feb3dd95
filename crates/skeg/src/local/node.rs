//! The options of `skeg local start` for a real node, and what its machine lacks.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use skeg_diagnostic::Finding;
use skeg_local::Home;
use skeg_model::Quantity;
use skeg_node::Settings;

use crate::failure::Failure;

/// A value, or none to take the key away.
type Entry = (String, Option<String>);

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "The node (each is kept until it is changed, and changing it restarts no container)")]
#[group(conflicts_with = "simulate")]
pub(super) struct NodeArguments {
    /// Give the node a label. `KEY-` takes it away
    #[arg(long, value_name = "KEY=VALUE", value_parser = label)]
    label: Vec<Entry>,
    /// Say that the node has this much, as in `cpu=16`. `RESOURCE-` goes back to what the machine has
    #[arg(long, value_name = "RESOURCE=AMOUNT", value_parser = capacity)]
    capacity: Vec<Entry>,
    /// Pull the images of a registry from here first. `REGISTRY-` takes it away
    #[arg(long, value_name = "REGISTRY=URL", value_parser = mirror)]
    mirror: Vec<Entry>,
    /// Find devices in the CDI files of this folder too, in place of any that were named before
    #[arg(long, value_name = "FOLDER")]
    cdi: Vec<PathBuf>,
    /// Let pods be privileged, and use this machine's folders. Any manifest can then do all that you can
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    allow_host_access: Option<bool>,
    /// Pull no image, and let nothing leave the cluster
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    offline: Option<bool>,
}

impl NodeArguments {
    /// Stores them, and says whether that changed anything.
    pub(super) fn store(&self, home: &Home) -> Result<bool, Failure> {
        let old = Settings::read(&home.node())?;
        let mut new = old.clone();
        for (entries, map) in
            [(&self.label, &mut new.labels), (&self.capacity, &mut new.capacity), (&self.mirror, &mut new.mirrors)]
        {
            update(map, entries);
        }
        if !self.cdi.is_empty() {
            new.cdi_folders = self.cdi.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        }
        new.allows_host_access = self.allow_host_access.unwrap_or(old.allows_host_access);
        new.is_offline = self.offline.unwrap_or(old.is_offline);
        if new != old {
            home.make()?;
            new.write(&home.node())?;
        }
        // The devices in a folder may have changed.
        Ok(new != old || !self.cdi.is_empty())
    }
}

pub(super) fn lacks(home: &Home) -> Vec<Finding> {
    let finding = |lack: skeg_node::Lack| Finding::warning("local/machine", lack.what).help(lack.remedy);
    skeg_node::lacks(&home.node()).into_iter().map(finding).collect()
}

fn update(map: &mut BTreeMap<String, String>, entries: &[Entry]) {
    for (key, value) in entries {
        match value {
            Some(value) => map.insert(key.clone(), value.clone()),
            None => map.remove(key),
        };
    }
}

fn entry(text: &str, is_valid: impl Fn(&str, &str) -> bool, expected: &'static str) -> Result<Entry, &'static str> {
    match text.split_once('=') {
        Some((key, value)) if is_valid(key, value) => Ok((key.to_owned(), Some(value.to_owned()))),
        _ => text.strip_suffix('-').filter(|key| !key.contains('=')).map(|key| (key.to_owned(), None)).ok_or(expected),
    }
}

fn label(text: &str) -> Result<Entry, &'static str> {
    entry(text, skeg_model::admit::is_valid_label, "expected a label of Kubernetes, such as example.com/pool=gpu")
}

fn capacity(text: &str) -> Result<Entry, &'static str> {
    let is_resource = |name: &str| name.contains('/') || ["cpu", "memory", "ephemeral-storage", "pods"].contains(&name);
    let is_valid = |name: &str, amount: &str| {
        is_resource(name)
            && skeg_model::admit::is_valid_label(name, "")
            && amount.parse().is_ok_and(|it: Quantity| it >= Quantity::ZERO)
    };
    entry(
        text,
        is_valid,
        "expected cpu, memory, ephemeral-storage, pods or a name such as example.com/gpu, and a quantity: memory=64Gi",
    )
}

fn mirror(text: &str) -> Result<Entry, &'static str> {
    let is_valid = |registry: &str, url: &str| {
        !registry.is_empty() && ["http://", "https://"].iter().any(|it| url.starts_with(it))
    };
    entry(text, is_valid, "expected a registry and a URL, such as registry.example.com=https://mirror.example.com")
}
