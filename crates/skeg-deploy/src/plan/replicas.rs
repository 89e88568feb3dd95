//! Leaves a live count of replicas alone where an autoscaler has a say, or the manifest has none.

use std::collections::BTreeSet;

use futures::future::join_all;
use skeg_model::apply::Owned;
use skeg_model::{ObjectId, Value, path};

use super::{Draft, Step};
use crate::api::{Api, Resource, Scope};
use crate::marks::MANAGER;
use crate::{ApiError, Target};

impl Draft {
    pub(super) async fn spare_replicas(&mut self, api: &Api, steps: &mut [Step]) -> Result<(), ApiError> {
        let field = path!["spec", "replicas"];
        let bundled = self.targets.iter().filter(|it| it.object.is("autoscaling", "HorizontalPodAutoscaler"));
        let mut scaled: BTreeSet<_> = bundled.map(|autoscaler| scaled_by(&autoscaler.object)).collect();

        let is_contested = |(target, live): &(&Target, &Value)| {
            let wanted = target.object.at(&field);
            !wanted.is_null()
                && (wanted != live.at(&field) || Owned::by(MANAGER, live).at(live, &field).is_none())
                && !scaled.contains(&target.id)
        };
        let present = self.targets.iter().zip(&self.live).filter_map(|(target, live)| Some((target, live.as_ref()?)));
        let namespaces: BTreeSet<_> = present.filter(is_contested).map(|(target, _)| &target.id.namespace).collect();
        let autoscalers = Resource::new("autoscaling", "v2", "horizontalpodautoscalers");
        let scopes: Vec<_> = namespaces.into_iter().map(|it| Scope::all(autoscalers.clone(), it)).collect();
        for listed in join_all(scopes.iter().map(|scope| api.list(scope, |_| true))).await {
            match listed {
                Ok((autoscalers, _)) => scaled.extend(autoscalers.iter().map(scaled_by)),
                Err(error) if error.is_fatal() => return Err(error),
                // An autoscaler that may not be read still owns the count that it set, and that is a conflict.
                Err(_) => {}
            }
        }

        for ((target, live), step) in self.targets.iter_mut().zip(&self.live).zip(steps) {
            let Some(count) = live.as_ref().map(|live| live.at(&field)).filter(|count| !count.is_null()) else {
                continue;
            };
            let wanted = target.object.at(&field);
            let is_scaled = scaled.contains(&target.id);
            if is_scaled && !wanted.is_null() && wanted != count {
                step.notes.push(format!("an autoscaler sets its replicas, so they stay at {count}"));
            }
            if is_scaled || (wanted.is_null() && target.makes_pods()) {
                target.directives.ignored_fields.push(field.clone());
            }
        }
        Ok(())
    }
}

fn scaled_by(autoscaler: &Value) -> ObjectId {
    let named = &autoscaler["spec"]["scaleTargetRef"];
    let group = named["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    ObjectId::new(group, named["kind"].text(), autoscaler["metadata"]["namespace"].text(), named["name"].text())
}
