//! Takes one question through its webhooks: mutating ones in turn, and validating ones all at once.

use std::sync::Arc;

use futures::future::join_all;
use skeg_engine::webhooks::{Question, Stage, Target, Webhook};
use skeg_engine::{Cluster, Refusal};
use skeg_model::admit::ConditionFailure;
use skeg_model::{Object, Value, patch};

use super::review::{self, Asker, Verdict};
use super::transport::Destination;
use crate::call::Address;
use crate::reply::Failure;
use crate::route::Route;
use crate::service::stopped;
use crate::{Server, Witness};

/// One webhook, and the version in which it wants to be asked.
type Listener = (Arc<Webhook>, Target);

impl<W: Witness> Server<W> {
    /// The object as the webhooks leave it.
    pub(super) async fn hear(
        &self,
        question: &Question,
        asker: &Asker,
        warnings: &mut Vec<String>,
    ) -> Result<Value, Failure> {
        // A webhook is shown no version that might yet be lost.
        self.until_kept().await?;
        if question.stage == Stage::Mutating {
            return self.mutate(question, asker, warnings).await;
        }
        let validate = async |listener| {
            let mut warnings = Vec::new();
            (self.ask(question, asker, listener, &question.object, &mut warnings).await, warnings)
        };
        let outcomes = join_all(question.webhooks.iter().map(validate).collect::<Vec<_>>()).await;
        warnings.extend(outcomes.iter().flat_map(|(_, warnings)| warnings).cloned());
        outcomes.into_iter().try_for_each(|(outcome, _)| outcome.map(drop))?;
        Ok(question.object.clone())
    }

    async fn mutate(&self, question: &Question, asker: &Asker, warnings: &mut Vec<String>) -> Result<Value, Failure> {
        let (mut object, mut again) = (question.object.clone(), Vec::new());
        for listener in &question.webhooks {
            if let Some(left) = self.ask(question, asker, listener, &object, warnings).await? {
                object = left;
                if listener.0.spec["reinvocationPolicy"] == "IfNeeded" {
                    again.push((listener, object.clone()));
                }
            }
        }
        for (listener, left) in again {
            if left != object {
                object = self.ask(question, asker, listener, &object, warnings).await?.unwrap_or(object);
            }
        }
        Ok(object)
    }

    /// The object as this webhook leaves it. None if it does not want to see it, or may be ignored when it fails.
    async fn ask(
        &self,
        question: &Question,
        asker: &Asker,
        (webhook, target): &Listener,
        object: &Value,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Value>, Failure> {
        let Some(machine) = self.settings().machine.as_deref().filter(|_| webhook.selects(object, &question.old))
        else {
            return Ok(None);
        };
        let may_fail = webhook.spec["failurePolicy"] == "Ignore";
        let found = self.peek(|cluster| {
            let info = cluster.kinds()[question.key.kind].clone();
            (route(cluster, question, target), Destination::find(cluster, &webhook.spec), info)
        });
        let (route, destination, info) = found.ok_or_else(stopped)?;
        let route = route?;
        let request = review::request(question, asker, target, [object, &question.old].map(|it| view(&route, it)));
        match meets_conditions(webhook, &request, warnings) {
            Ok(true) => {}
            Err(why) if !may_fail => return Err(Refusal::forbidden(&info, request["name"].text(), why).into()),
            Ok(false) | Err(_) => return Ok(None),
        }
        let called = async {
            let sent = review::envelope(&webhook.spec, request.clone())?;
            let reply =
                destination.call(machine, &sent).await.map_err(|why| format!("failed to call webhook: {why}"))?;
            Verdict::read(&sent, &reply, question.stage)
                .map_err(|why| format!("received invalid webhook response: {why}"))
        };
        let verdict = match called.await {
            Ok(verdict) => verdict,
            Err(_) if may_fail => return Ok(None),
            Err(why) => return Err(Failure::internal(format!("failed calling webhook {:?}: {why}", webhook.name()))),
        };
        warnings.extend(verdict.warnings);
        if let Some(status) = verdict.denial {
            return Err(review::denial(webhook.name(), &status));
        }
        if verdict.patch.items().is_empty() {
            return Ok(Some(object.clone()));
        }
        if object.is_null() {
            let why = "attempted to modify the object, which is not supported for this operation";
            return Err(Failure::internal(format!("admission webhook {:?} {why}", webhook.name())));
        }
        let mut patched = patch::json(&request["object"], &verdict.patch).map_err(Failure::internal)?;
        if patched.as_map().is_some() {
            patched = match route.conversion {
                Some(conversion) if patched["kind"] == route.kind.as_str() => conversion.store(patched, object),
                _ => patched,
            };
            patched["apiVersion"] = object["apiVersion"].clone();
        }
        Ok(Some(self.peek(|cluster| cluster.absorb(question, patched)).ok_or_else(stopped)??))
    }
}

fn route(cluster: &Cluster, question: &Question, target: &Target) -> Result<Route, Refusal> {
    let mut address = Address::default();
    Target { group: address.group, version: address.version, plural: address.plural, subresource: _ } = target.clone();
    address.namespace = question.key.namespace.clone();
    Route::new(&address, true, cluster)
}

/// What a subresource takes has only one version.
fn view(route: &Route, object: &Value) -> Value {
    let is_other = object["kind"] == route.kind.as_str() && object["apiVersion"] != route.api_version.as_str();
    Object::try_from(object.clone()).ok().filter(|_| is_other).map_or_else(|| object.clone(), |it| route.view(&it))
}

/// One that is false counts for more than one that fails. One that skeg cannot evaluate is taken to hold.
fn meets_conditions(webhook: &Webhook, request: &Value, warnings: &mut Vec<String>) -> Result<bool, String> {
    let variables = [("object", &request["object"]), ("oldObject", &request["oldObject"]), ("request", request)];
    let (mut outcome, mut doubts) = (Ok(true), Vec::new());
    for (condition, written) in webhook.conditions.iter().zip(webhook.spec["matchConditions"].items()) {
        match condition.holds(&variables) {
            Ok(true) => {}
            Ok(false) => return Ok(false),
            Err(ConditionFailure::NoSuchKey(key)) => {
                outcome = Err(format!("expression '{}' resulted in error: no such key: {key}", condition.source));
            }
            Err(ConditionFailure::Unsupported(why)) => doubts.push(format!(
                "the match condition {} of the webhook {:?} is taken to hold: {why}",
                written["name"],
                webhook.name()
            )),
        }
    }
    warnings.append(&mut doubts);
    outcome
}
