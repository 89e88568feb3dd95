//! Values that the user gives for what only Terraform knows: by address, or in a state file.

mod state;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Bound;

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Value;

/// The names, keys and indexes of an address, which make `a.b` and `a["b"]` the same.
pub(crate) type Steps = Vec<EcoString>;

/// A state need not mark what only a provider's schema calls sensitive, and `--var` cannot.
const SECRET_NAMES: [&str; 8] =
    ["bcrypt_hash", "client_key", "password", "private_key", "secret", "secret_data", "secret_string", "token"];

#[derive(Default)]
pub(crate) struct Supplied {
    given: BTreeMap<Steps, Value>,
    /// The attributes of each instance.
    state: FxHashMap<Steps, Value>,
    /// The arguments that the blocks themselves set. These are the weakest, since a provider may rewrite one.
    configured: RefCell<FxHashMap<Steps, Value>>,
    /// The sensitive strings among what was handed out.
    pub secrets: RefCell<FxHashSet<String>>,
}

impl Supplied {
    pub(crate) fn give(&mut self, address: Steps, value: Value) {
        let is_secret = is_secret(&address);
        self.given.insert(address, value.sensitive_if(is_secret));
    }

    pub(crate) fn configure(&self, address: &str, value: Value) {
        if let Some(address) = steps(address) {
            let is_secret = is_secret(&address);
            self.configured.borrow_mut().insert(address, value.sensitive_if(is_secret));
        }
    }

    /// The value that was supplied for an unknown one, or else the value itself.
    pub(crate) fn resolve(&self, value: Value) -> Value {
        match value.address().and_then(|address| self.get(address)) {
            Some(found) => found.sensitive_if(value.is_sensitive()),
            None => value,
        }
    }

    pub(crate) fn get(&self, address: &str) -> Option<Value> {
        if self.given.is_empty() && self.state.is_empty() && self.configured.borrow().is_empty() {
            return None;
        }
        let address = steps(address)?;
        let next = self.given.range::<Steps, _>((Bound::Included(&address), Bound::Unbounded)).next();
        let found = match next {
            Some((given, value)) if *given == address => value.clone(),
            // It stays unknown, so that a further step gets to what was given.
            Some((given, _)) if given.starts_with(&address) => return None,
            _ => (1..=address.len())
                .find_map(|length| {
                    address[length..].iter().try_fold(self.state.get(&address[..length])?.clone(), |value, step| {
                        let element = value.get(step).or_else(|| value.items().get(step.parse::<usize>().ok()?));
                        element.map(|element| value.part(element))
                    })
                })
                .or_else(|| self.configured.borrow().get(&address).cloned())?,
        };
        self.note_secrets(&found);
        Some(found)
    }

    fn note_secrets(&self, value: &Value) {
        if value.holds_sensitive() {
            self.secrets.borrow_mut().extend(value.as_str().map(str::to_owned));
            value.children().for_each(|child| self.note_secrets(&value.part(child)));
        }
    }
}

/// Reads `module.a["key"].kind.name[0].attribute`.
pub(crate) fn steps(address: &str) -> Option<Steps> {
    let (mut steps, mut rest) = (Steps::new(), address);
    while !rest.is_empty() {
        if let Some(inner) = rest.strip_prefix('[') {
            let mut stream = serde_json::Deserializer::from_str(inner).into_iter::<serde_json::Value>();
            let key = stream.next()?.ok()?;
            steps.push(key.as_str().map_or_else(|| key.to_string().into(), EcoString::from));
            rest = inner[stream.byte_offset()..].strip_prefix(']')?;
        } else {
            let from = if steps.is_empty() { rest } else { rest.strip_prefix('.')? };
            let name;
            (name, rest) = from.split_at(from.find(['.', '[']).unwrap_or(from.len()));
            steps.push((!name.is_empty()).then(|| name.into())?);
        }
    }
    Some(steps)
}

/// `["key"]`, as addresses have it.
pub(crate) fn key_step(key: &str) -> String {
    format!("[{}]", serde_json::Value::from(key))
}

fn is_secret(address: &[EcoString]) -> bool {
    let Some(name) = address.last() else { return false };
    let is_named = |secret: &&str| name.strip_suffix(*secret).is_some_and(|it| it.is_empty() || it.ends_with('_'));
    SECRET_NAMES.iter().any(is_named)
        || name.starts_with("private_key_")
        || (name == "result" && address.iter().any(|step| step == "random_password"))
}
