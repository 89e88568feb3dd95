//! Keeps secret values out of text that is shown.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{FieldPath, Manifest, Value, path};

/// What stands in place of a secret.
pub const MASK: &str = "(hidden)";

/// A shorter secret is hidden only where it is a whole word: hiding each `a` would garble the text and give the
/// secret away.
const DISTINCTIVE_LENGTH: usize = 8;

/// Finds known secrets in any text: plain, in base64, quoted, or one line at a time.
#[derive(Debug, Default)]
pub struct Redactor(RwLock<Vec<AhoCorasick>>);

impl Redactor {
    /// Hides the secret fields of `manifests`, and `others`.
    pub fn new<'a>(manifests: &[Manifest], others: impl IntoIterator<Item = &'a str>) -> Self {
        let redactor = Self::default();
        redactor.learn(manifests, others);
        redactor
    }

    /// From now on, hides these too.
    pub fn learn<'a>(&self, manifests: &[Manifest], others: impl IntoIterator<Item = &'a str>) {
        let mut forms = BTreeSet::new();
        others.into_iter().for_each(|secret| add_forms(secret, &mut forms));
        for manifest in manifests {
            for field in secret_fields(manifest) {
                add_value(manifest.object.at(&field), &mut forms);
            }
            if manifest.object.is("", "Secret") {
                for (_, encoded) in manifest.object["data"].entries() {
                    let bytes = BASE64_STANDARD.decode(encoded.text().replace(['\r', '\n'], "")).unwrap_or_default();
                    add_forms(str::from_utf8(&bytes).unwrap_or_default(), &mut forms);
                }
            }
        }
        // This automaton builds in time proportional to the secrets. It fails only past two billion states.
        let searcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(forms);
        let searcher = searcher.expect("secrets are smaller than the limit on sources");
        self.0.write().unwrap_or_else(PoisonError::into_inner).push(searcher);
    }

    pub fn redact<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let secrets = self.find(text);
        if secrets.is_empty() {
            return text.into();
        }
        let mut shown = String::new();
        let mut from = 0;
        for secret in secrets {
            shown.extend([&text[from..secret.start], MASK]);
            from = secret.end;
        }
        (shown + &text[from..]).into()
    }

    /// The ranges of `text` to hide, in order and apart.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let is_word = |neighbour: Option<char>| neighbour.is_some_and(char::is_alphanumeric);
        let mut found: Vec<_> = (self.0.read().unwrap_or_else(PoisonError::into_inner).iter())
            .flat_map(|searcher| searcher.find_overlapping_iter(text).map(|found| found.range()))
            .filter(|at| {
                at.len() >= DISTINCTIVE_LENGTH
                    || !(is_word(text[..at.start].chars().next_back()) || is_word(text[at.end..].chars().next()))
            })
            .collect();
        found.sort_unstable_by_key(|at| at.start);
        found.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        found
    }
}

/// The fields of a manifest whose values only `render` may show.
pub fn secret_fields(manifest: &Manifest) -> Vec<FieldPath> {
    let mut fields = manifest.directives.sensitive_fields.clone();
    if manifest.object.is("", "Secret") {
        // A misspelt `stringData` holds secrets all the same.
        let public = ["apiVersion", "kind", "metadata", "type", "immutable"];
        let keys = manifest.object.entries().iter().map(|(key, _)| key);
        fields.extend(keys.filter(|key| !public.contains(&key.as_str())).map(|key| path![key]));
        fields.push(path!["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"]);
    }
    fields
}

fn add_value(value: &Value, forms: &mut BTreeSet<String>) {
    match value {
        Value::Null | Value::Bool(_) => {}
        Value::Int(_) | Value::Float(_) => add_forms(&value.to_string(), forms),
        Value::String(text) => add_forms(text, forms),
        Value::List(items) => items.iter().for_each(|item| add_value(item, forms)),
        Value::Map(map) => map.entries().iter().for_each(|(_, entry)| add_value(entry, forms)),
    }
}

fn add_forms(secret: &str, forms: &mut BTreeSet<String>) {
    let trimmed = secret.trim();
    if trimmed.is_empty() {
        return;
    }
    forms.insert(BASE64_STANDARD.encode(secret));
    let lines = trimmed.lines().map(str::trim).filter(|line| line.len() >= DISTINCTIVE_LENGTH);
    for part in lines.chain([trimmed]) {
        let quoted = Value::from(part).to_string();
        forms.extend([part.to_owned(), quoted[1..quoted.len() - 1].to_owned()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Object, map};

    fn redactor(key: &str, secret: &str) -> Redactor {
        let value = map! { "apiVersion" => "v1", "kind" => "Secret", key => map! { "token" => secret } };
        Redactor::new(&[Object::try_from(Value::from(value)).unwrap().into()], [])
    }

    #[test]
    fn hides_each_form_of_a_secret() {
        let secret = "first \"line\"\nsecond line\n";
        let encoded = BASE64_STANDARD.encode(secret);
        for redactor in [redactor("stringData", secret), redactor("data", &encoded), redactor("stringdata", secret)] {
            for form in [secret.trim(), &encoded, "second line", r#"first \"line\"\nsecond line"#] {
                assert_eq!(redactor.redact(&format!("got <{form}>")), "got <(hidden)>");
            }
        }
    }

    #[test]
    fn hides_a_short_secret_only_as_a_word() {
        assert_eq!(redactor("stringData", "pod").redact("pod in podinfo"), "(hidden) in podinfo");
    }

    #[test]
    fn hides_secrets_that_overlap() {
        assert_eq!(Redactor::new(&[], ["abcdefghij", "ghijklmnop"]).redact("abcdefghijklmnop!"), "(hidden)!");
    }
}
