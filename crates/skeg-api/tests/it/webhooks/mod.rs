//! Admission webhooks, served over TLS on loopback. The messages are those of Kubernetes.

mod stage;

use http::Request;
use serde_json::{Value as Json, json};

use self::stage::{Stage, patch};
use crate::exchanges::{self, FILES};
use crate::machine::PODS;

const MAPS: &str = "/api/v1/namespaces/default/configmaps";
const APPS: &str = "/apis/apps/v1/namespaces/default";

#[tokio::test]
async fn mutation_mends_a_defaulted_object_and_validation_sees_what_is_stored() {
    let stage = Stage::new().await;
    stage.install("mutating", "first", "pods", json!({"reinvocationPolicy": "IfNeeded"})).await;
    stage.install("mutating", "second", "pods", json!({"objectSelector": {"matchLabels": {"seen": "yes"}}})).await;
    stage.install("validating", "last", "*", json!({"clientConfig": stage.configs[1]})).await;
    let pod = json!({"metadata": {"generateName": "a-"}, "spec": {"containers": [{"name": "a"}]}, "odd": 1});
    let ((code, stored), validated) =
        tokio::join!(stage.rig.send(Request::post(format!("{PODS}?fieldManager=me")), pod), async {
            let call = stage.expect("first").await;
            assert_eq!(call.request["object"]["spec"]["serviceAccountName"], "default");
            assert_eq!(call.request["userInfo"]["username"], "skeg-owner");
            assert_eq!((&call.request["name"], &call.request["options"]["fieldManager"]), (&Json::Null, &json!("me")));
            call.add(&[("/spec/containers/0/image", json!("a")), ("/metadata/labels", json!({"seen": "yes"}))]);
            let sidecar = json!({"name": "sidecar", "image": "b", "unknown": 1});
            stage.expect("second").await.add(&[("/spec/containers/-", sidecar)]);
            stage.expect("first").await.answer(json!({"allowed": true, "warnings": ["careful"]}));
            stage.expect("").await.allow()
        });
    assert_eq!(code, 201, "{stored}");
    assert_eq!(stored["warnings"], json!([r#"299 - "unknown field \"odd\"""#, r#"299 - "careful""#]));
    assert_eq!(stored["spec"]["containers"][1]["volumeMounts"], stored["spec"]["containers"][0]["volumeMounts"]);
    for place in ["/spec", "/metadata/name", "/metadata/uid"] {
        assert_eq!(validated["object"].pointer(place), stored.pointer(place));
    }
    let owned = stored["metadata"]["managedFields"].to_string();
    assert!(owned.contains("f:dnsPolicy") && !owned.contains("sidecar") && !owned.contains("seen"), "{owned}");
}

#[tokio::test]
async fn denials_and_failures_are_worded_as_on_kubernetes() {
    let stage = Stage::new().await;
    stage.install("mutating", "a", "configmaps", json!({"timeoutSeconds": 1})).await;
    let denied = r#"admission webhook "a.example.com" denied the request"#;
    let failed = r#"Internal error occurred: failed calling webhook "a.example.com": "#;
    for (response, code, start, end) in [
        (json!({}), 400, denied, " without explanation"),
        (json!({"status": {"message": "no", "code": 200}}), 400, denied, ": no"),
        (json!({"status": {"reason": "Nope", "code": 403}}), 403, denied, ": Nope"),
        (json!({"allowed": true, "uid": "x"}), 500, failed, r#", got "x""#),
        (json!({"allowed": true, "patch": "W10="}), 500, failed, "response.patch but not response.patchType"),
        (patch(&[("/a/b", json!(1))]), 500, "Internal error occurred: ", ""),
        (patch(&[("/data", json!(3))]), 500, "Internal error occurred: ", ""),
        (patch(&[("", json!(3))]), 500, "Internal error occurred: ", ""),
        (patch(&[("/metadata/namespace", json!("kube-system"))]), 400, "the namespace of the provided object", ""),
        (patch(&[("/data", json!({"not a key": ""}))]), 422, r#"ConfigMap "a" is invalid"#, ""),
        (Json::Null, 500, failed, r#"svc:443/a?timeout=1s": context deadline exceeded"#),
    ] {
        let ((found, status), _silent) = tokio::join!(stage.create_map("a"), async {
            let call = stage.expect("a").await;
            if response.is_null() {
                return Some(call);
            }
            call.answer(response.clone());
            None
        });
        let message = status["message"].as_str().unwrap_or_default();
        assert!(found == code && message.starts_with(start) && message.ends_with(end), "{response}: {status}");
    }
}

#[tokio::test]
async fn a_webhook_that_cannot_be_trusted_or_reached_has_failed() {
    let stage = Stage::new().await;
    let [signed, own] = &stage.configs;
    let by_address =
        own["url"].as_str().unwrap().replace("hook.default.svc:444", &format!("127.0.0.1:{}", own["port"]));
    for (config, says) in [
        (json!({"service": signed["service"], "caBundle": own["caBundle"]}), "invalid peer certificate"),
        (json!({"url": by_address, "caBundle": own["caBundle"]}), "not valid for name"),
        (json!({"service": signed["service"]}), "its caBundle has no certificate"),
        (json!({"service": {"namespace": "default", "name": "absent"}}), r#"service "absent" not found"#),
    ] {
        // That it can be replaced shows that no webhook sees its own kind.
        stage.install("validating", "a", "*", json!({"clientConfig": config})).await;
        let (code, status) = stage.create_map("a").await;
        assert!(code == 500 && status["message"].as_str().unwrap().contains(says), "{status}");
        stage.install("validating", "a", "*", json!({"clientConfig": config, "failurePolicy": "Ignore"})).await;
        assert_eq!(stage.create_map("a").await.0, 201);
        assert_eq!(stage.rig.send(Request::delete(format!("{MAPS}/a")), Json::Null).await.0, 200);
    }
}

#[tokio::test]
async fn only_what_a_webhook_selects_is_sent_to_it() {
    let stage = Stage::new().await;
    let rule = |field: &str, value: Json| {
        let mut rule = json!({"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"]});
        rule[field] = value;
        json!({"rules": [rule]})
    };
    let condition = |expression: &str| json!({"matchConditions": [{"name": "c", "expression": expression}]});
    let in_namespace = |name| json!({"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}});
    for (mut settings, code) in [
        (rule("scope", json!("Namespaced")), 500),
        (rule("scope", json!("Cluster")), 201),
        (rule("operations", json!(["UPDATE"])), 201),
        (rule("apiGroups", json!(["apps"])), 201),
        (rule("resources", json!(["configmaps/*"])), 500),
        (rule("resources", json!(["*/status"])), 201),
        (in_namespace("default"), 500),
        (in_namespace("other"), 201),
        (json!({"objectSelector": {"matchLabels": {"a": "b"}}}), 201),
        (condition("object.metadata.name == 'a' && request.dryRun && oldObject == null"), 500),
        (condition("!('system:masters' in request.userInfo.groups)"), 201),
        (condition("object.data.x == '1'"), 403),
        (condition("authorizer.path('/a').check('get').allowed()"), 500),
    ] {
        settings["clientConfig"] = json!({"service": {"namespace": "default", "name": "absent"}});
        stage.install("validating", "a", "*", settings.clone()).await;
        let (found, reply) =
            stage.rig.send(Request::post(format!("{MAPS}?dryRun=All")), json!({"metadata": {"name": "a"}})).await;
        assert_eq!(found, code, "{settings}: {reply}");
        assert_eq!(
            reply["warnings"].to_string().contains("taken to hold"),
            settings.to_string().contains("authorizer")
        );
    }
}

#[tokio::test]
async fn a_patch_that_is_overtaken_is_reviewed_again() {
    let stage = Stage::new().await;
    stage.rig.create(MAPS, json!({"metadata": {"name": "a"}, "data": {"a": "1"}})).await;
    stage.install("mutating", "a", "configmaps", json!({})).await;
    let set = |key: &str| stage.merge(format!("{MAPS}/a?fieldManager={key}"), json!({"data": {key: "1"}}));
    let ((code, stored), ()) = tokio::join!(set("slow"), async {
        let slow = stage.expect("a").await;
        tokio::join!(set("quick"), async { stage.expect("a").await.allow() });
        slow.add(&[("/data/stale", json!("1"))]);
        let again = stage.expect("a").await;
        assert_eq!(again.request["oldObject"]["data"], json!({"a": "1", "quick": "1"}));
        again.add(&[("/data/added", json!("1"))]);
    });
    assert_eq!((code, &stored["data"]), (200, &json!({"a": "1", "added": "1", "quick": "1", "slow": "1"})));
    let owned = stored["metadata"]["managedFields"].to_string();
    assert!(owned.contains("f:slow") && !owned.contains("f:added"), "{owned}");
}

#[tokio::test]
async fn every_kind_of_write_is_reviewed_in_both_stages() {
    let stage = Stage::new().await;
    stage.rig.create(&format!("{APPS}/deployments"), workload("a", json!({"replicas": 0}))).await;
    stage
        .install(
            "mutating",
            "m",
            "*/*",
            json!({"matchConditions": [{"name": "c", "expression": "request.userInfo.username == 'skeg-owner'"}]}),
        )
        .await;
    stage
        .install(
            "validating",
            "v",
            "*/*",
            json!({"matchConditions": [{"name": "c", "expression": "request.userInfo.username == 'skeg-owner'"}]}),
        )
        .await;
    let patch_of =
        |kind: &str, path: String| Request::patch(path).header("content-type", format!("application/{kind}"));
    let apply = || patch_of("apply-patch+yaml", format!("{MAPS}/a?fieldManager=a"));
    let merge = |part: &str| patch_of("merge-patch+json", format!("{APPS}/deployments/a/{part}"));
    let service = json!({"metadata": {"name": "a"}, "spec": {"type": "NodePort", "ports": [{"port": 80}]}});
    let (named, label) = (json!({"metadata": {"name": "web"}}), ("/metadata/labels", json!({"a": "b"})));
    for (request, body, seen, change) in [
        (apply(), json!({}), "CREATE ConfigMap", Some(label.clone())),
        (apply(), json!({"data": {"a": "b"}}), "UPDATE ConfigMap", Some(("/data/c", json!("d")))),
        (Request::post("/api/v1/namespaces/default/services"), service, "CREATE Service", Some(label.clone())),
        (Request::post("/apis/batch/v1/namespaces/default/jobs"), job("a"), "CREATE Job", Some(label.clone())),
        (
            Request::post("/api/v1/namespaces"),
            named.clone(),
            "CREATE Namespace",
            Some(("/metadata/labels/a", json!("b"))),
        ),
        (merge("status"), json!({"status": {}}), "UPDATE Deployment", Some(("/status/collisionCount", json!(2)))),
        (merge("scale"), json!({"spec": {"replicas": 1}}), "UPDATE Scale", Some(("/spec/replicas", json!(2)))),
        (Request::get(format!("{PODS}/web/exec?command=a")), Json::Null, "CONNECT PodExecOptions", None),
        (Request::post(format!("{PODS}/web/eviction")), named, "CREATE Eviction", None),
        (Request::delete(format!("{MAPS}/a?dryRun=All")), Json::Null, "DELETE ConfigMap", None),
        (Request::delete(format!("{MAPS}?labelSelector=a")), Json::Null, "DELETE ConfigMap", None),
    ] {
        let ((code, reply), validated) = tokio::join!(stage.rig.send(request, body), async {
            stage.expect("m").await.add(change.as_slice());
            stage.expect("v").await.allow()
        });
        assert_eq!(format!("{} {}", validated["operation"], validated["kind"]["kind"]).replace('"', ""), seen);
        assert!(code < 300 || reply["message"] == "Upgrade request required", "{seen}: {reply}");
        assert_eq!(validated["oldObject"].is_null(), seen.starts_with('C'), "{seen}");
        if let Some((place, value)) = change {
            assert_eq!((reply.pointer(place), &reply["spec"]), (Some(&value), &validated["object"]["spec"]), "{seen}");
        }
    }
}

#[tokio::test]
async fn a_webhook_is_asked_in_the_version_that_it_knows() {
    let stage = Stage::new().await;
    let rule = json!({"operations": ["*"], "apiGroups": ["autoscaling"], "apiVersions": ["v1"], "resources": ["*"]});
    let path = "/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers?dryRun=All";
    let spec =
        json!({"maxReplicas": 2, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}});
    let autoscaler = json!({"metadata": {"name": "a"}, "spec": spec});
    stage.install("mutating", "a", "", json!({"rules": [rule], "matchPolicy": "Exact"})).await;
    stage.rig.create(path, autoscaler.clone()).await;
    stage.install("mutating", "a", "", json!({"rules": [rule]})).await;
    let (created, ()) = tokio::join!(stage.rig.create(path, autoscaler), async {
        let call = stage.expect("a").await;
        assert_eq!([&call.request["kind"]["version"], &call.request["requestKind"]["version"]], ["v1", "v2"]);
        call.add(&[("/spec/targetCPUUtilizationPercentage", json!(33))]);
    });
    assert_eq!(created["spec"]["metrics"][0]["resource"]["target"]["averageUtilization"], 33);
}

#[tokio::test]
async fn each_pod_of_a_controller_is_reviewed_once_and_a_denial_is_retried() {
    let jobs = "/apis/batch/v1/namespaces/default/jobs".to_owned();
    for (path, owner, account) in [
        (format!("{APPS}/replicasets"), workload("a", json!({"replicas": 2})), "replicaset"),
        (format!("{APPS}/statefulsets"), workload("a", json!({"replicas": 2})), "statefulset"),
        (format!("{APPS}/daemonsets"), workload("a", json!({})), "daemon-set"),
        (jobs, job("a"), "job"),
    ] {
        let stage = Stage::new().await;
        stage.install("mutating", "m", "pods", json!({})).await;
        stage.install("validating", "v", "pods", json!({})).await;
        stage.rig.create(&path, owner).await;
        // The later tries follow no change but the passing of time.
        for _ in 0..5 {
            stage.expect("m").await.answer(json!({"status": {"message": "not yet"}}));
        }
        let mut call = stage.expect("m").await;
        assert_eq!(
            call.request["userInfo"]["username"],
            format!("system:serviceaccount:kube-system:{account}-controller")
        );
        let events = stage.get("/api/v1/namespaces/default/events?fieldSelector=reason=FailedCreate").await;
        assert_eq!((events["items"].as_array().unwrap().len(), &events["items"][0]["count"]), (1, &json!(5)));
        assert!(events["items"][0]["message"].as_str().unwrap().ends_with("denied the request: not yet"));
        let status = stage.get(&format!("{path}/a")).await["status"].to_string();
        assert_eq!(status.contains("ReplicaFailure"), account == "replicaset");
        call.add(&[("/metadata/labels/turn", json!("1"))]);
        stage.expect("v").await.allow();
        call = stage.expect("m").await;
        call.add(&[("/metadata/labels/turn", json!("2"))]);
        stage.expect("v").await.allow();
        for turn in ["1", "2"] {
            stage.until(&format!("{PODS}?labelSelector=turn={turn}"), |pods| pods["items"][0].is_object()).await;
        }
        assert_eq!(stage.get(&format!("{PODS}?labelSelector=app=a")).await["items"].as_array().unwrap().len(), 2);
        assert!(!stage.get(&format!("{path}/a")).await["status"].to_string().contains("ReplicaFailure"));
        assert!(stage.calls.lock().await.is_empty(), "{account}");
    }
}

#[tokio::test]
async fn the_claims_and_jobs_of_controllers_are_reviewed() {
    let stage = Stage::new().await;
    stage.install("mutating", "claims", "persistentvolumeclaims", json!({})).await;
    stage.install("mutating", "jobs", "jobs", json!({})).await;
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let label = async |path: &str, account: &str, list: &str| {
        let call = stage.expect(path).await;
        assert!(call.request["userInfo"]["username"].as_str().unwrap().ends_with(&format!(":{account}-controller")));
        call.add(&[("/metadata/labels", json!({account: "yes"}))]);
        stage.until(&format!("{list}?labelSelector={account}"), |found| found["items"][0].is_object()).await;
    };
    let templates = json!({"volumeClaimTemplates": [{"metadata": {"name": "a"}, "spec": claim}]});
    stage.rig.create(&format!("{APPS}/statefulsets"), workload("a", templates)).await;
    label("claims", "statefulset", "/api/v1/persistentvolumeclaims").await;
    let volume = json!({"name": "a", "ephemeral": {"volumeClaimTemplate": {"spec": claim}}});
    stage.rig.pod("b", json!({"containers": [{"name": "a", "image": "a"}], "volumes": [volume]})).await;
    label("claims", "ephemeral-volume", "/api/v1/persistentvolumeclaims").await;
    let (path, spec) =
        ("/apis/batch/v1/namespaces/default/cronjobs", json!({"schedule": "* * * * *", "jobTemplate": job("a")}));
    stage.rig.create(path, json!({"metadata": {"name": "a"}, "spec": spec})).await;
    stage.merge(format!("{path}/a/status"), json!({"status": {"lastScheduleTime": "2020-01-01T00:00:00Z"}})).await;
    label("jobs", "cronjob", "/apis/batch/v1/jobs").await;
    assert_eq!(
        stage.get("/api/v1/events?fieldSelector=type=Warning,reason!=FailedScheduling").await["items"],
        json!([])
    );
}

#[tokio::test]
async fn a_pod_that_its_owner_no_longer_wants_is_not_created() {
    let stage = Stage::new().await;
    stage.install("validating", "v", "pods", json!({})).await;
    stage.rig.create(&format!("{APPS}/replicasets"), workload("a", json!({}))).await;
    let outdated = stage.expect("v").await;
    let spec = json!({"containers": [{"name": "a", "image": "newer"}]});
    stage.merge(format!("{APPS}/replicasets/a"), json!({"spec": {"template": {"spec": spec}}})).await;
    outdated.allow();
    stage.expect("v").await.allow();
    let pods = stage.until(&format!("{PODS}?labelSelector=app=a"), |pods| pods["items"][0].is_object()).await;
    assert_eq!(
        (&pods["items"][0]["spec"]["containers"][0]["image"], &pods["items"][1]),
        (&json!("newer"), &Json::Null)
    );
}

#[tokio::test]
async fn webhooks_that_allow_everything_change_no_answer() {
    let stage = Stage::new().await;
    stage.install("mutating", "m", "*/*", json!({})).await;
    stage.install("validating", "v", "*/*", json!({})).await;
    let mut config = kube::Config::new(format!("http://{}", stage.rig.address).parse().unwrap());
    config.default_retry = false;
    let client = config.try_into().unwrap();
    let allow = async {
        while let Some(call) = stage.calls.lock().await.recv().await {
            // It changes nothing, but takes the object through all that follows a patch.
            let kind = call.request["object"].get("kind").map(|kind| ("/kind", kind.clone()));
            if call.path == "/m" { call.add(kind.as_slice()) } else { drop(call.allow()) }
        }
    };
    // The others are reads, which wait for watches to end.
    tokio::select! {
        () = exchanges::check(&client, "x", &FILES[1..3]) => {}
        () = allow => unreachable!(),
    }
}

fn workload(name: &str, mut spec: Json) -> Json {
    spec["selector"] = json!({"matchLabels": {"app": name}});
    spec["template"] =
        json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "a", "image": "a"}]}});
    json!({"metadata": {"name": name}, "spec": spec})
}

fn job(name: &str) -> Json {
    let mut job = workload(name, json!({"parallelism": 2}));
    job["spec"]["selector"].take();
    job["spec"]["template"]["spec"]["restartPolicy"] = json!("Never");
    job
}
