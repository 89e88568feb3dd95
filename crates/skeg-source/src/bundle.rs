use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use skeg_diagnostic::{Files, Finding, Span};
use skeg_model::{FieldPath, Manifest, Object, Redactor, secret_fields};

use crate::Place;
use crate::batch::Batch;
use crate::origin::Origin;
use crate::unknown::{STAND_IN, Unknowns};

/// The objects of a run, in the order of their sources. An object is known by its position in `manifests`.
#[derive(Debug)]
pub struct Bundle {
    pub manifests: Vec<Manifest>,
    /// Their positions follow those of the manifests. See [`crate::OnUnknown::Withhold`].
    pub withheld: Vec<Manifest>,
    pub unknowns: Unknowns,
    pub files: Arc<Files>,
    origins: Vec<Origin>,
    secrets: Vec<String>,
    concealed: Vec<Span>,
    redactor: OnceLock<Redactor>,
    name_redactor: OnceLock<Redactor>,
    /// Sorted, with no two that overlap.
    secret_spans: OnceLock<Vec<Span>>,
}

/// One with no objects, to report on files that are no sources.
impl Default for Bundle {
    fn default() -> Self {
        Self::new(Batch::default(), Arc::default())
    }
}

impl Bundle {
    pub(crate) fn new(batch: Batch, files: Arc<Files>) -> Self {
        let Batch { mut manifests, mut origins, secrets, concealed, unknown, gaps, withheld, .. } = batch;
        let (withheld, their_origins): (Vec<_>, Vec<_>) = withheld.into_iter().unzip();
        origins.extend(their_origins);
        let mut unknowns = Unknowns::default();
        if !unknown.is_empty() {
            unknowns = Unknowns::new(manifests.iter().chain(&withheld).map(|it| &it.object), manifests.len(), gaps);
            for manifest in &mut manifests {
                manifest.directives.needs.retain(|need| !unknowns.may_include(need));
            }
        }
        let (redactor, name_redactor, secret_spans) = Default::default();
        Self {
            manifests,
            withheld,
            unknowns,
            files,
            origins,
            secrets,
            concealed,
            redactor,
            name_redactor,
            secret_spans,
        }
    }

    pub fn object(&self, index: usize) -> &Object {
        &self.manifests.get(index).unwrap_or_else(|| &self.withheld[index - self.manifests.len()]).object
    }

    pub fn locate(&self, index: usize, field: &FieldPath) -> Place {
        self.origins[index].place(field)
    }

    /// Makes `finding` one about a field of an object, and points it at where that was written. With an empty path it
    /// is about the object, and points at its name.
    pub fn attach(&self, mut finding: Finding, index: usize, field: &FieldPath) -> Finding {
        finding.object = Some(self.redact_name(&self.object(index).id().to_string()));
        finding.field = (!field.is_empty()).then(|| self.redact_name(&field.to_string()));
        let name = skeg_model::path!["metadata", "name"];
        finding.at(self.locate(index, if field.is_empty() { &name } else { field }).span())
    }

    /// The text that it hides besides the secret fields of its manifests.
    pub fn sensitive(&self) -> &[String] {
        &self.secrets
    }

    /// Hides this bundle's secrets in any text.
    pub fn redactor(&self) -> &Redactor {
        self.redactor.get_or_init(|| Redactor::new(&self.all(), self.secrets.iter().map(String::as_str)))
    }

    /// Hides what Terraform marks sensitive in the name of an object or a field. A Secret's values are left: one that
    /// is `postgres` would only be given away by masking the Deployment of that name.
    pub fn redact_name(&self, name: &str) -> String {
        let redactor = self.name_redactor.get_or_init(|| Redactor::new(&[], self.secrets.iter().map(String::as_str)));
        redactor.redact(name).replace(STAND_IN, "(unknown)")
    }

    /// The parts of some source text that must not be shown, counted from the start of `excerpt`. They may overlap.
    pub fn secrets_in(&self, excerpt: Span) -> Vec<Range<usize>> {
        let spans = self.secret_spans.get_or_init(|| self.find_secret_spans());
        let first = spans.partition_point(|span| (span.file, span.end()) <= (excerpt.file, excerpt.start()));
        let written = (spans[first..].iter())
            .take_while(|span| span.file == excerpt.file && span.start() < excerpt.end())
            .map(|span| span.start().saturating_sub(excerpt.start())..span.end().min(excerpt.end()) - excerpt.start());
        written.chain(self.redactor().find(self.files.get(excerpt.file).slice(excerpt))).collect()
    }

    fn all(&self) -> Cow<'_, [Manifest]> {
        if self.withheld.is_empty() {
            Cow::from(&self.manifests)
        } else {
            [&self.manifests[..], &self.withheld].concat().into()
        }
    }

    fn find_secret_spans(&self) -> Vec<Span> {
        let of_manifest = |(manifest, origin): (&Manifest, &Origin)| {
            let mut spans = Vec::new();
            for field in secret_fields(manifest) {
                origin.leaves(&field, &mut spans);
            }
            spans
        };
        let mut spans: Vec<_> = self.all().par_iter().zip(&self.origins).flat_map_iter(of_manifest).collect();
        spans.extend(&self.concealed);
        spans.sort_unstable();
        spans.dedup_by(|next, last| {
            let overlaps = next.file == last.file && next.start() < last.end();
            if overlaps {
                *last = Span::new(last.file, last.start()..last.end().max(next.end()));
            }
            overlaps
        });
        spans
    }
}
