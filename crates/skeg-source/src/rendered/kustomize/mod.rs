//! Kustomizations, rendered by `kustomize` or `kubectl`.

mod graph;
mod places;

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use regex::Regex;
use skeg_diagnostic::{Consulted, Files, Finding, Severity, Span};
use skeg_model::Directives;

pub(crate) use self::graph::{FILE_NAMES, Kustomization};
use self::places::Places;
use super::Root;
use super::originals::Originals;
use super::tool::Tool;
use crate::batch::Batch;
use crate::discover::resolve;
use crate::load::Context;
use crate::origin::Origin;
use crate::yaml;

const COMMANDS: &[[&str; 2]] = &[["kustomize", "build"], ["kubectl", "kustomize"]];
const RULE: &str = "kustomize/render";

pub(crate) fn load(roots: &[Root], context: &Context<'_>) -> Batch {
    let mut batch = Batch::default();
    match graph::choose(roots, &mut batch.passed_over) {
        Ok(chosen) => {
            batch.append(chosen.iter().map(|root| render(&root.path, context).unwrap_or_else(Batch::from)).collect());
        }
        Err(finding) => batch.findings.push(finding),
    }
    batch
}

fn render(folder: &Path, context: &Context<'_>) -> Result<Batch, Finding> {
    for Kustomization { file, resources, patches, .. } in Kustomization::reach(folder) {
        let paths = resources.into_iter().chain(patches).chain([file.with_file_name("")]);
        paths.filter(|it| it.is_absolute()).for_each(|it| context.files.consult(Consulted::Tree(shown(&it, folder))));
    }
    let tool = Tool::new(COMMANDS, format!("the kustomization {}", folder.display()), context)?;
    // An absolute path can be taken neither for an option nor for a repository.
    let output = tool.run(&[resolve(folder).into()], "")?;
    let originals = Originals::new(context.files);
    if !output.is_success {
        return Ok(failure(folder, &output.messages, &originals));
    }
    let places = Arc::new(Places::new(tool, folder, originals));
    let mut batch = Batch::default();
    let remarks = output.messages.lines().map(|line| format!("Kustomize says: {}", line.trim_start_matches("# ")));
    batch.findings.extend(remarks.map(|remark| Finding::new(Severity::Note, RULE, remark)));
    for document in yaml::documents(&output.text) {
        match document.value {
            Ok(value) if value.is_null() => {}
            Ok(value) => {
                let (places, object) = (Arc::clone(&places), value.clone());
                batch.add(value, Origin::new(move || places.outline(&object)), &Directives::default());
            }
            Err(errors) => batch.findings.extend(errors.into_iter().map(|it| it.into_finding(|_| places.whole()))),
        }
    }
    Ok(batch)
}

/// Kustomize's message is a chain from the outermost folder to the cause, and may quote what it was reading.
fn failure(folder: &Path, messages: &str, originals: &Originals) -> Batch {
    let pattern = |text| Regex::new(text).expect("the pattern is a valid constant");
    let last = |text, within: &str| Some(pattern(text).captures_iter(within).last()?[1].to_owned());
    let message = messages.lines().filter(|line| !line.starts_with("# Warning")).collect::<Vec<_>>().join("\n");
    let inner = last(r"(?:accumulation of|target for) path '([^']+)'", &message).map_or(resolve(folder), PathBuf::from);
    let chain = pattern(r"(?s)\A(?:[Ee]rror: )?(?:.*(?:accumulation of|target for) path '[^']+'\x22?: )?");
    let cause = chain.replace(&message, "");
    let line = || last(r"yaml: line (\d+):", &cause)?.parse().ok();
    let at: Option<Span> = if let Some(file) = last(r"in File: ([^\n']+)", &cause) {
        let path = inner.join(file);
        // Kustomize counts lines from the start of the document.
        let is_single = Files::default().read(&path).is_ok_and(|file| !file.text.contains("---"));
        Some(originals.open(&shown(&path, folder)).line(line().filter(|_| is_single)))
    } else {
        let line = line().filter(|_| cause.starts_with("invalid Kustomization"));
        Kustomization::read(&inner).map(|it| originals.open(&shown(&it.file, folder)).line(line))
    };
    let finding = Finding::error(RULE, format!("Kustomize cannot render {}", folder.display())).at(at).note(cause);
    Batch { secrets: secrets_near(folder), ..finding.into() }
}

/// With no objects to tell them by, these are the values in each file that may define a Secret.
fn secrets_near(folder: &Path) -> Vec<String> {
    let paths = Kustomization::reach(folder).into_iter().flat_map(|it| [vec![it.file], it.resources, it.patches]);
    let mut secrets = Vec::new();
    for file in paths.flatten().filter_map(|path| Files::default().read(&path).ok()) {
        for document in super::documents(&file.text) {
            let Ok(value) = document.value else { continue };
            let literals = value["secretGenerator"].items().iter().flat_map(|it| it["literals"].items());
            secrets.extend(literals.map(|it| it.text().split_once('=').map_or(it.text(), |(_, it)| it).to_owned()));
            let data = ["data", "stringData"].into_iter().flat_map(|key| value[key].entries());
            let data = data.filter(|_| value["kind"] == "Secret");
            secrets.extend(data.map(|(_, it)| it.as_str().map_or_else(|| it.to_string(), str::to_owned)));
        }
    }
    secrets
}

/// An absolute path in the way that the user wrote `folder`.
fn shown(path: &Path, folder: &Path) -> PathBuf {
    if folder.is_absolute() { resolve(path) } else { relative(&resolve(path), &resolve(Path::new("."))) }
}

/// The way to one absolute path from another.
fn relative(to: &Path, from: &Path) -> PathBuf {
    let common = to.components().zip(from.components()).take_while(|(one, other)| one == other).count();
    from.components().skip(common).map(|_| Component::ParentDir).chain(to.components().skip(common)).collect()
}
