//! Admission webhooks, which the engine cannot call itself.
//!
//! A write that a webhook must see changes nothing, and leaves a [`Question`] in its [`Case`]. Whoever drives the engine
//! gets the answer, and the write is then made again from the start. An answer holds for one version of the old
//! object, so a write that has been overtaken asks anew.

mod controllers;
mod matching;
mod writes;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

pub(crate) use self::controllers::Standing;
pub use self::matching::Webhook;
use super::Cluster;
use crate::{Key, Kind, Reason, Refusal, Stored};

#[derive(Clone, Debug, Default)]
pub(super) struct Webhooks {
    are_called: bool,
    /// In the order in which they are called. None unless they are.
    all: Vec<Arc<Webhook>>,
    /// Of the write in hand.
    case: Option<Case>,
    /// The cases of controllers that wait for answers, and the questions that the driver has yet to take.
    waiting: FxHashMap<Asker, Case>,
    questions: Vec<Question>,
}

/// One request, or what one controller does for one object, over all its tries.
#[derive(Clone, Debug)]
pub struct Case {
    origin: Origin,
    /// None while it is awaited.
    answers: FxHashMap<(Stage, Matter), Option<Result<Value, Refusal>>>,
    questions: Vec<Question>,
    /// How this try has fared.
    standing: Standing,
}

#[derive(Clone, Debug)]
enum Origin {
    Request(Target),
    Controller(Asker),
}

/// A controller's number, and the key that it is looking at.
type Asker = (usize, Key);

/// Tells the writes of a case apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Matter {
    key: Key,
    old_version: Option<u64>,
    /// What a controller wants to create, which may change between its tries. A request cannot, so there it is null.
    wanted: Value,
}

/// The answer to it is the object as the webhooks leave it.
#[derive(Clone, Debug)]
pub struct Question {
    pub stage: Stage,
    pub operation: Operation,
    pub key: Key,
    pub target: Target,
    /// Null where there is none.
    pub object: Value,
    pub old: Value,
    /// Those whose rules and namespace selectors match, each with the version in which it wants to be asked.
    pub webhooks: Vec<(Arc<Webhook>, Target)>,
    matter: Matter,
    asker: Option<Asker>,
}

/// A resource, as a URL names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub group: Str,
    pub version: Str,
    pub plural: Str,
    pub subresource: Str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Mutating,
    Validating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

impl Operation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
            Self::Connect => "CONNECT",
        }
    }
}

impl Case {
    pub fn of_request(target: Target) -> Self {
        Self::new(Origin::Request(target))
    }

    /// With any, the outcome of the last try means nothing.
    pub fn take_questions(&mut self) -> Vec<Question> {
        std::mem::take(&mut self.questions)
    }

    pub fn answer(&mut self, question: Question, verdict: Result<Value, Refusal>) {
        if let Some(awaited @ None) = self.answers.get_mut(&(question.stage, question.matter)) {
            *awaited = Some(verdict);
        }
    }

    fn new(origin: Origin) -> Self {
        Self { origin, answers: FxHashMap::default(), questions: Vec::new(), standing: Standing::Unopposed }
    }
}

impl Cluster {
    /// Until this is called, webhooks are only stored. From then on, the driver must see to [`Cluster::take_questions`].
    pub fn call_webhooks(&mut self) {
        self.webhooks.are_called = true;
        self.track_webhooks();
    }

    /// One try of a request.
    pub fn try_case<T>(&mut self, case: &mut Case, act: impl FnOnce(&mut Self) -> T) -> T {
        if self.webhooks.all.is_empty() {
            return act(self);
        }
        self.webhooks.case = Some(std::mem::replace(case, Case::new(case.origin.clone())));
        let outcome = act(self);
        if let Some(tried) = self.webhooks.case.take() {
            *case = tried;
        }
        outcome
    }

    /// Takes an act that stores no object of its own through both stages: a deletion, an eviction or a connection.
    pub fn review(
        &mut self,
        operation: Operation,
        key: &Key,
        mut object: Value,
        old: Option<&Stored>,
    ) -> Result<Value, Refusal> {
        let Some(matter) = self.matter(key, old, &object) else { return Ok(object) };
        for stage in [Stage::Mutating, Stage::Validating] {
            let shown = |_: &Self| Ok((object.clone(), old.map(|old| &*old.object).into()));
            object = self.consult(stage, operation, &matter, shown)?.unwrap_or(object);
        }
        Ok(object)
    }

