//! Packs and refreshes the images of the local cluster, and writes their versions into the manifests.

use std::collections::{BTreeMap, BTreeSet};
use std::env;

use rayon::prelude::*;
use skeg_diagnostic::Finding;
use skeg_image::{Error, Name, Origin, Reach, Recipe, Store};
use skeg_local::Home;
use skeg_model::{Manifest, Replace};
use skeg_orchestrator::Order;
use skeg_source::DeclaredImage;

use super::{ANNOTATION, Intent, RULE};
use crate::cluster::Session;
use crate::failure::Failure;
use crate::local::image::{announce, announce_packed};

impl Session<'_> {
    pub(super) fn with_local_images(&self, mut order: Order, intent: Intent) -> Result<Order, Failure> {
        let store = Store::new(Home::locate()?.images());
        let refuse = |finding: Finding| self.tell(&finding).err().unwrap_or(Failure::Reported);
        let mut versions = BTreeMap::new();
        for (name, declared) in names(&self.loaded.images).map_err(refuse)? {
            let version = pack(&store, &name, declared, intent).map_err(refuse)?;
            versions.insert(name, version);
        }
        let used = order.manifests.iter().flat_map(images_of).filter(|name| !versions.contains_key(name));
        let refreshed = used.collect::<BTreeSet<_>>().into_par_iter().map(|name| {
            let version = refresh(&store, &name, intent).map_err(|it| Finding::error(RULE, it.to_string()))?;
            Ok(version.map(|version| (name, version)))
        });
        versions.extend(refreshed.collect::<Result<Vec<_>, _>>().map_err(refuse)?.into_iter().flatten());
        order.manifests.iter_mut().for_each(|manifest| stamp(manifest, &versions));
        Ok(order)
    }
}

fn names(images: &[DeclaredImage]) -> Result<BTreeMap<Name, &DeclaredImage>, Finding> {
    let mut names = BTreeMap::new();
    for image in images {
        let name = Name::tag(&image.name).map_err(|it| Finding::error(RULE, it.to_string()).at(image.span))?;
        if let Some(first) = names.insert(name, image) {
            let finding = Finding::error(RULE, format!("the image {} is declared twice", image.name));
            return Err(finding.at(image.span).related(first.span, "first here"));
        }
    }
    Ok(names)
}

/// Returns its version.
fn pack(store: &Store, name: &Name, image: &DeclaredImage, intent: Intent) -> Result<String, Finding> {
    let refusal = |reason: &dyn ToString, span| {
        Finding::error(RULE, format!("cannot pack {}: {}", image.name, reason.to_string())).at(span)
    };
    let additions = image.additions.iter().map(|(text, span)| text.parse().map_err(|it| refusal(&it, *span)));
    let folder = image.folder.canonicalize().map_err(|error| refusal(&error, image.span))?;
    let granted = env::var_os("SKEG_PACK_FROM").unwrap_or_default();
    let recipe = Recipe {
        executable: image.executable.0.clone(),
        arguments: image.arguments.clone(),
        additions: additions.collect::<Result<_, _>>()?,
        user: image.user,
        reach: Reach::of_project(&folder, env::split_paths(&granted), env::home_dir().as_deref()),
        folder,
    };
    let version = match intent {
        Intent::Foresee => store.foresee_pack(name, &recipe),
        Intent::Store => store.pack(name, &recipe).map(|packed| {
            if packed.is_new {
                announce_packed(&packed);
            }
            packed.record.id.short().to_owned()
        }),
    };
    version.map_err(|error| match error {
        Error::Pack { addition: Some(position), .. } => refusal(&error, image.additions[position].1),
        Error::Pack { addition: None, .. } => refusal(&error, image.executable.1),
        _ => refusal(&error, image.span),
    })
}

fn refresh(store: &Store, name: &Name, intent: Intent) -> Result<Option<String>, Error> {
    if intent == Intent::Foresee {
        return store.foresee_refresh(name);
    }
    let (before, after) = (store.find(name)?, store.refresh(name)?);
    if let Some(record) = after.as_ref().filter(|it| it.origin != Origin::Pulled && before.as_ref() != Some(it)) {
        announce("Imported", record);
    }
    Ok(after.and_then(|record| record.local_version()))
}

/// A pod or a Job that cannot be replaced cannot take a new template, and a CronJob's next run needs none.
fn stamp(manifest: &mut Manifest, versions: &BTreeMap<Name, String>) {
    let object = &manifest.object;
    let rolls = ["Deployment", "StatefulSet", "DaemonSet"].into_iter().any(|kind| object.is("apps", kind))
        || (object.is("batch", "Job") && manifest.directives.replace >= Replace::OnChange);
    let entry = |name: Name| Some(format!("{}={}", name.familiar(), versions.get(&name)?));
    let entries: Vec<_> = images_of(manifest).into_iter().filter_map(entry).collect();
    // What is malformed is left for the check to report.
    let metadata = &object["spec"]["template"]["metadata"];
    let is_sound = [metadata, &metadata["annotations"]].iter().all(|it| it.is_null() || it.as_map().is_some());
    if rolls && is_sound && !entries.is_empty() {
        manifest.object["spec"]["template"]["metadata"]["annotations"][ANNOTATION] = entries.join(",").into();
    }
}

fn images_of(manifest: &Manifest) -> BTreeSet<Name> {
    let spec = &manifest.object["spec"];
    let pods = [spec, &spec["template"]["spec"], &spec["jobTemplate"]["spec"]["template"]["spec"]];
    let containers =
        pods.into_iter().flat_map(|pod| pod["initContainers"].items().iter().chain(pod["containers"].items()));
    containers.filter_map(|container| container["image"].text().parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use skeg_model::{Directives, Value};

    use super::super::changed;
    use super::{Manifest, Replace, stamp};

    /// The images whose change from `web:dev=1` to `web:dev=2` rolls it.
    fn rolled(version: &str, kind: &str, image: &str, replace: Option<Replace>) -> Vec<String> {
        let pod = json!({"initContainers": [{"image": image}], "containers": [{"image": "tool"}]});
        let object = json!({"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": {"template": {"spec": pod}}});
        let [before, after] = ["1", "2"].map(|web| {
            let mut directives = Directives::default();
            directives.replace = replace.unwrap_or(directives.replace);
            let value: Value = serde_json::from_value(object.clone()).unwrap();
            let mut manifest = Manifest { object: value.try_into().unwrap(), directives };
            let versions = [("web:dev", web), ("tool", "1")].map(|it| (it.0.parse().unwrap(), it.1.to_owned()));
            stamp(&mut manifest, &versions.into());
            manifest.object
        });
        changed(&after, Some(&before)).into_iter().map(str::to_owned).collect()
    }

    #[test]
    fn a_changed_image_rolls_only_what_uses_it_and_can_roll() {
        for kind in ["Deployment", "StatefulSet", "DaemonSet"] {
            assert_eq!(rolled("apps/v1", kind, "library/web:dev", None), ["web:dev"]);
            assert!(rolled("apps/v1", kind, "web:other", None).is_empty());
        }
        assert!(rolled("batch/v1", "Job", "web:dev", None).is_empty());
        assert_eq!(rolled("batch/v1", "Job", "web:dev", Some(Replace::OnChange)), ["web:dev"]);
    }
}
