//! What the two servers say of the built-in kinds.

use skeg_model::Value;
use skeg_model::schema::GROUPS;

use super::{JSON, engine, get, without};
use crate::lab::client;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const OMITTED_SUBRESOURCES: [&str; 7] =
    ["approval", "attach", "ephemeralcontainers", "exec", "portforward", "proxy", "resize"];

#[tokio::test]
async fn discovery_is_the_servers_but_for_some_subresources() {
    let (ours, theirs) = (engine(), client().await);
    let is_omitted = |name: &Value| OMITTED_SUBRESOURCES.contains(&name.text().rsplit('/').next().unwrap());
    let mut groups = get(&theirs, "/apis", JSON).await;
    groups.remove_item("groups", |group| !GROUPS.contains(&group["name"].text()));
    assert_eq!(get(&ours, "/apis", JSON).await, groups);

    let versions = groups["groups"].items().iter().flat_map(|group| group["versions"].items());
    for url in versions.map(|it| format!("/apis/{}", it["groupVersion"].text())).chain(["/api/v1".to_owned()]) {
        let mut expected = without(&get(&theirs, &url, JSON).await, &["storageVersionHash"]);
        expected.remove_item("resources", |resource| is_omitted(&resource["name"]));
        assert_eq!(get(&ours, &url, JSON).await["resources"], expected["resources"], "{url}");
    }

    for url in ["/api", "/apis"] {
        let mut expected = get(&theirs, url, AGGREGATED).await;
        expected.remove_item("items", |group| url == "/apis" && !GROUPS.contains(&group["metadata"]["name"].text()));
        let versions = expected.each_mut("items").iter_mut().flat_map(|group| group.each_mut("versions"));
        for resource in versions.flat_map(|version| version.each_mut("resources")) {
            resource.remove_item("subresources", |part| is_omitted(&part["subresource"]));
        }
        // The real server leaves these empty where they are those of the resource.
        let [found, expected] =
            [get(&ours, url, AGGREGATED).await, expected].map(|it| without(&it, &["group", "version"]));
        assert_eq!(found, expected, "{url}");
    }
}

#[tokio::test]
async fn openapi_has_the_servers_fields_and_strategies() {
    let (ours, theirs) = (get(&engine(), "/openapi/v2", JSON).await, get(&client().await, "/openapi/v2", JSON).await);
    let facts = |schema: &Value| -> Value {
        let keys = ["enum", "x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key"];
        let field = |name: &str, field: &Value| {
            let is_required = schema["required"].items().contains(&name.into());
            keys.map(|key| field[key].clone()).into_iter().chain([name.into(), is_required.into()]).collect::<Value>()
        };
        schema["properties"].entries().iter().map(|(name, it)| field(name, it)).collect()
    };
    assert!(ours["definitions"].entries().len() > 500);
    // Whether a list must have items varies there.
    for (name, schema) in ours["definitions"].entries().iter().filter(|(name, _)| !name.ends_with("List")) {
        assert_eq!(facts(schema), facts(theirs["definitions"].get(name).unwrap()), "{name}");
    }
}
