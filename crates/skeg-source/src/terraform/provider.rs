//! Which blocks are skeg's to evaluate, and which of their objects are deployed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skeg_diagnostic::{Finding, Span, closest};
use skeg_model::{Directives, Str};
use skeg_terraform::{Header, Host, Instance, Mode, Provider, Support, Value};

use super::typed::{self, Typed};
use super::{documents, functions, kubectl, kubernetes};
use crate::batch::Batch;

const MANIFESTS: [&str; 2] = ["kubectl_manifest", "kubernetes_manifest"];
const DATA_SOURCES: [&str; 3] = ["kubectl_file_documents", "kubectl_filename_list", "kubectl_path_documents"];
/// What stands for a provider without an alias.
const DEFAULT_ALIAS: &str = "default";

pub(super) struct Kubernetes<'a> {
    folder: &'a Path,
    selected_alias: Option<&'a str>,
    /// Those of the resources that were deployed, each with the first such resource.
    aliases: BTreeMap<String, Span>,
    /// The group and order of the latest resource, which its instances share.
    order: (Str, Directives),
    batch: Batch,
}

impl<'a> Kubernetes<'a> {
    pub(super) fn new(folder: &'a Path, selected_alias: Option<&'a str>) -> Self {
        Self { folder, selected_alias, aliases: BTreeMap::new(), order: Default::default(), batch: Batch::default() }
    }

    pub(super) fn finish(mut self, mut findings: Vec<Finding>) -> Batch {
        let rule = "terraform/provider-alias";
        if self.aliases.len() > 1 {
            let fault = Finding::error(rule, "these resources are for different providers, and a run has one target");
            let mut fault = self.aliases.iter().fold(fault, |fault, (alias, span)| match fault.span {
                None => fault.at(*span).label(format!("for `{alias}`")),
                Some(_) => fault.related(*span, format!("for `{alias}`")),
            });
            fault.help = Some("choose one with `--provider-alias NAME`".to_owned());
            findings.push(fault);
        } else if let Some(alias) = self.selected_alias
            && self.aliases.is_empty()
            && !findings.iter().any(Finding::is_error)
        {
            let message = format!("nothing in {} is for the provider alias `{alias}`", self.folder.display());
            findings
                .push(Finding::error(rule, message).help(format!("a provider without an alias is `{DEFAULT_ALIAS}`")));
        }
        self.batch.findings = findings;
        self.batch
    }

    fn ordered(&mut self, instance: &Instance<'_>) -> Directives {
        if self.order.0 != instance.header.address {
            // Two modules of one run may use the same address.
            let group = |address: &Str| Str::from(format!("{address} in {}", self.folder.display()));
            let after: Arc<[Str]> = instance.after.iter().map(group).collect();
            let directives =
                Directives { group: Some(group(&instance.header.address)), after, ..Directives::default() };
            self.order = (instance.header.address.clone(), directives);
        }
        self.order.1.clone()
    }
}

impl Provider for Kubernetes<'_> {
    fn support(&self, header: &Header<'_>) -> Support {
        let kind = header.kind;
        let is_selected = self.selected_alias.is_none_or(|selected| selected == header.alias.unwrap_or(DEFAULT_ALIAS));
        let refuse = |help: &str| {
            Support::Refused(Finding::error("terraform/unsupported", format!("skeg does not read `{kind}`")).help(help))
        };
        if header.mode == Mode::Resource && Typed::named(kind).is_some() {
            return if is_selected { Support::Deployed } else { Support::Read };
        }
        let known: &[&str] = if header.mode == Mode::Resource { &MANIFESTS } else { &DATA_SOURCES };
        match (header.mode, closest(kind, known.iter().copied()).filter(|_| kind.starts_with("ku"))) {
            (Mode::Resource, _) if known.contains(&kind) && is_selected => Support::Deployed,
            (Mode::Resource | Mode::Data, _) if known.contains(&kind) => Support::Read,
            (Mode::Resource, _) if !is_selected => Support::Foreign,
            (Mode::Resource, _) if kind == "helm_release" => {
                refuse("render the chart with `helm template`, and deploy that")
            }
            (Mode::Resource | Mode::Data, Some(near)) if near.len().abs_diff(kind.len()) < 2 && !is_typed(kind) => {
                refuse(&format!("did you mean `{near}`?"))
            }
            (Mode::Resource, _) if is_typed(kind) => typed::refusal(kind).map_or(Support::Foreign, Support::Refused),
            _ => Support::Foreign,
        }
    }

    fn instance(&mut self, instance: Instance<'_>, host: &Host<'_>) -> Result<Value, Vec<Finding>> {
        let header = instance.header;
        let directives = self.ordered(&instance);
        let Instance { address, mut arguments, .. } = instance;
        let mut batch = Batch::default();
        let attributes = match header.kind {
            "kubectl_manifest" => kubectl::manifest(&address, &mut arguments, directives, &mut batch),
            "kubernetes_manifest" => kubernetes::manifest(&address, &mut arguments, directives, &mut batch),
            kind if let Some(typed) = Typed::named(kind) => {
                typed::resource(typed, &address, &mut arguments, directives, &mut batch)
            }
            "kubectl_file_documents" => documents::of_content(&mut arguments, &mut batch),
            "kubectl_path_documents" => documents::of_files(&mut arguments, host, &mut batch),
            _ => documents::file_names(&mut arguments, host),
        };
        let mut faults = arguments.finish();
        faults.append(&mut batch.findings);
        if self.support(header) == Support::Deployed {
            self.aliases.entry(header.alias.unwrap_or(DEFAULT_ALIAS).to_owned()).or_insert(header.span);
            self.batch.append(batch);
        } else {
            self.batch.concealed.extend(batch.concealed);
        }
        attributes.filter(|_| faults.is_empty()).ok_or(faults)
    }

    fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, Finding>> {
        name.strip_prefix("kubernetes::").map(|name| functions::call(name, arguments))
    }
}

fn is_typed(kind: &str) -> bool {
    kind.starts_with("kubernetes_")
}
