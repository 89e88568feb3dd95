//! Admission, and the four ways to patch an object.

use skeg_fuzz::{pick, places, run};
use skeg_model::apply::{Shape, Writer};
use skeg_model::schema::Type;
use skeg_model::{FieldPath, Object, Step, Value, map, patch};

use crate::seeds::{admitted, objects, stored};

fn has_null(value: &Value) -> bool {
    places(value).iter().any(|place| value.at(place).is_null())
}

#[test]
fn what_is_admitted_is_admitted_again_unchanged() {
    let objects = objects();
    run("admission", 1500, |rng| {
        let varied = objects.vary(pick(rng, &objects.seeds), rng);
        let Some((first, _)) = admitted(&varied) else { return false };
        // Creating a pod adds its label keys to its selectors, where a new pod may not have them.
        let is_spent = first.kind() == "Pod" && first.to_string().contains("LabelKeys");
        assert!(is_spent || admitted(&first).is_some_and(|(second, _)| second == first), "{varied}");
        true
    });
}

#[test]
fn a_merge_patch_between_two_values_leads_from_one_to_the_other() {
    let objects = objects();
    run("merge patches", 1000, |rng| {
        let old = pick(rng, &objects.seeds);
        let (new, mut patched) = (objects.vary(old, rng), old.clone());
        let patch = patch::between(old, &new);
        patch::merge(&mut patched, &patch);
        // A merge patch cannot write a null.
        assert!(patched == new || has_null(&new), "{old}\n{patch}");
        let once = patched.clone();
        patch::merge(&mut patched, &patch);
        assert_eq!(patched, once, "{old}\n{patch}");
        once == new
    });
}

#[test]
fn a_json_patch_is_undone_by_its_inverse() {
    let pointer = |place: &FieldPath| -> String {
        let step = |step: &Step| match step {
            Step::Key(key) => format!("/{}", key.as_str().replace('~', "~0").replace('/', "~1")),
            Step::Index(at) => format!("/{at}"),
        };
        place.steps().iter().map(step).collect()
    };
    let objects = objects();
    run("JSON patches", 1000, |rng| {
        let target = objects.vary(pick(rng, &objects.seeds), rng);
        let place = pick(rng, &places(&target)[1..]).clone();
        let (path, value) = (pointer(&place), target.at(&place));
        let at = |op: &str, path: &str, key: &str, value: Value| {
            Value::from(map! { "op" => op, "path" => path, key => value })
        };
        let pairs = [
            [at("remove", &path, "value", Value::Null), at("add", &path, "value", value.clone())],
            [at("replace", &path, "value", 1.into()), at("replace", &path, "value", value.clone())],
            [at("move", "/spare", "from", path.as_str().into()), at("move", &path, "from", "/spare".into())],
            [at("copy", "/spare", "from", path.as_str().into()), at("remove", "/spare", "value", Value::Null)],
        ];
        let operations: Value =
            pick(rng, &pairs).iter().cloned().chain([at("test", &path, "value", value.clone())]).collect();
        assert_eq!(patch::json(&target, &operations).as_ref().ok(), Some(&target), "{operations}");
        patch::json(&target, &objects.vary(&operations, rng)).is_ok()
    });
}

#[test]
fn a_strategic_patch_settles_and_its_directions_are_followed_or_refused() {
    let objects = objects();
    run("strategic patches", 1000, |rng| {
        let (old, resource) = stored(&objects, rng);
        let merge = |target: &Value, patch: &Value| patch::strategic(target, patch, resource.root).ok();
        assert_eq!(merge(&old, &map! {}.into()).as_ref(), Some(&*old));
        let mut patch = objects.vary(&old, rng);
        if let Some((valid, _)) = admitted(&patch).filter(|(it, _)| it.kind() == old.kind() && !has_null(it))
            && let Some(once) = merge(&old, &valid).and_then(|it| merge(&it, &valid))
        {
            assert_eq!(merge(&once, &valid), Some(once), "{}\n{}", *old, *valid);
        }
        let maps: Vec<_> = places(&patch).into_iter().filter(|it| !patch.at(it).entries().is_empty()).collect();
        let place = patch.at_mut(pick(rng, &maps)).unwrap();
        let (key, value) = pick(rng, place.entries()).clone();
        let (directive, argument) = match rng.u8(..4) {
            0 => ("$patch".to_owned(), (*pick(rng, &["delete", "replace", "merge"])).into()),
            1 => ("$retainKeys".to_owned(), place.entries().iter().skip(rng.usize(..2)).map(|it| &it.0).collect()),
            2 => (format!("$setElementOrder/{key}"), objects.vary(&value, rng)),
            _ => (format!("$deleteFromPrimitiveList/{key}"), value),
        };
        place[directive.as_str()] = argument;
        merge(&old, &patch).inspect(|patched| _ = admitted(patched)).is_some()
    });
}

#[test]
fn applying_twice_changes_nothing_and_what_is_left_out_goes() {
    let (objects, time) = (objects(), Value::from("2030-01-01T00:00:00Z"));
    let content = |object: &Object| {
        let mut object = object.clone();
        object["metadata"].remove("managedFields");
        object
    };
    run("server-side apply", 400, |rng| {
        let (old, resource) = stored(&objects, rng);
        let shape = Shape::BuiltIn(Type::Struct(resource.root));
        let writer = |manager| Writer { manager, subresource: "", time: &time, shape, has_status: resource.has_status };
        let Ok(live) = writer("first").apply(None, &old, false) else { return false };
        let varied = objects.vary(&old, rng);
        let Some((mut new, _)) = admitted(&varied).filter(|(it, _)| it.id() == old.id()) else {
            // The server merges before it validates.
            _ = Object::try_from(varied).map(|faulty| writer("first").apply(Some(&live), &faulty, false));
            return false;
        };
        new["metadata"]["labels"]["passing"] = "yes".into();
        let Ok(first) = writer("first").apply(Some(&live), &new, false) else { return false };
        // A map or a list that an apply empties goes too, and the next apply writes it anew.
        let once = writer("first").apply(Some(&first), &new, false).unwrap();
        assert_eq!(scalars(&content(&first)), scalars(&content(&once)), "{}", *new);
        assert_eq!(writer("first").apply(Some(&once), &new, false).as_ref(), Ok(&once), "{}", *new);
        let shared = writer("second").apply(Some(&once), &new, false).unwrap();
        assert_eq!(content(&shared), content(&once));
        let passing = |live| writer("first").apply(Some(live), &old, true).unwrap().labels()["passing"].clone();
        assert_eq!([passing(&once), passing(&shared)], [Value::Null, "yes".into()], "{}", *new);
        true
    });
}

fn scalars(value: &Value) -> Vec<(FieldPath, Value)> {
    let all = places(value).into_iter().map(|place| (value.at(&place).clone(), place));
    all.filter(|(it, _)| !matches!(it, Value::Null | Value::Map(_) | Value::List(_)))
        .map(|(it, place)| (place, it))
        .collect()
}
