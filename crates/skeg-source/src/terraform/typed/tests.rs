//! What typed resources leave in the bundle that `render` does not show.

use std::time::Duration;

use skeg_model::{Directives, FieldPath, Replace, Wait, WaitFor, path};

use crate::terraform::tests::bundle;

fn directives(kind: &str, body: &str) -> Directives {
    let module = format!("resource \"kubernetes_{kind}\" \"a\" {{\nmetadata {{ name = \"a\" }}\n{body}\n}}");
    bundle(&module).manifests.remove(0).directives
}

#[test]
fn waits_as_the_provider_does() {
    let matches = |field, pattern: &str| Wait::For(vec![WaitFor::Matches { field, pattern: pattern.into() }]);
    let address = || matches(path!["status", "loadBalancer", "ingress", 0], "");
    let bound = Wait::For(vec![WaitFor::Equals { field: path!["status", "phase"], value: "Bound".into() }]);
    let balancer = "spec { type = \"LoadBalancer\" }";
    let cases = [
        ("deployment", "", Wait::Ready, None),
        ("deployment", "timeouts { update = \"3m\" }", Wait::Ready, Some(3)),
        ("stateful_set", "wait_for_rollout = false", Wait::Skip, None),
        ("job", "", Wait::Ready, None),
        ("job", "wait_for_completion = false", Wait::Skip, None),
        ("pod", "", matches(path!["status", "phase"], "^(Running|Succeeded)$"), None),
        (
            "pod",
            "target_state = [\"Failed\", \"Pending\"]",
            matches(path!["status", "phase"], "^(Failed|Pending)$"),
            None,
        ),
        ("persistent_volume_claim", "", bound, None),
        ("persistent_volume_claim", "wait_until_bound = false", Wait::Skip, None),
        ("service", "", Wait::Ready, None),
        ("service", balancer, address(), None),
        ("ingress_v1", "", Wait::Skip, None),
        ("ingress_v1", "wait_for_load_balancer = true", address(), None),
        ("secret", "type = \"kubernetes.io/service-account-token\"", matches(path!["data", "token"], ""), None),
        ("api_service", "", Wait::Skip, None),
    ];
    for (kind, body, wait, minutes) in cases {
        let found = directives(kind, body);
        assert_eq!((found.wait, found.timeout), (wait, minutes.map(Duration::from_mins)), "{kind} {body}");
    }
}

#[test]
fn replaces_only_what_holds_no_data() {
    assert_eq!(directives("job", "").replace, Replace::IfNeeded);
    assert_eq!(directives("persistent_volume_claim", "").replace, Replace::Never);
}

#[test]
fn ignores_the_fields_that_arguments_set() {
    let pod = "spec[0].template[0].spec[0]";
    let cases = [
        ("deployment", "spec[0].replicas".to_owned(), "spec.replicas"),
        ("deployment", format!("{pod}.container[1].image"), "spec.template.spec.containers[1].image"),
        ("daemonset", "spec[0].strategy, wait_for_rollout".to_owned(), "spec.updateStrategy"),
        ("namespace", "metadata[0].annotations[\"a\"]".to_owned(), "metadata.annotations.a"),
        ("persistent_volume", "spec[0].persistent_volume_source[0].nfs[0].path".to_owned(), "spec.nfs.path"),
        ("secret", "data[\"key\"]".to_owned(), "data.key"),
    ];
    for (kind, ignored, field) in cases {
        let found = directives(kind, &format!("lifecycle {{ ignore_changes = [{ignored}] }}")).ignored_fields;
        assert_eq!(found, [FieldPath::parse(field)], "{ignored}");
    }
}
