//! A cluster file: a snapshot, a dump from kubectl, or objects typed by hand.

use std::io;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;
use skeg_diagnostic::{Files, Finding, ReadError, closest};
use skeg_model::admit::admit;
use skeg_model::schema::{RESOURCES, Resource};
use skeg_model::{FieldPath, Object, Value, path};

use super::cut::{Piece, Pieces};
use super::faults::{Faults, INVALID};
use super::skim::skim;
use super::trim::Trimmer;
use super::{Snapshot, format};

/// Reads one piece.
struct Reader<'a> {
    trimmer: &'a mut Trimmer,
    snapshot: Snapshot,
    faults: Faults,
}

impl Snapshot {
    /// Reads a file of any size, keeping only what a rehearsal looks at, and no Secret's values. `files` gets as much
    /// of the text as the findings point into.
    pub fn from_file(path: &Path, files: &Files) -> Result<Self, Vec<Finding>> {
        let name = path.display().to_string();
        let unreadable = |source: io::Error| match source.kind() {
            io::ErrorKind::FileTooLarge => {
                let finding = Finding::error("source/limit", format!("in {name}, {source}"));
                vec![finding.help("a large cluster file is a List as kubectl prints it, or objects with `---` between")]
            }
            _ => vec![ReadError::Io { name: name.clone(), source }.into()],
        };
        let file = std::fs::File::open(path).map_err(unreadable)?;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let pieces = Pieces::new(text).enumerate().par_bridge();
        let read = |trimmer: &mut Trimmer, (position, piece): (usize, io::Result<Piece>)| {
            Ok((position, read_piece(&piece?, trimmer)))
        };
        let mut parts: Vec<_> =
            pieces.map_init(Trimmer::default, read).collect::<Result<_, _>>().map_err(unreadable)?;
        // What looks wrong in a newer format may not be.
        parts.sort_by_key(|(position, part)| (!part.as_ref().is_err_and(|faults| faults.is_newer_format()), *position));
        let mut snapshot = Self::default();
        for (_, part) in parts {
            snapshot.join(part.map_err(|faults| faults.into_findings(&name, files))?);
        }
        if snapshot.objects.is_empty() && !snapshot.is_whole {
            let finding = Finding::error(INVALID, format!("{name} has no objects"));
            return Err(vec![finding.help("write a cluster file with `skeg snapshot`, or type a Node into it")]);
        }
        Ok(snapshot)
    }

    fn join(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.custom_kinds.extend(other.custom_kinds);
        self.unread.extend(other.unread);
        self.is_whole |= other.is_whole;
        self.lacks_environment |= other.lacks_environment;
    }
}

impl<'a> Reader<'a> {
    fn read(text: &str, lines_before: usize, trimmer: &'a mut Trimmer) -> Result<Snapshot, Box<Faults>> {
        let mut reader = Self { trimmer, snapshot: Snapshot::default(), faults: Faults::default() };
        for document in skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part)) {
            match document.value {
                Ok(Value::Null) => {}
                Ok(value) => {
                    reader.add(value, &path![]);
                    reader.faults.place(text, document.range);
                }
                Err(errors) => reader.faults.add_syntax(errors, text, document.range),
            }
        }
        reader.faults.check(text, lines_before).map(|()| reader.snapshot)
    }

    /// `at` is where the value is in its document.
    fn add(&mut self, value: Value, at: &FieldPath) {
        let mut object = match Object::try_from(value) {
            Ok(object) => object,
            Err(error) => {
                let help = "a cluster file holds Kubernetes objects, or Lists of them; was it cut short?";
                self.faults.hide(at.clone());
                return self.faults.add(Finding::error(INVALID, error.to_string()).help(help), at, &error.path());
            }
        };
        if format::is_snapshot(&object) {
            match format::header(&object) {
                Ok(header) => self.snapshot.join(header),
                Err(finding) => return self.faults.add(finding, at, &path!["apiVersion"]),
            }
        } else if !(object.kind().ends_with("List") && object.get("items").is_some()) {
            return self.add_object(object, at);
        }
        match object.remove("items").unwrap_or_default() {
            Value::Null => {}
            Value::List(items) => {
                let at = at.child("items");
                items.into_iter().enumerate().for_each(|(index, item)| self.add(item, &at.child(index)));
            }
            _ => self.faults.add(Finding::error(INVALID, "`items` must be a list"), at, &path!["items"]),
        }
    }

    fn add_object(&mut self, object: Object, at: &FieldPath) {
        if object.kind() == "Secret" {
            let fields =
                object.entries().iter().filter(|(key, _)| !["apiVersion", "kind", "metadata"].contains(&&**key));
            fields.for_each(|(key, _)| self.faults.hide(at.child(key.as_str())));
            if !object["metadata"]["annotations"].is_null() {
                self.faults.hide(at.child("metadata").child("annotations"));
            }
        }
        if !object["metadata"]["uid"].is_null() {
            return self.snapshot.objects.extend(self.trimmer.served(object));
        }
        let object = self.trimmer.typed(object);
        self.check_typed(&object, at);
        self.snapshot.objects.push(object);
    }

    fn check_typed(&mut self, object: &Object, at: &FieldPath) {
        let about = |message: String| {
            let mut finding = Finding::error(INVALID, message);
            finding.object = Some(object.id().to_string());
            finding
        };
        if let Some(resource) = Resource::of(object) {
            for violation in admit(object, resource).violations {
                let mut finding = about(violation.message);
                (finding.help, finding.field) = (violation.help, Some(violation.field.to_string()));
                self.faults.add(finding, at, &violation.field);
            }
        // The group of a custom kind has a dot in it.
        } else if !object.group().contains('.') || !Resource::versions(object.group(), object.kind()).is_empty() {
            let mut finding = about(format!("Kubernetes has no {} in `{}`", object.kind(), object.api_version()));
            let near = closest(object.kind(), RESOURCES.iter().map(|resource| resource.kind));
            let meant = |kind| RESOURCES.iter().rfind(|resource| resource.kind == kind);
            let meant = meant(object.kind()).or_else(|| meant(near?));
            finding.help = meant.map(|it| format!("did you mean {} in `{}`?", it.kind, it.api_version()));
            self.faults.add(finding, at, &path!["kind"]);
        }
    }
}

fn read_piece(piece: &Piece, trimmer: &mut Trimmer) -> Result<Snapshot, Box<Faults>> {
    let text = String::from_utf8_lossy(&piece.text);
    // Only the full text has a fault at its right line.
    let skimmed = skim(&text).and_then(|skimmed| Reader::read(&skimmed, 0, trimmer).ok());
    skimmed.map_or_else(|| Reader::read(&text, piece.lines_before, trimmer), Ok)
}