    pub(super) fn track_webhooks(&mut self) {
        if self.webhooks.are_called {
            let kinds = [(Kind::MUTATING_WEBHOOKS, Stage::Mutating), (Kind::VALIDATING_WEBHOOKS, Stage::Validating)];
            let of_kind = |(kind, stage)| {
                let written = self.store.all(kind).flat_map(|configuration| configuration["webhooks"].items());
                written.map(move |webhook| Arc::new(Webhook::new(webhook, stage)))
            };
            self.webhooks.all = kinds.into_iter().flat_map(of_kind).collect();
        }
    }

    /// None for a write that no webhook may see.
    pub(super) fn matter(&self, key: &Key, old: Option<&Stored>, object: &Value) -> Option<Matter> {
        let wanted = match self.webhooks.case.as_ref()?.origin {
            Origin::Request(_) => Value::Null,
            Origin::Controller(_) if old.is_none() && controllers::REVIEWED.contains(&key.kind) => object.clone(),
            Origin::Controller(_) => return None,
        };
        Some(Matter { key: key.clone(), old_version: old.map(|old| old.version), wanted })
    }

    /// The answer, or None if no webhook wants to be asked. `show` gives the object and the old one.
    fn consult(
        &mut self,
        stage: Stage,
        operation: Operation,
        matter: &Matter,
        show: impl FnOnce(&Self) -> Result<(Value, Value), Refusal>,
    ) -> Result<Option<Value>, Refusal> {
        let Some(case) = &self.webhooks.case else { return Ok(None) };
        let slot = (stage, matter.clone());
        let (answer, question) = match case.answers.get(&slot) {
            Some(Some(Ok(object))) => return Ok(Some(object.clone())),
            Some(answer) => (answer.clone().and_then(Result::err), None),
            None => match self.question(&case.origin, stage, operation, matter, show)? {
                None => return Ok(None),
                question => (None, question),
            },
        };
        if let Some(case) = &mut self.webhooks.case {
            case.standing = case.standing.max(if answer.is_some() { Standing::Refused } else { Standing::Waiting });
            if let Some(question) = question {
                // What was validated before a new mutation is not what will be stored.
                case.answers.remove(&(Stage::Validating, matter.clone()));
                case.answers.insert(slot, None);
                case.questions.push(question);
            }
        }
        Err(answer.unwrap_or_else(|| Refusal::new(Reason::Undecided, "a webhook has yet to answer")))
    }

    fn question(
        &self,
        origin: &Origin,
        stage: Stage,
        operation: Operation,
        matter: &Matter,
        show: impl FnOnce(&Self) -> Result<(Value, Value), Refusal>,
    ) -> Result<Option<Question>, Refusal> {
        let (key, info) = (matter.key.clone(), &self.kinds[matter.key.kind]);
        let (target, asker) = match origin {
            Origin::Request(target) => (target.clone(), None),
            Origin::Controller(asker) => {
                let (group, version, plural) = (info.group.clone(), info.versions[0].clone(), info.plural.clone());
                (Target { group, version, plural, subresource: Str::new() }, Some(asker.clone()))
            }
        };
        let of_stage = self.webhooks.all.iter().filter(|webhook| webhook.stage == stage);
        let mut webhooks: Vec<_> =
            of_stage.filter_map(|it| Some((Arc::clone(it), it.wanted(operation, &target, &key, info)?))).collect();
        if webhooks.is_empty() {
            return Ok(None);
        }
        let (object, old) = show(self)?;
        let labels = matching::namespace_labels(&self.store, &key, &target, &object);
        webhooks.retain(|(webhook, _)| labels.is_none_or(|labels| webhook.selects_namespace(labels)));
        // One that does not select the object yet may do so once another has changed it.
        let is_wanted = webhooks.iter().any(|(webhook, _)| webhook.selects(&object, &old));
        let matter = matter.clone();
        Ok(is_wanted.then_some(Question { stage, operation, key, target, object, old, webhooks, matter, asker }))
    }
}
