//! Resolving and ordering.

use serde_json::json;
use skeg_deploy::{Fault, Order, Problem, Resolved};
use skeg_model::Manifest;

use crate::objects::{deployment, in_group, manifest, plain, widget_definition};
use crate::server::Server;

async fn resolve(manifests: &[Manifest]) -> (Resolved, Vec<Problem>) {
    skeg_deploy::resolve(&Server::new(|_| None).api, manifests, "shop").await.unwrap()
}

/// Names, with `<` between waves.
fn describe(order: &Order, targets: &Resolved) -> String {
    let names = |wave: &Vec<usize>| wave.iter().map(|&at| targets[at].id.name.as_str()).collect::<Vec<_>>().join(" ");
    order.waves().iter().map(names).collect::<Vec<_>>().join(" < ")
}

fn reads(config: &str) -> serde_json::Value {
    json!({"containers": [{"envFrom": [{"configMapRef": {"name": config}}]}]})
}

fn webhook(ca_bundle: &str) -> Vec<Manifest> {
    let client = json!({"service": {"namespace": "shop", "name": "door"}, "caBundle": ca_bundle});
    let rules = json!([{"operations": ["*"], "apiGroups": ["*"], "resources": ["*"]}]);
    vec![
        manifest("ConfigMap/guarded", json!({"metadata": {"namespace": "other"}})),
        manifest(
            "ValidatingWebhookConfiguration/hook",
            json!({"webhooks": [{"clientConfig": client, "rules": rules}]}),
        ),
        manifest("Service/door", json!({"spec": {"selector": {"app": "backend"}}})),
        deployment("backend", &reads("settings")),
        plain("ConfigMap/settings"),
    ]
}

#[tokio::test]
async fn orders_by_what_is_declared_and_referred_to() {
    let binding =
        json!({"roleRef": {"kind": "Role", "name": "role"}, "subjects": [{"kind": "ServiceAccount", "name": "robot"}]});
    let claims = json!({"volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]});
    let cases = [
        (vec![plain("ConfigMap/a"), plain("Service/b")], "a b"),
        (vec![plain("ConfigMap/a"), plain("Namespace/shop")], "shop < a"),
        (vec![plain("Widget/w"), widget_definition()], "widgets.example.com < w"),
        (vec![deployment("web", &reads("a")), plain("ConfigMap/a"), plain("ConfigMap/b")], "a b < web"),
        (vec![deployment("web", &claims), plain("PersistentVolumeClaim/data")], "data < web"),
        (
            vec![
                deployment("web", &json!({"serviceAccountName": "robot"})),
                manifest("RoleBinding/binding", binding),
                plain("Role/role"),
                plain("ServiceAccount/robot"),
            ],
            "role robot < binding < web",
        ),
        (vec![in_group(plain("ConfigMap/a"), "a", &["b", "empty"]), in_group(plain("ConfigMap/b"), "b", &[])], "b < a"),
        (
            vec![in_group(deployment("web", &reads("a")), "web", &[]), in_group(plain("ConfigMap/a"), "a", &["web"])],
            "web < a",
        ),
        (webhook("Y2E="), "door settings < backend < hook < guarded"),
        (webhook(""), "door settings < hook backend < guarded"),
    ];
    for (manifests, expected) in cases {
        let (targets, problems) = resolve(&manifests).await;
        let (order, cycles) = Order::new(&targets);
        assert_eq!((describe(&order, &targets).as_str(), problems, cycles), (expected, vec![], vec![]));
    }
}

#[tokio::test]
async fn removes_custom_resources_before_their_operator() {
    let manifests = [
        plain("ConfigMap/settings"),
        deployment("operator", &reads("settings")),
        plain("Widget/w"),
        widget_definition(),
    ];
    let (targets, _) = resolve(&manifests).await;
    let order = Order::new(&targets).0.for_removal(&targets);
    assert_eq!(describe(&order, &targets), "w < widgets.example.com < operator < settings");
}

#[tokio::test]
async fn a_migration_comes_after_what_it_needs_and_before_the_rest() {
    let mut manifests = [
        deployment("web", &json!({})),
        deployment("db", &json!({})),
        deployment("migrate", &reads("settings")),
        plain("ConfigMap/settings"),
        plain("ConfigMap/other"),
        plain("Service/db"),
    ];
    manifests[2].directives.is_migration = true;
    manifests[2].directives.needs = vec![skeg_model::ObjectId::new("", "Deployment", "", "db")];
    let (targets, _) = resolve(&manifests).await;
    assert_eq!(describe(&Order::new(&targets).0, &targets), "db settings db < migrate < web other");
}

#[tokio::test]
async fn finds_every_fault_at_once() {
    let versioned = |api_version: &str| {
        let mut manifest = plain("Deployment/web");
        manifest.object["apiVersion"] = api_version.into();
        manifest
    };
    let manifests = [
        plain("Widget/w"),
        versioned("extensions/v1beta1"),
        versioned("metrics.k8s.io/v1"),
        plain("ConfigMap/"),
        plain("ConfigMap/../secrets"),
        in_group(plain("ConfigMap/a"), "a", &["b"]),
        manifest("ConfigMap/a", json!({"metadata": {"namespace": "shop"}})),
        in_group(plain("ConfigMap/b"), "b", &["a"]),
    ];
    let (targets, problems) = resolve(&manifests).await;
    let found: Vec<_> =
        problems.into_iter().chain(Order::new(&targets).1).map(|it| (it.manifest, it.fault, it.related)).collect();
    let expected = [
        (0, Fault::UnknownKind, vec![]),
        (1, Fault::UnknownVersion, vec![]),
        (2, Fault::GroupUnavailable, vec![]),
        (3, Fault::BadName, vec![]),
        (4, Fault::BadName, vec![]),
        (6, Fault::Duplicate, vec![5]),
        (5, Fault::Cycle, vec![7]),
    ];
    assert_eq!(found, expected);
}

#[tokio::test]
async fn inferred_edges_never_override_declared_ones_or_strand_an_object() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let mut manifests = webhook("Y2E=");
        manifests.extend([plain("Namespace/shop"), plain("Widget/w"), widget_definition()]);
        random.shuffle(&mut manifests);
        let needs: Vec<_> =
            (0..manifests.len()).map(|at| (at > 0 && random.bool()).then(|| random.usize(..at))).collect();
        for (at, manifest) in manifests.iter_mut().enumerate() {
            manifest.directives.group = Some(at.to_string().into());
            manifest.directives.after = needs[at].iter().map(|need| need.to_string().into()).collect();
        }
        let (targets, _) = resolve(&manifests).await;
        let order = Order::new(&targets).0;
        let wave_of = |order: &Order, at| order.waves().iter().position(|wave| wave.contains(&at)).unwrap();
        let removal = order.for_removal(&targets);
        assert_eq!([&order, &removal].map(|order| order.waves().concat().len()), [manifests.len(); 2]);
        for (at, need) in needs.iter().enumerate().filter_map(|(at, need)| Some((at, (*need)?))) {
            assert!(wave_of(&order, need) < wave_of(&order, at) && wave_of(&removal, at) < wave_of(&removal, need));
        }
    }
}
