//! What is pruned, and what never is.

use super::cluster::{Cluster, PLAN, UP};
use super::manifests::*;

#[test]
fn prune_reaches_only_the_inventory() {
    let cluster = Cluster::new("inventory", &[]);
    cluster.deploy(&["stays", "leaves", "remade"].map(|name| config(name, "")).each_ref().map(String::as_str));
    let labels = format!("labels: {}", cluster.get("ConfigMap/leaves")["metadata"]["labels"]);
    cluster.delete("ConfigMap/remade");
    for name in ["copy", "remade"] {
        cluster.create_all("copier", &with_metadata(&config(name, ""), &labels));
    }
    let run = cluster.deploy(&[&config("stays", "")]);
    run.says(&["prune ConfigMap/leaves", "Deleted ConfigMap/leaves"]).omits("ConfigMap/copy");
    run.says(&["keep ConfigMap/remade", "it is not the object that the release made"]);
    let present = ["stays", "leaves", "remade", "copy"].map(|name| cluster.has(&format!("ConfigMap/{name}")));
    assert_eq!(present, [true, false, true, true]);
    cluster.is_settled();
}

#[test]
fn an_unnamed_run_keeps_no_history_and_never_prunes() {
    let cluster = Cluster::new("unnamed", &[]);
    for name in ["first", "second"] {
        cluster.with(&[&config(name, "")]).succeeds("up app.yaml --yes");
    }
    assert_eq!(cluster.contents().into_keys().collect::<Vec<_>>(), [r#"ConfigMap/"first""#, r#"ConfigMap/"second""#]);
}

#[test]
fn a_claim_or_a_crd_that_leaves_the_files_is_kept() {
    let cluster = Cluster::new("leaving-data", &[]);
    let definition = format!("CustomResourceDefinition/widgets.{}.example.com", cluster.namespace);
    let (stays, precious) = (config("stays", ""), marked(&config("precious", ""), "keep", "true"));
    cluster.deploy(&[&stays, &precious, &claim("1Mi", ""), &widgets(&cluster.namespace, "")]);
    let run = cluster.deploy(&[&stays]);
    for object in ["PersistentVolumeClaim/data", &definition] {
        run.says(&[&format!("keep {object}"), "only --delete-data deletes it"]);
        assert!(cluster.has(object));
    }
    cluster.is_settled();
    cluster.succeeds(&format!("{UP} --delete-data"));
    assert_eq!(
        ["PersistentVolumeClaim/data", &definition, "ConfigMap/precious"].map(|it| cluster.has(it)),
        [false, false, true]
    );
}

#[test]
fn a_changed_for_each_key_updates_the_same_object_in_place() {
    let source = r#"
resource "kubernetes_manifest" "settings" {
  for_each = toset(["KEY"])
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "settings" }, data = { key = each.key } }
}"#;
    let cluster = Cluster::new("for-each", &[]);
    let deploy = |key| {
        cluster.write("main.tf", source.replace("KEY", key));
        cluster.succeeds("up main.tf --release shop --yes").omits("prune");
        assert_eq!(cluster.get("ConfigMap/settings")["data"]["key"], key);
        cluster.uid("ConfigMap/settings")
    };
    assert_eq!(deploy("old"), deploy("new"));
}

#[test]
fn an_input_with_no_objects_is_refused() {
    let cluster = Cluster::new("empty", &[]);
    cluster.deploy(&[&config("settings", "")]);
    let before = cluster.contents();
    for command in [PLAN, UP] {
        cluster.with(&["# Nothing.\n"]).fails(command, &["no objects"]);
    }
    assert_eq!(cluster.contents(), before);
}

#[test]
fn status_logs_and_down_need_only_the_name_of_the_release() {
    let cluster = Cluster::new("by-name", &[]);
    cluster.deploy(&[&web("greetings"), &config("settings", ""), &claim("1Mi", "")]);
    std::fs::remove_file(cluster.path().join("app.yaml")).unwrap();
    cluster.succeeds("status --release shop").says(&["Ready Deployment/web", "Revision 1"]);
    let logs = cluster.succeeds("logs --release shop");
    assert_eq!(logs.stdout.contains("/main] greetings"), crate::backing::IS_REAL, "{logs}");
    cluster.delete("ConfigMap/settings");
    cluster.fails("status --release shop", &[]).says(&["Absent ConfigMap/settings"]);
    cluster.fails("status --release shpo", &["release/no-revision"]);

    cluster.succeeds("down --release shop --yes").says(&["keep PersistentVolumeClaim/data", "Deleted Deployment/web"]);
    assert!(cluster.has("PersistentVolumeClaim/data"));
    cluster.succeeds("down --release shop --yes --delete-data");
    cluster.await_that(|it| it.contents().is_empty());
    cluster.succeeds("down --release shop --yes").says(&["nothing to delete"]);
}

#[test]
fn a_release_can_bring_its_own_namespace() {
    let cluster = Cluster::new("own-home", &[]);
    let home = format!("Namespace/{}", cluster.namespace);
    cluster.delete(&home);
    cluster.await_that(|it| it.get(&home).is_null());
    let namespace = format!("{{apiVersion: v1, kind: Namespace, metadata: {{name: {}}}}}\n", cluster.namespace);
    cluster.deploy(&[&namespace, &config("settings", "")]).says(&["its namespace is yet to be created"]);
    cluster.is_settled();
    cluster.succeeds("down --release shop --yes --delete-data");
    assert!(!cluster.has(&home));
}

#[test]
fn what_a_workload_needs_is_pruned_only_after_it() {
    let cluster = Cluster::new("needed", &[]);
    let reader = server("Deployment", "web", "one", "envFrom: [{secretRef: {name: db}}],", "");
    cluster.deploy(&[&secret("db", "stringData: {key: value}"), &reader]);
    cluster.deploy(&[&reader]).says(&["Deployment/web still needs it"]);
    assert!(!cluster.get("Secret/db").is_null());
    cluster.deploy(&[&web("one")]);
    assert!(cluster.get("Secret/db").is_null());
}
