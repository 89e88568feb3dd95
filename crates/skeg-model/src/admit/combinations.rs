//! Tests of the rules that take several fields to break. The cases are in `combinations.txt`.

use super::admit;
use crate::schema::Resource;
use crate::{Object, Value, map};

#[test]
fn one_violation_at_the_field_at_fault_and_no_secret_in_it() {
    for group in include_str!("combinations.txt").split("\n\n").skip(1) {
        let mut lines = group.lines().map(|line| line.split_once(' ').expect("two parts"));
        let (api_version, kind) = lines.next().expect("a heading");
        for (expected, json) in lines {
            let mut value: Value = serde_json::from_str(json).expect(json);
            value.set_default("metadata", map! { "name" => "x" });
            value["apiVersion"] = api_version.into();
            value["kind"] = kind.into();
            let object = Object::try_from(value).expect(json);
            let violations = admit(&object, Resource::of(&object).expect(kind)).violations;
            let fields: Vec<_> = violations.iter().map(|violation| violation.field.to_string()).collect();
            assert_eq!(fields.join(" "), expected.trim_start_matches('-'), "{kind} {json}: {violations:#?}");
            assert!(!format!("{violations:?}").contains("hidden"), "{violations:#?}");
        }
    }
}
