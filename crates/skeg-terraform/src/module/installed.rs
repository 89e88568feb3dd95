//! The modules that `terraform init` has installed.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use skeg_diagnostic::Finding;

use super::Inputs;
use crate::fault::Result;
use crate::syntax::{Block, Expression};

#[derive(Default)]
pub(super) struct Installed(FxHashMap<String, Record>);

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Record>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Record {
    /// The names of the calls that lead to it, joined by dots.
    key: String,
    source: String,
    version: String,
    dir: String,
}

impl Installed {
    pub(super) fn read(inputs: &Inputs<'_>) -> Result<Self> {
        let data = inputs.environment("TF_DATA_DIR").unwrap_or(".terraform");
        let path = inputs.folder.join(data).join("modules/modules.json");
        if !path.is_file() {
            return Ok(Self::default());
        }
        let read = std::fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice::<Manifest>(&bytes)?));
        let manifest = read.map_err(|error| {
            let fault = Finding::error("source/unreadable", format!("cannot read {}: {error}", path.display()));
            fault.help("run `terraform init` again")
        })?;
        Ok(Self(manifest.modules.into_iter().map(|record| (record.key.clone(), record)).collect()))
    }

    /// The folder of a call's module, from that of the root, unless the call now asks for another one.
    pub(super) fn folder(&self, key: &str, call: &Block) -> Option<&str> {
        let record = self.0.get(key)?;
        let [source, version] = ["source", "version"].map(|name| call.body.get(name).and_then(Expression::literal));
        let is_current = source.is_none_or(|source| record.is_from(source))
            && version.is_none_or(|constraints| constraints.split(',').all(|it| allows(it, &record.version)));
        is_current.then_some(&record.dir)
    }
}

impl Record {
    /// Terraform records a source with its host, scheme and so on filled in, and leaves the words of its path alone.
    fn is_from(&self, source: &str) -> bool {
        let words = |text: &str| {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(str::to_lowercase).collect::<Vec<_>>()
        };
        let mut recorded = words(&self.source).into_iter();
        let is_encoded = self.source.contains('%');
        is_encoded || words(source).iter().all(|word| recorded.any(|it| it == *word))
    }
}

/// Whether a version meets one constraint, such as `~> 1.2`. What cannot be read is Terraform's to judge.
fn allows(constraint: &str, version: &str) -> bool {
    let numbers = |text: &str| text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u64>>>();
    let (operator, wanted) = constraint.split_at(constraint.find(|c: char| c.is_ascii_digit()).unwrap_or_default());
    let (Some(mut wanted), Some(version)) = (numbers(wanted.trim()), numbers(version)) else { return true };
    let fixed = wanted.len() - 1;
    wanted.resize(version.len().max(wanted.len()), 0);
    match operator.trim() {
        "" | "=" => version == wanted,
        "!=" => version != wanted,
        ">" => version > wanted,
        ">=" => version >= wanted,
        "<" => version < wanted,
        "<=" => version <= wanted,
        "~>" => version >= wanted && version.starts_with(&wanted[..fixed]),
        _ => true,
    }
}
