//! Puts a complaint back at its source line.

use serde_json::{Value, json};
use skeg_diagnostic::Finding;
use skeg_model::path;
use skeg_source::Bundle;

use super::Shown;
use crate::cluster::notice::{Anchor, Complaint};
use crate::report;

impl Shown<'_> {
    pub(super) fn complain(&mut self, complaint: &Complaint, kept: &[Finding]) -> Finding {
        let bundle = self.bundle;
        let finding = complaint.place(kept, bundle);
        self.text += &complaint.render(&finding, Some(bundle));
        self.record(|| complaint.json(&finding, bundle));
        finding
    }
}

impl Complaint {
    /// The rule's name stays behind, since a server may know rules that this program does not.
    pub(super) fn place(&self, kept: &[Finding], bundle: &Bundle) -> Finding {
        let (remark, is_known) = (self.remark.clone(), |manifest: usize| manifest < bundle.manifests.len());
        let mut finding = Finding::new(remark.severity, "", remark.message);
        match &self.anchor {
            Some(Anchor::Field { manifest, field, related }) if is_known(*manifest) => {
                finding = bundle.attach(finding, *manifest, field);
                for (other, label) in related.iter().filter(|(other, _)| is_known(*other)) {
                    finding = finding.related(bundle.locate(*other, &path!["metadata", "name"]).span(), label);
                }
            }
            Some(Anchor::Kept(position)) if *position < kept.len() => {
                let own = &kept[*position];
                (finding.span, finding.label, finding.related) = (own.span, own.label.clone(), own.related.clone());
            }
            _ => {}
        }
        (finding.object, finding.field, finding.notes, finding.help) =
            (remark.object, remark.field, remark.notes, remark.help);
        finding
    }

    pub(super) fn render(&self, placed: &Finding, bundle: Option<&Bundle>) -> String {
        report::render_as(&report::printable(&self.remark.rule), placed, bundle)
    }

    pub(super) fn json(&self, placed: &Finding, bundle: &Bundle) -> Value {
        let file = placed.span.map(|span| bundle.files.get(span.file));
        let position = file.as_ref().filter(|file| !file.is_mention).zip(placed.span);
        let position = position.map(|(file, span)| file.position(span.start()));
        let (line, column) = position.map(|position| (position.line, position.column)).unzip();
        json!({
            "event": placed.severity.as_str(), "rule": self.remark.rule, "message": placed.message, "help": placed.help,
            "object": placed.object, "field": placed.field,
            "file": file.as_ref().map(|file| &file.name), "line": line, "column": column, "log": self.log,
        })
    }
}
