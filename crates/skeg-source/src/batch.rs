//! What reading some sources gave, in any language.

use std::collections::BTreeSet;

use skeg_diagnostic::{Finding, Span};
use skeg_model::{Directives, Manifest, NotAnObject, Object, Value};

use crate::origin::Origin;
use crate::unknown::Gap;
use crate::{annotations, limits};

#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub manifests: Vec<Manifest>,
    /// One for each manifest.
    pub origins: Vec<Origin>,
    pub findings: Vec<Finding>,
    /// Text to hide wherever it appears, besides the secret fields of the manifests.
    pub secrets: Vec<String>,
    /// Source to hide in reports, besides that of the secret fields.
    pub concealed: Vec<Span>,
    /// The names of the given variables that these sources used.
    pub taken: BTreeSet<String>,
    /// The names of the variables that these sources have, to list beside one that none takes.
    pub offered: BTreeSet<String>,
    /// Files in a folder that hold no objects.
    pub passed_over: Vec<String>,
    /// Errors about what is not known yet, which some commands can go on around.
    pub unknown: Vec<Finding>,
    pub gaps: BTreeSet<Gap>,
    pub withheld: Vec<(Manifest, Origin)>,
    /// The addresses to leave to Terraform that these sources have.
    pub left: BTreeSet<String>,
}

impl Batch {
    /// Adds an object, or the items of a `List`; reports anything else.
    pub(crate) fn add(&mut self, value: Value, origin: Origin, directives: &Directives) {
        if limits::is_overfull(self) {
            return;
        }
        match Object::try_from(value) {
            Ok(list) if is_list(&list) => self.add_items(&list, &origin, directives),
            Ok(object) => {
                let mut directives = directives.clone();
                self.findings.extend(annotations::read(&object, &origin, &mut directives));
                self.manifests.push(Manifest { object, directives });
                self.origins.push(origin);
            }
            Err(error) => {
                let help = match error {
                    NotAnObject::NotAMap("a list") => "put `---` between objects, or make them the `items` of a `List`",
                    _ => "every object says what it is, as in `apiVersion: apps/v1` and `kind: Deployment`",
                };
                let span = origin.place(&error.path()).span();
                self.findings.push(Finding::error("source/not-an-object", error.to_string()).at(span).help(help));
            }
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.manifests.extend(other.manifests);
        self.origins.extend(other.origins);
        self.findings.extend(other.findings);
        self.secrets.extend(other.secrets);
        self.concealed.extend(other.concealed);
        self.taken.extend(other.taken);
        self.offered.extend(other.offered);
        self.passed_over.extend(other.passed_over);
        self.unknown.extend(other.unknown);
        self.gaps.extend(other.gaps);
        self.withheld.extend(other.withheld);
        self.left.extend(other.left);
    }

    pub(crate) fn withhold(&mut self, is_withheld: impl Fn(&Object) -> bool) {
        let all = std::mem::take(&mut self.manifests).into_iter().zip(std::mem::take(&mut self.origins));
        let (withheld, kept): (Vec<_>, Vec<_>) = all.partition(|(manifest, _)| is_withheld(&manifest.object));
        self.withheld.extend(withheld);
        (self.manifests, self.origins) = kept.into_iter().unzip();
    }

    fn add_items(&mut self, list: &Object, origin: &Origin, directives: &Directives) {
        let origin = origin.child("items");
        if !matches!(list["items"], Value::List(_) | Value::Null) {
            let span = origin.place(&skeg_model::path![]).span();
            self.findings.push(Finding::error("source/not-an-object", "`items` must be a list").at(span));
        }
        for (index, item) in list["items"].items().iter().enumerate() {
            let mut item = item.clone();
            // The server's own lists say what their items are only once.
            if item.as_map().is_some() && item["kind"].is_null() && item["apiVersion"].is_null() {
                item["kind"] = list.kind().strip_suffix("List").into();
                item["apiVersion"] = list.api_version().into();
            }
            self.add(item, origin.child(index), directives);
        }
    }
}

impl From<Finding> for Batch {
    fn from(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }
}

impl FromIterator<Self> for Batch {
    fn from_iter<I: IntoIterator<Item = Self>>(batches: I) -> Self {
        let mut batches = batches.into_iter();
        let mut all = batches.next().unwrap_or_default();
        batches.for_each(|batch| all.append(batch));
        all
    }
}

fn is_list(object: &Object) -> bool {
    object.is("", "List") || (object.kind().ends_with("List") && object.get("items").is_some())
}
