//! Which kustomization uses which, as far as their files say. Rendering is the tool's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use skeg_diagnostic::{Finding, abridge};
use skeg_model::Value;

use crate::discover::resolve;
use crate::rendered::{Root, peek};

pub(crate) const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Its paths are resolved. A remote resource stays as it is written.
#[derive(Debug)]
pub(crate) struct Kustomization {
    pub file: PathBuf,
    pub resources: Vec<PathBuf>,
    pub patches: Vec<PathBuf>,
    is_component: bool,
}

impl Kustomization {
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        let file = FILE_NAMES.iter().map(|name| folder.join(name)).find(|file| file.is_file())?;
        let value = peek(&file);
        let paths = |keys: [&str; 3]| {
            let entries = keys.into_iter().flat_map(|key| value[key].items());
            let path = |entry: &Value| {
                let written = entry.as_str().or(entry["path"].as_str())?;
                Some(folder.join(written).canonicalize().unwrap_or_else(|_| written.into()))
            };
            entries.filter_map(path).collect()
        };
        Some(Self {
            file: resolve(&file),
            resources: paths(["resources", "bases", "components"]),
            patches: paths(["patches", "patchesStrategicMerge", "patchesJson6902"]),
            is_component: value["kind"] == "Component",
        })
    }

    /// That of `folder`, and then all that it builds on.
    pub(super) fn reach(folder: &Path) -> Vec<Self> {
        let (mut reached, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending = vec![resolve(folder)];
        while let Some(folder) = pending.pop() {
            if let Some(kustomization) = seen.insert(folder.clone()).then(|| Self::read(&folder)).flatten() {
                pending.extend(kustomization.resources.iter().filter(|path| path.is_absolute()).cloned());
                reached.push(kustomization);
            }
        }
        reached
    }
}

/// Of those that were met in a folder, only the ones that no other uses are rendered. If they share a base, they are
/// variants of one thing, and the choice is the user's.
pub(super) fn choose<'a>(roots: &'a [Root], passed_over: &mut Vec<String>) -> Result<Vec<&'a Root>, Finding> {
    let reaches: Vec<_> = roots.iter().map(|root| Kustomization::reach(&root.path)).collect();
    let used: BTreeSet<_> = reaches.iter().flatten().flat_map(|it| &it.resources).collect();
    let mut users: BTreeMap<&PathBuf, BTreeSet<&Path>> = BTreeMap::new();
    let mut chosen = Vec::new();
    for (root, reach) in roots.iter().zip(&reaches) {
        if root.named {
            chosen.push(root);
        } else if used.contains(&resolve(&root.path)) {
        } else if reach.first().is_some_and(|own| own.is_component) {
            passed_over.push(root.path.display().to_string());
        } else {
            chosen.push(root);
            let is_component = |path: &Path| Kustomization::read(path).is_some_and(|it| it.is_component);
            let bases = reach.iter().filter(|it| !it.is_component).flat_map(|it| &it.resources);
            for base in bases.filter(|base| !is_component(base)) {
                users.entry(base).or_default().insert(&root.path);
            }
        }
    }
    let rivals: BTreeSet<_> = users.into_values().filter(|users| users.len() > 1).flatten().collect();
    if rivals.is_empty() {
        return Ok(chosen);
    }
    let names: Vec<_> = rivals.iter().map(|path| path.display().to_string()).collect();
    let names = abridge(names.iter(), 20);
    let finding = Finding::error("source/ambiguous", format!("these overlays build on the same base: {names}"));
    Err(finding.help("name the one that you mean, or list it under `sources` of an environment in skeg.toml"))
}
