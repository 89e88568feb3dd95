//! How the server lets kubectl move an object from client-side apply to server-side apply, and back.

use super::Writer;
use super::fields::{Fields, Path};
use super::walk::{self, Difference};
use crate::admit::MAX_ANNOTATION_BYTES;
use crate::{Object, Value};

const KUBECTL: &str = "kubectl";
const ANNOTATION: &str = "kubectl.kubernetes.io/last-applied-configuration";

impl Writer<'_> {
    /// The fields that a client-side apply set and nobody has changed since, which kubectl takes with no conflict.
    pub(super) fn inheritance(&self, live: &Value) -> Fields {
        let mut fields = Fields::new();
        let text = (self.manager == KUBECTL).then(|| live["metadata"]["annotations"][ANNOTATION].text());
        let last: Value = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        if last.is_null()
            || last["apiVersion"] != live["apiVersion"]
            || walk::claims(self.shape, &last, &mut Path::new(), &mut fields).is_err()
        {
            return Fields::new();
        }
        let since = Difference::between(self.shape, &last, live);
        fields.retain(|path| !since.changed.contains(path) && !since.removed.contains(path));
        fields
    }

    /// Keeps the annotation true for the next client-side apply, or drops it if it no longer fits.
    pub(super) fn renew_last_applied(&self, object: &mut Value, applied: &Object) {
        if self.manager != KUBECTL || object["metadata"]["annotations"][ANNOTATION].text().is_empty() {
            return;
        }
        let mut applied = Value::clone(applied);
        if let Some(annotations) = applied["metadata"].get_mut("annotations") {
            annotations.remove(ANNOTATION);
        }
        let annotations = &mut object["metadata"]["annotations"];
        annotations[ANNOTATION] = format!("{applied}\n").into();
        let bytes: usize = annotations.entries().iter().map(|(key, value)| key.len() + value.text().len()).sum();
        if bytes > MAX_ANNOTATION_BYTES {
            annotations.remove(ANNOTATION);
        }
    }
}
