//! Which blocks are skeg's to evaluate, and which of their objects are deployed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skeg_diagnostic::{Finding, Span, closest};
use skeg_model::{Directives, Manifest, Str};
use skeg_terraform::{Header, Host, Instance, Mode, Provider, STAND_IN, Support, UNKNOWN_RULE, Uncounted, Value};

use super::typed::{self, Typed};
use super::wants::Wants;
use super::{documents, functions, kubectl, kubernetes, lifecycle};
use crate::batch::Batch;
use crate::unknown::Gap;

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
    wants: Wants,
    batch: Batch,
}

impl<'a> Kubernetes<'a> {
    pub(super) fn new(folder: &'a Path, selected_alias: Option<&'a str>) -> Self {
        let (aliases, order, wants, batch) = Default::default();
        Self { folder, selected_alias, aliases, order, wants, batch }
    }

    pub(super) fn finish(mut self, mut findings: Vec<Finding>, uncounted: Vec<Uncounted>) -> Batch {
        for Uncounted { kind, address, cause } in uncounted {
            self.batch.gaps.insert(gap(&kind));
            cause.lacks().into_iter().for_each(|it| self.wants.add(it, format!("the number of {address}")));
        }
        let rule = "terraform/provider-alias";
        if self.aliases.len() > 1 {
            let fault = Finding::error(rule, "these resources are for different providers, and a run has one target");
            let mut fault = self.aliases.iter().fold(fault, |fault, (alias, span)| match fault.span {
                None => fault.at(*span).label(format!("for `{alias}`")),
                Some(_) => fault.related(*span, format!("for `{alias}`")),
            });
            fault.help = Some("choose one with `--provider-alias NAME`".to_owned());
            findings.push(fault);
            // Together they are no bundle: each cluster may have its own object of one name.
            self.batch.withhold(|_| true);
        } else if let Some(alias) = self.selected_alias
            && self.aliases.is_empty()
            && self.batch.gaps.is_empty()
            && !findings.iter().any(Finding::is_error)
        {
            let message = format!("nothing in {} is for the provider alias `{alias}`", self.folder.display());
            findings
                .push(Finding::error(rule, message).help(format!("a provider without an alias is `{DEFAULT_ALIAS}`")));
        }
        self.batch.unknown.extend(self.wants.findings());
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
        Directives { never_delete: instance.lifecycle.prevents_destroy, ..self.order.1.clone() }
    }
}

impl Provider for Kubernetes<'_> {
    fn support(&self, header: &Header<'_>) -> Support {
        let kind = header.kind;
        let is_selected = !header.is_left && self.selected_alias.is_none_or(|selected| selected == alias(header));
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
        let Instance { address, mut arguments, lifecycle, .. } = instance;
        let unknown = arguments.find_unknown().map(Value::derived);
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
        let (wants, mut faults): (Vec<_>, Vec<_>) =
            arguments.finish().into_iter().partition(|it| it.rule == UNKNOWN_RULE);
        let is_draft = !wants.is_empty();
        let has_kind =
            |it: &Manifest| !it.object.kind().contains(STAND_IN) && !it.object.api_version().contains(STAND_IN);
        let is_whole = attributes.is_some() && batch.findings.is_empty() && batch.manifests.iter().all(has_kind);
        // A draft that is no object is no fault: the unknown part may be what makes it one.
        if is_draft && !is_whole {
            batch = Batch { gaps: [gap(header.kind)].into(), concealed: batch.concealed, ..Batch::default() };
        }
        faults.append(&mut batch.findings);
        for manifest in &mut batch.manifests {
            faults.extend(
                lifecycle::ignore(&lifecycle.ignored, header.kind, manifest).err().map(|it| it.at(header.span)),
            );
        }
        if !faults.is_empty() {
            // What is left of a faulty block would only give further faults.
            batch.withhold(|_| true);
        }
        if self.support(header) == Support::Deployed {
            self.aliases.entry(alias(header).to_owned()).or_insert(header.span);
            for want in wants {
                self.wants.add(want, address.clone());
            }
            self.batch.append(batch);
        } else {
            self.batch.concealed.extend(batch.concealed);
        }
        let attributes =
            if is_draft && !is_whole { unknown.or_else(|| Some(Value::unknown(address))) } else { attributes };
        attributes.filter(|_| faults.is_empty()).ok_or(faults)
    }

    fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, Finding>> {
        name.strip_prefix("kubernetes::").map(|name| functions::call(name, arguments))
    }
}

fn alias<'a>(header: &'a Header<'_>) -> &'a str {
    header.alias.as_deref().unwrap_or(DEFAULT_ALIAS)
}

/// What a resource of this type may hold.
fn gap(kind: &str) -> Gap {
    Typed::named(kind).map_or(Gap::Any, |typed| Gap::Kind(typed.kind.into()))
}

fn is_typed(kind: &str) -> bool {
    kind.starts_with("kubernetes_")
}
