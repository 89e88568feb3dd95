//! Moves fields from one manager to another without changing them, so that the next apply can remove them.

use ecow::eco_format;

use super::fields::{Fields, Path};
use super::{APPLY, Writer, read_owners, walk, write_owners};
use crate::{Object, Value};

/// Its default follows the tag that the image had at first, so defaulting it anew could restart the pods.
const FICKLE_DEFAULT: &str = "f:imagePullPolicy";

/// How much of another manager's fields to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Nothing,
    /// Those that the applied object has too.
    Applied,
    All,
}

impl Writer<'_> {
    /// `live` with this writer as the owner of its `share` of each manager's fields, and of all that lies under the
    /// keys of `obsolete`. None if that changes nothing.
    pub fn take_over(
        &self,
        live: &Object,
        applied: &Object,
        share: impl Fn(&str) -> Share,
        obsolete: Option<&[&str]>,
    ) -> Option<Object> {
        let shares = |item: &Value| item["subresource"].is_null() && share(item["manager"].text()) != Share::Nothing;
        if obsolete.is_none() && !live["metadata"]["managedFields"].items().iter().any(shares) {
            return None;
        }
        let mut owners = read_owners(live);
        let mut mine = self.withdraw(&mut owners, APPLY, applied);
        let (mut claims, mut taken) = (Fields::new(), Fields::new());
        walk::claims(self.shape, applied, &mut Path::new(), &mut claims).ok()?;
        // The paths of another API version may be others.
        for owner in owners.iter_mut().filter(|it| it.subresource.is_empty() && it.api_version == mine.api_version) {
            let share = share(&owner.manager);
            let is_taken = |path: &Path| match share {
                Share::Nothing => false,
                Share::Applied => claims.contains(path),
                Share::All => claims.contains(path) || path.last().is_none_or(|last| last != FICKLE_DEFAULT),
            };
            taken.extend(owner.fields.extract_if(.., is_taken));
            if share == Share::All && !taken.is_empty() {
                owner.fields.clear();
            }
        }
        if let Some(keys) = obsolete {
            let place: Path = keys.iter().map(|key| eco_format!("f:{key}")).collect();
            for owner in &mut owners {
                taken.extend(owner.fields.extract_if(.., |path| path.starts_with(&place)));
            }
            let inner = keys.iter().fold(&**live, |value, key| &value[*key]).entries().iter();
            let leaves = inner.map(|(key, _)| place.iter().cloned().chain([eco_format!("f:{key}")]).collect());
            taken.extend(leaves.filter(|leaf| !mine.fields.contains(leaf)));
        }
        if taken.is_empty() {
            return None;
        }
        mine.fields.extend(taken);
        owners.push(mine);
        let mut handed = live.clone();
        write_owners(&mut handed, owners);
        Some(handed)
    }
}
