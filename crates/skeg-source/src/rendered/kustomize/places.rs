//! Where the fields of a kustomization's objects were written.
//!
//! Kustomize tells an object's file only if the outermost kustomization asks, and only that one's settings count. So
//! the objects come from the user's folder, and their files from a second run, on a kustomization that wraps it. That
//! run is made only when there is something to report.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use skeg_diagnostic::{Children, Field, Outline, Span};
use skeg_model::{Object, ObjectId, Value, map};

use super::{Kustomization, relative, shown};
use crate::discover::resolve;
use crate::rendered::originals::Originals;
use crate::rendered::tool::Tool;
use crate::rendered::{documents, first_document};

pub(super) struct Places {
    tool: Tool,
    folder: PathBuf,
    originals: Originals,
    traces: OnceLock<Traces>,
}

#[derive(Default)]
struct Traces {
    files: BTreeMap<ObjectId, PathBuf>,
    documents: BTreeMap<PathBuf, Vec<Written>>,
    /// The outermost first.
    patches: Vec<Written>,
}

/// A document as its author wrote it.
struct Written(Value, Outline);

/// A value that may be the source of a rendered one.
type Candidate<'a> = (&'a Value, &'a Outline);

impl Places {
    pub(super) fn new(tool: Tool, folder: &Path, originals: Originals) -> Self {
        Self { tool, folder: folder.to_owned(), originals, traces: OnceLock::new() }
    }

    /// The kustomization's own file.
    pub(super) fn whole(&self) -> Span {
        let file = Kustomization::read(&self.folder).map(|it| shown(&it.file, &self.folder));
        self.originals.open(file.as_ref().unwrap_or(&self.folder)).whole
    }

    pub(super) fn outline(&self, value: &Value) -> Outline {
        let traces = self.traces.get_or_init(|| self.trace());
        let object = Object::try_from(value.clone()).ok();
        let Some((object, path)) = object.as_ref().and_then(|it| Some((it, traces.files.get(&it.id())?))) else {
            return Outline::leaf(self.whole());
        };
        let whole = self.originals.open(path).whole;
        // A name only gains a prefix and a suffix.
        let may_be = |it: &&Written| it.0["kind"] == object.kind() && object.name().contains(it.name());
        let mut bases: Vec<_> = traces.documents[path].iter().filter(may_be).collect();
        bases.sort_by_key(|base| base.name().len());
        let Some(base) = bases.pop().filter(|base| bases.last().is_none_or(|next| next.name() != base.name())) else {
            return Outline::leaf(whole);
        };
        let patches =
            traces.patches.iter().filter(may_be).filter(|it| [base.name(), object.name()].contains(&it.name()));
        let mut renamed = value.clone();
        renamed["metadata"]["name"] = base.name().into();
        align(&renamed, &[base].into_iter().chain(patches).map(|it| (&it.0, &it.1)).collect::<Vec<_>>(), whole)
    }

    fn trace(&self) -> Traces {
        let files = self.ask_for_files().unwrap_or_default();
        let mut documents = BTreeMap::new();
        for path in files.values() {
            documents.entry(path.clone()).or_insert_with(|| self.read(path));
        }
        let patches = Kustomization::reach(&self.folder).into_iter().flat_map(|it| it.patches);
        let patches = patches.filter(|path| path.is_absolute()).flat_map(|path| self.read(&shown(&path, &self.folder)));
        Traces { files, documents, patches: patches.collect() }
    }

    fn ask_for_files(&self) -> Option<BTreeMap<ObjectId, PathBuf>> {
        let scratch = tempfile::tempdir().ok()?;
        let wrapper = resolve(scratch.path());
        let inner = Path::new(".").join(relative(&resolve(&self.folder), &wrapper));
        let asking = map! {
            "resources" => Value::from_iter([inner.to_str()?]),
            "buildMetadata" => Value::from_iter(["originAnnotations"]),
        };
        std::fs::write(wrapper.join("kustomization.yaml"), Value::Map(asking).to_string()).ok()?;
        let output = self.tool.run(&[wrapper.clone().into()], "").ok()?;
        let file_of = |object: Object| {
            let origin = first_document(object.annotation("config.kubernetes.io/origin")?);
            let path = origin["path"].as_str().or(origin["configuredIn"].as_str())?;
            origin["repo"].is_null().then(|| (object.id(), shown(&wrapper.join(path), &self.folder)))
        };
        Some(documents(&output.text).filter_map(|it| file_of(Object::try_from(it.value.ok()?).ok()?)).collect())
    }

    fn read(&self, path: &Path) -> Vec<Written> {
        let Some(file) = self.originals.open(path).file else { return Vec::new() };
        let written = |document: skeg_yaml::Document| {
            let span = Span::new(file.id, document.range);
            Some(Written(document.value.ok()?, skeg_yaml::outline(file.slice(span), &|range| span.within(range))))
        };
        documents(&file.text).filter_map(written).filter(|it| !it.name().is_empty()).collect()
    }
}

impl Written {
    fn name(&self) -> &str {
        self.0["metadata"]["name"].text()
    }
}

/// A scalar has a line only where a candidate has that very value. Whatever a transformer changed has only a file.
fn align(value: &Value, candidates: &[Candidate<'_>], whole: Span) -> Outline {
    let field = |(name, member): &(skeg_model::Str, Value)| {
        let fields: Vec<_> = candidates.iter().filter_map(|(it, at)| it.get(name).zip(at.field(name))).collect();
        let inner: Vec<_> = fields.iter().map(|(it, field)| (*it, &field.value)).collect();
        let key = source(member, &inner).map_or(whole, |at| fields[at].1.key);
        Field { name: name.to_string(), key, value: align(member, &inner, whole) }
    };
    let item = |(index, member): (usize, &Value)| {
        let counterpart = |&(list, _): &Candidate<'_>| {
            let items = list.items();
            let is_same = |it: &Value| it == member || (!member["name"].is_null() && it["name"] == member["name"]);
            let is_in_step = member["name"].is_null() && items.len() == value.items().len();
            let found = items.get(index).is_some_and(is_same).then_some(index);
            found.or_else(|| items.iter().position(is_same)).or(is_in_step.then_some(index))
        };
        let inner = candidates.iter().filter_map(|it| counterpart(it).and_then(|at| Some((&it.0[at], it.1.item(at)?))));
        align(member, &inner.collect::<Vec<_>>(), whole)
    };
    let children = match value {
        _ if candidates.is_empty() => Children::None,
        Value::Map(map) => Children::Fields(map.entries().iter().map(field).collect()),
        Value::List(_) => Children::Items(value.items().iter().enumerate().map(item).collect()),
        _ => Children::None,
    };
    Outline { span: source(value, candidates).map_or(whole, |at| candidates[at].1.span), children }
}

fn source(value: &Value, candidates: &[Candidate<'_>]) -> Option<usize> {
    let is_container = matches!(value, Value::Map(_) | Value::List(_));
    candidates.iter().position(|(it, _)| *it == value).or((is_container && !candidates.is_empty()).then_some(0))
}
