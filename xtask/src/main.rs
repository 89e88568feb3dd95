//! `cargo xtask schema [--check]` writes the facts of the Kubernetes API into `skeg-model`, and the default roles into
//! `skeg-engine`. It asks the cluster that `kubectl` reaches, and reads the `kube-apiserver` on the path, which must be
//! that cluster's.
//!
//! `cargo xtask large-cluster [json|yaml] [NODES]` prints a dump of a cluster, to measure rehearsals with.

mod go_types;
mod large_cluster;
mod roles;
mod schema;

use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GENERATED: &str = "crates/skeg-model/src/schema/generated.rs";

fn main() -> Result<()> {
    match std::env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "schema" => generated()?.into_iter().try_for_each(|(file, text)| Ok(std::fs::write(in_project(file), text)?)),
        "schema --check" => generated()?.into_iter().try_for_each(|(file, text)| {
            let is_current = std::fs::read_to_string(in_project(file))? == text;
            if is_current { Ok(()) } else { Err(format!("{file} is out of date: run `cargo xtask schema`").into()) }
        }),
        other => match other.strip_prefix("large-cluster") {
            Some(options) => large_cluster::print(options),
            None => Err("usage: cargo xtask schema [--check] | large-cluster [json|yaml] [NODES]".into()),
        },
    }
}

fn generated() -> Result<Vec<(&'static str, String)>> {
    Ok(vec![(GENERATED, schema::generate()?), (roles::GENERATED, roles::generate()?)])
}

fn in_project(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(file)
}

/// Asks the API server.
fn get(path: &str) -> Result<serde_json::Value> {
    let output = Command::new("kubectl").args(["get", "--raw", path]).output()?;
    if !output.status.success() {
        return Err(format!("{path}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
