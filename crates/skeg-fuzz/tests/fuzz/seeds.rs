//! The project's own files, as seeds.

use std::path::Path;

use skeg_fuzz::{Rng, Texts, Values, pick};
use skeg_model::admit::admit;
use skeg_model::schema::Resource;
use skeg_model::{Object, Value};

const WORDS: [&str; 9] = ["a", "web", "http", "500m", "1Gi", "25%", "10.0.0.1/24", "example.com/a", "*/5 * * * *"];
const PIECES: [&str; 12] = ["a", "b", "A", "-", ".", "/", "~", "%", ":", "é", "0", "9999999999"];

/// The files with this extension in a folder of the repository, in the order of their names.
pub(crate) fn files(folder: &str, extension: &str) -> Vec<String> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// An object of nearly every kind, as YAML.
pub(crate) fn documents() -> Vec<String> {
    let of_file = |text: &String| skeg_yaml::split(text).into_iter().map(|at| text[at].to_owned()).collect::<Vec<_>>();
    files("crates/skeg/tests/fixtures/admission", "yaml").iter().flat_map(of_file).collect()
}

/// Those of built-in kinds.
pub(crate) fn objects() -> Values {
    let value = |text: &String| skeg_yaml::read(text, 0..text.len()).pop()?.value.ok();
    let seeds = documents().iter().filter_map(value).filter(|value| admitted(value).is_some()).collect();
    Values { seeds, texts: Texts::new(WORDS, &PIECES) }
}

/// A seed as the server would store it, and its kind.
pub(crate) fn stored(objects: &Values, rng: &mut Rng) -> (Object, &'static Resource) {
    admitted(pick(rng, &objects.seeds)).unwrap()
}

pub(crate) fn admitted(value: &Value) -> Option<(Object, &'static Resource)> {
    let object = Object::try_from(value.clone()).ok()?;
    let resource = Resource::of(&object)?;
    let admission = admit(&object, resource);
    admission.violations.is_empty().then_some((admission.object, resource))
}
