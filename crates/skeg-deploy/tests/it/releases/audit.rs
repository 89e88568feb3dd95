//! Judges a cluster by what it stores, with none of the deployer's own logic.

use skeg_deploy::{Goal, Request};
use skeg_engine::{Entry, Kind};
use skeg_model::Value;

use super::lab::{Lab, config_of};

impl Lab {
    /// The cluster is what `request` asks for. `before` has objects from earlier moments.
    pub(crate) async fn audit(&self, request: &Request, before: &[Entry]) {
        let stored = self.everything();
        for wanted in request.manifests.iter().map(|it| &it.object) {
            let live = stored.iter().find(|it| it.id() == wanted.id() && !it.is_terminating);
            let live = live.unwrap_or_else(|| panic!("{} is missing", wanted.id()));
            assert!(is_within(wanted, live), "{wanted:?} is stored as {:?}", live.object);
            assert_eq!(wanted["data"], live["data"]);
            assert_eq!(is_member(live), request.release.is_some(), "{}", live.id());
        }
        for live in stored.iter().filter(|it| is_member(it) && !is_protected(it)) {
            assert!(request.manifests.iter().any(|it| it.object.id() == live.id()), "{} is an orphan", live.id());
        }
        for old in before {
            let now = stored.iter().find(|it| it.uid == old.uid && !it.is_terminating);
            assert!(now.is_some() || !is_protected(old), "{} is gone", old.id());
            assert!(old.name() != "bystander" || now.is_some_and(|it| it.version == old.version), "{}", old.id());
        }
        for pod in stored.iter().filter(|it| it.key.kind == Kind::POD && it.is_active()) {
            let started_with = self.configs.0.lock().unwrap().get(&pod.uid).cloned();
            assert_eq!(started_with, self.with(|it| config_of(pod, it)), "the configuration of {}", pod.id());
        }
        assert!(stored.iter().all(|it| it.kind() != "Lease"), "the lock is left");
        self.audit_history(request, &stored).await;
    }

    async fn audit_history(&self, request: &Request, stored: &[Entry]) {
        let secrets: Vec<_> = stored.iter().filter(|it| it["type"] == "skeg.dev/revision").collect();
        let summaries = secrets.iter().filter_map(|it| it.annotation("skeg.dev/revision"));
        let parts = summaries.map(|it| serde_json::from_str::<Value>(it).unwrap()["parts"].as_int().unwrap() + 1);
        let names: Vec<_> = secrets.iter().map(|it| it.name()).collect();
        assert_eq!(usize::try_from(parts.sum::<i64>()), Ok(names.len()), "{names:?}");
        if request.release.is_none() || (request.goal == Goal::Remove && !stored.iter().any(is_member)) {
            return assert_eq!(names, [""; 0]);
        }
        let client = self.client("auditor");
        let recorded = self.history().await.unwrap().manifests(&client.api).await.unwrap();
        assert_eq!(recorded, request.manifests);

        client.succeed(request).await;
        assert!(client.writes().is_empty(), "a further run wrote {:#?}", client.writes());
    }
}

fn is_member(object: &Entry) -> bool {
    object.labels()["skeg.dev/release"] == "shop"
}

fn is_protected(object: &Entry) -> bool {
    ["PersistentVolumeClaim", "Namespace", "CustomResourceDefinition"].contains(&object.kind())
        || object.name() == "precious"
}

fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Map(part), _) => part.entries().iter().all(|(key, it)| is_within(it, &whole[key.as_str()])),
        (Value::List(part), _) => {
            part.len() == whole.items().len()
                && part.iter().zip(whole.items()).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}
