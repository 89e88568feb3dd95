//! skeg's verdicts and defaults beside the API server's, on seeded variations of the fixtures.

use fastrand::Rng;
use futures::StreamExt;
use skeg_model::admit::admit;
use skeg_model::schema::Resource;
use skeg_model::{FieldPath, Object, Step, Value, path};

use crate::lab::client;

const VARIATIONS: usize = 4000;
/// The share of refusals that skeg may miss. It does not compile the CEL of policies and device selectors.
const MOST_MISSED: f64 = 0.01;
/// Refusals that depend on how the cluster is set up, or on what is in it.
const CIRCUMSTANCES: [&str; 5] = [
    "failed to allocate",
    "already allocated",
    "valid range",
    "not configured on this cluster",
    "the namespace sent on the request",
];
/// Fields that the server fills in from its state or through its admission plugins, not as defaults.
const NOT_DEFAULTS: [&str; 22] = [
    "status",
    "uid",
    "creationTimestamp",
    "generation",
    "managedFields",
    "namespace",
    "finalizers",
    "clusterIP",
    "clusterIPs",
    "nodePort",
    "healthCheckNodePort",
    "storageClassName",
    "taints",
    "username",
    "groups",
    "extra",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
    "job-name",
    "batch.kubernetes.io/job-name",
    "name",
    "labels",
];
/// The same for a pod alone.
const ADDED_TO_PODS: [&str; 7] =
    ["tolerations", "volumes", "volumeMounts", "serviceAccount", "serviceAccountName", "priority", "preemptionPolicy"];

#[tokio::test]
async fn verdicts_and_defaults_are_the_servers() {
    let client = &client().await;
    let fixtures = fixtures();
    let mut rng = Rng::with_seed(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let variations: Vec<_> = (0..VARIATIONS).map(|_| vary(rng.choice(&fixtures).unwrap(), &mut rng)).collect();
    let cases = fixtures.iter().map(|object| (object.clone(), "as written".to_owned())).chain(variations);
    let ask = |(object, change)| async move { (dry_run(client, &object).await, object, change) };
    let answers: Vec<_> = futures::stream::iter(cases).map(ask).buffered(4).collect().await;

    let (mut refused, mut accepted, mut missed, mut wrong) = (0_u32, 0, Vec::new(), Vec::new());
    for (answer, object, change) in answers {
        let ours = admit(&object, Resource::of(&object).unwrap());
        let case = format!("{}, {change}", object.id());
        match (answer, ours.violations.first()) {
            (None, _) => {}
            (Some(Err(message)), violation) => {
                refused += 1;
                missed.extend(violation.is_none().then(|| format!("{case}: {message}")));
            }
            (Some(Ok(_)), Some(violation)) => wrong.push(format!("{case}: false alarm: {}", violation.message)),
            (Some(Ok(theirs)), None) => {
                accepted += 1;
                let difference = first_difference(&ours.object, &theirs, &mut path![], object.kind() == "Pod");
                wrong.extend(difference.map(|difference| format!("{case}: {difference}")));
            }
        }
    }
    assert!(refused > 1000 && accepted > 500, "the server judged too few: {refused} refused, {accepted} accepted");
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
    let share = f64::from(u32::try_from(missed.len()).unwrap()) / f64::from(refused);
    assert!(share <= MOST_MISSED, "missed {} of {refused}:\n{}", missed.len(), missed.join("\n"));
}

pub(crate) fn fixtures() -> Vec<Object> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/admission");
    let loaded = skeg_source::load(&skeg_source::Inputs { paths: vec![folder.into()], ..Default::default() });
    assert_eq!(loaded.findings, []);
    // A review is answered, not stored.
    let is_stored = |object: &Object| Resource::of(object).is_some() && !object.kind().ends_with("Review");
    loaded.bundle.manifests.into_iter().map(|manifest| manifest.object).filter(is_stored).collect()
}

