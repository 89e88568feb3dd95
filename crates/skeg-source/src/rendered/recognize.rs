//! Tells what belongs to Kustomize or Helm, so that it is not misread as plain YAML.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use skeg_diagnostic::Finding;

use super::kustomize::{FILE_NAMES, Kustomization};
use crate::discover::resolve;

pub(super) const CHART_FILE: &str = "Chart.yaml";
const RULE: &str = "source/part";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Renderer {
    Kustomize,
    Helm,
}

impl Renderer {
    /// The tool that this file gives its folder to.
    pub(crate) fn marked_by(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?;
        if name == CHART_FILE && file.is_file() {
            return Some(Self::Helm);
        }
        // Flux has a custom resource of the same kind, which is often in a file of the same name.
        let is_flux = || super::peek(file)["apiVersion"].text().contains("fluxcd.io/");
        (FILE_NAMES.contains(&name) && file.is_file() && !is_flux()).then_some(Self::Kustomize)
    }

    pub(crate) fn is_marked(folder: &Path) -> bool {
        FILE_NAMES.iter().chain([&CHART_FILE]).any(|name| Self::marked_by(&folder.join(name)).is_some())
    }
}

pub(crate) fn is_packaged_chart(file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    [".tgz", ".tar.gz"].iter().any(|ending| name.ends_with(ending))
}

/// The charts and kustomizations around paths that were named, each read once.
#[derive(Debug, Default)]
pub(crate) struct Surroundings(BTreeMap<PathBuf, (bool, Option<Kustomization>)>);

impl Surroundings {
    /// What is wrong with reading `path` as plain manifests. After an error it must not be read.
    pub(crate) fn object_to(&mut self, path: &Path) -> Option<Finding> {
        let (resolved, name) = (resolve(path), path.display());
        for (levels, folder) in resolved.ancestors().enumerate().skip(1).filter(|_| resolved.is_absolute()) {
            let (is_chart, kustomization) = (self.0.entry(folder.to_owned()))
                .or_insert_with(|| (folder.join(CHART_FILE).is_file(), Kustomization::read(folder)));
            let owner = || {
                let typed = path.ancestors().nth(levels).map(|typed| typed.join(".").components().collect::<PathBuf>());
                typed.filter(|typed| resolve(typed) == folder).unwrap_or_else(|| folder.to_owned())
            };
            let whole = || format!("name the whole of it: {}", owner().display());
            let is_values = || levels == 1 && resolved.file_stem().is_some_and(|stem| stem == "values");
            if *is_chart && (resolved.starts_with(folder.join("templates")) || is_values()) {
                return Some(Finding::error(RULE, format!("{name} is part of a Helm chart")).help(whole()));
            }
            let Some(kustomization) = kustomization else { continue };
            if kustomization.patches.iter().any(|patch| patch.starts_with(&resolved)) {
                return Some(Finding::error(RULE, format!("{name} only patches a kustomization")).help(whole()));
            }
            if kustomization.resources.iter().any(|resource| resource.starts_with(&resolved)) {
                let message = format!("{name} is read as it stands, without what its kustomization does to it");
                return Some(Finding::warning(RULE, message).help(whole()));
            }
        }
        None
    }
}
