//! The table of callers, and what it cannot hold: the passing of time, and where skeg differs.

use std::sync::Arc;
use std::time::Duration;

use http::Request;
use kube::Client;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use serde_json::{Value as Json, json};
use skeg_api::{Access, Secrets, Server, Settings};
use skeg_engine::{Engine, Simulation, Time};

use crate::callers;
use crate::lab::{self, Peak};

const OWNER: &str = "the-owners-token";
const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";
const TOKEN: &str = "/api/v1/namespaces/default/serviceaccounts/default/token";

fn guarded() -> Client {
    let key = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new()).unwrap();
    let access = Access::new(Secrets { owner_token: OWNER.into(), signing_key: key.as_ref().into() }).unwrap();
    let settings = skeg_engine::Settings { is_served: true, root_certificate: "PEM".into(), ..Default::default() };
    let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), settings);
    engine.cluster.bootstrap();
    let settings = Settings { access: Some(Arc::new(access)), ..Settings::default() };
    Client::new(Server::new(Simulation::new(engine), settings, Peak::default()), "default")
}

/// A `POST`, or a `GET` if there is no body.
async fn send(client: &Client, token: &str, url: &str, body: Json) -> (u16, Json) {
    let request = if body.is_null() { Request::get(url) } else { Request::post(url) };
    let request = request.header("authorization", format!("Bearer {token}"));
    let (head, body) =
        client.send(request.body(body.to_string().into_bytes().into()).unwrap()).await.unwrap().into_parts();
    (head.status.as_u16(), serde_json::from_slice(&body.collect_bytes().await.unwrap()).unwrap())
}

async fn token(client: &Client, spec: Json) -> String {
    send(client, OWNER, TOKEN, json!({"spec": spec})).await.1["status"]["token"].as_str().unwrap().to_owned()
}

async fn bind(client: &Client, role: &str, group: &str) {
    let (role, subject) = (json!({"kind": "ClusterRole", "name": role}), json!({"kind": "Group", "name": group}));
    let binding = json!({"metadata": {"generateName": "test-"}, "roleRef": role, "subjects": [subject]});
    assert_eq!(send(client, OWNER, &format!("{RBAC}/clusterrolebindings"), binding).await.0, 201);
}

#[tokio::test(start_paused = true)]
async fn treats_each_caller_as_the_table_says() {
    callers::run(&guarded(), OWNER, 1).await;
}

#[tokio::test(start_paused = true)]
async fn a_token_expires_and_holds_only_where_it_was_signed() {
    let client = guarded();
    let token = token(&client, json!({"expirationSeconds": 600})).await;
    // The same seed gives the other cluster's account the same UID.
    assert_eq!(send(&guarded(), &token, "/version", Json::Null).await.0, 401);
    for (seconds, code) in [(599, 200), (62, 401)] {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
        assert_eq!(send(&client, &token, "/version", Json::Null).await.0, code);
    }
}

#[tokio::test(start_paused = true)]
async fn no_binding_lets_anonymous_callers_in() {
    let client = guarded();
    bind(&client, "cluster-admin", "system:unauthenticated").await;
    assert_eq!(send(&client, "", "/api/v1/secrets", Json::Null).await.0, 403);
}

#[tokio::test(start_paused = true)]
async fn roles_that_aggregate_each_other_come_to_rest() {
    let (client, url) = (guarded(), format!("{RBAC}/clusterroles"));
    for at in 0..3 {
        let rule = json!({"nonResourceURLs": [format!("/{at}")], "verbs": ["get"]});
        let metadata =
            |name: &str, part_of: i32| json!({"name": format!("{name}{at}"), "labels": {"in": part_of.to_string()}});
        let selectors = json!({"clusterRoleSelectors": [{"matchLabels": {"in": at.to_string()}}]});
        send(&client, OWNER, &url, json!({"metadata": metadata("source", at), "rules": [rule]})).await;
        send(&client, OWNER, &url, json!({"metadata": metadata("ring", (at + 1) % 3), "aggregationRule": selectors}))
            .await;
    }
    for at in 0..3 {
        let role = send(&client, OWNER, &format!("{url}/ring{at}"), Json::Null).await.1;
        assert_eq!(role["rules"].as_array().unwrap().len(), 3);
    }
}

#[tokio::test(start_paused = true)]
async fn a_role_of_too_many_rights_is_refused_at_once() {
    let client = guarded();
    bind(&client, "admin", "system:serviceaccounts").await;
    let many: Vec<_> = (0..1000).map(|at| format!("x{at}")).collect();
    let role = json!({"metadata": {"name": "wide"}, "rules": [{"apiGroups": many, "resources": many, "verbs": many}]});
    let token = token(&client, json!({})).await;
    let (code, status) = send(&client, &token, &format!("{RBAC}/namespaces/default/roles"), role).await;
    assert_eq!(code, 403);
    assert!(status["message"].as_str().unwrap().contains("more than 100000 rights"), "{status}");
}

#[tokio::test(start_paused = true)]
async fn an_open_server_says_that_all_is_allowed() {
    let client = Client::new(lab::server(Settings::default()), "default");
    let review = async |kind: &str, spec: Json| {
        let url = format!("/apis/authorization.k8s.io/v1/{kind}");
        send(&client, "", &url, json!({"spec": spec})).await.1["status"].take()
    };
    let asked = json!({"resourceAttributes": {"verb": "delete", "resource": "nodes"}});
    assert_eq!(review("selfsubjectaccessreviews", asked).await["allowed"], true);
    assert_eq!(
        review("selfsubjectrulesreviews", json!({"namespace": "shop"})).await["resourceRules"][0]["verbs"][0],
        "*"
    );
}