pub(crate) fn collection(resource: &Resource) -> String {
    let root = if resource.group.is_empty() { "api" } else { "apis" };
    let scope = if resource.namespaced { "/namespaces/default" } else { "" };
    format!("/{root}/{}{scope}/{}", resource.api_version(), resource.plural)
}

/// `None` where the answer says nothing about the object itself.
async fn dry_run(client: &kube::Client, object: &Object) -> Option<Result<Value, String>> {
    let url = format!("{}?dryRun=All&fieldValidation=Strict", collection(Resource::of(object).unwrap()));
    let request = http::Request::post(url).header("content-type", "application/json");
    match client.request(request.body(object.to_string().into_bytes()).unwrap()).await {
        Ok(created) => Some(Ok(created)),
        Err(kube::Error::Api(status)) if matches!(status.code, 400 | 422) => {
            CIRCUMSTANCES.iter().all(|phrase| !status.message.contains(phrase)).then_some(Err(status.message))
        }
        Err(_) => None,
    }
}

/// The object with one slip in it, and what that is.
fn vary(object: &Object, rng: &mut Rng) -> (Object, String) {
    let mut all = Vec::new();
    places(object, &mut path![], &mut all);
    all.retain(|place| ![path!["apiVersion"], path!["kind"], path!["metadata"]].contains(place));
    let mut place = rng.choice(all).unwrap();
    let mut varied = object.clone();
    let choices: Vec<Value> = match object.at(&place) {
        Value::Bool(flag) => vec![(!flag).into(), "true".into()],
        Value::Int(number) => vec![0.into(), (-1).into(), (number + 1).into(), 100_000.into(), "1".into()],
        Value::String(text) => {
            let texts = [
                String::new(),
                text.to_uppercase().into(),
                format!("{text}."),
                format!("/{text}"),
                text.repeat(70).into(),
            ];
            texts.into_iter().map(Value::from).chain([7.into()]).collect()
        }
        Value::List(items) => vec![Vec::new().into(), items.iter().chain(items.first()).cloned().collect()],
        _ => vec![skeg_model::map! {}.into(), skeg_model::map! { "surprise" => 1 }.into()],
    };
    let change = if let (0, Some(Step::Key(key))) = (rng.u8(..4), place.steps().last().cloned()) {
        let change = format!("without {place}");
        place.pop();
        varied.at_mut(&place).unwrap().remove(&key);
        change
    } else {
        let value = rng.choice(choices).unwrap();
        let change = format!("{place} = {:.60}", value.to_string());
        *varied.at_mut(&place).unwrap() = value;
        change
    };
    (varied, change)
}

fn places(value: &Value, at: &mut FieldPath, found: &mut Vec<FieldPath>) {
    for (step, child) in children(value) {
        at.push(step);
        found.push(at.clone());
        places(child, at, found);
        at.pop();
    }
}

fn children(value: &Value) -> impl Iterator<Item = (Step, &Value)> {
    let entries = value.entries().iter().map(|(key, child)| (key.into(), child));
    entries.chain(value.items().iter().enumerate().map(|(index, child)| (index.into(), child)))
}

fn first_difference(ours: &Value, theirs: &Value, at: &mut FieldPath, is_pod: bool) -> Option<String> {
    let is_container = |value: &Value| matches!(value, Value::Null | Value::List(_) | Value::Map(_));
    if !is_container(ours) || !is_container(theirs) {
        return (ours != theirs).then(|| format!("{at} is {ours} here and {theirs} on the server"));
    }
    children(ours).chain(children(theirs)).find_map(|(step, _)| {
        let key = if let Step::Key(key) = &step { key.as_str() } else { "" };
        let is_in_metadata = at.steps() == [Step::from("metadata")];
        let is_skipped = NOT_DEFAULTS.contains(&key) && (is_in_metadata || !["name", "labels"].contains(&key));
        if is_skipped || (is_pod && ADDED_TO_PODS.contains(&key)) {
            return None;
        }
        let one = FieldPath::from_iter([step.clone()]);
        at.push(step);
        let difference = first_difference(ours.at(&one), theirs.at(&one), at, is_pod);
        at.pop();
        difference
    })
}
