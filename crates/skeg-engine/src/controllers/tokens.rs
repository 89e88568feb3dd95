//! Fills in the Secrets that ask for a service account's token, and deletes them with their account.

use std::fmt::Debug;

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_model::{Value, map};

use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Stored, User};

const TYPE: &str = "kubernetes.io/service-account-token";
const ACCOUNT_NAME: &str = "kubernetes.io/service-account.name";
const ACCOUNT_UID: &str = "kubernetes.io/service-account.uid";

/// Holds the key, which the engine does not.
pub trait Signer: Debug + Send + Sync {
    /// A JSON Web Token. None if the system has no randomness to give.
    fn sign(&self, claims: &Value) -> Option<String>;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens;

impl Controller for Tokens {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        match entry.key.kind {
            _ if !cluster.settings().is_served => {}
            Kind::SECRET if entry["type"] == TYPE => queue.push(entry.key.clone()),
            Kind::SERVICE_ACCOUNT if change.after().is_none() => {
                let secrets = cluster.store().in_namespace(Kind::SECRET, &entry.key.namespace);
                queue.extend(secrets.filter(|it| account_of(it).as_ref() == Some(&entry.key)).map(|it| it.key.clone()));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(secret) = cluster.store().get(key).cloned() else { return Next::OnChange };
        let Some(account) = account_of(&secret) else { return Next::OnChange };
        let uid = secret.annotation(ACCOUNT_UID).filter(|uid| !uid.is_empty());
        let Some(account) = cluster.store().get(&account).filter(|it| uid.is_none_or(|uid| it.uid == uid)).cloned()
        else {
            cluster.discard(key);
            return Next::OnChange;
        };
        let lacks = |field: &str| secret["data"][field].text().is_empty();
        let token = cluster.signer().filter(|_| lacks("token")).map(|it| it.sign(&claims(key, &account)));
        let next = if token == Some(None) { Next::Retry(None) } else { Next::OnChange };
        let fields = [
            ("token", token.flatten()),
            ("namespace", lacks("namespace").then(|| key.namespace.to_string())),
            ("ca.crt", Some(cluster.settings().root_certificate.to_string()).filter(|it| !it.is_empty())),
        ];
        cluster.modify(key, |secret| {
            secret["metadata"]["annotations"][ACCOUNT_UID] = (&account.uid).into();
            for (field, text) in fields.into_iter().filter_map(|(field, text)| Some((field, text?))) {
                secret["data"][field] = BASE64_STANDARD.encode(text).into();
            }
        });
        next
    }
}

fn account_of(secret: &Stored) -> Option<Key> {
    let name = secret.annotation(ACCOUNT_NAME).filter(|_| secret["type"] == TYPE)?;
    Some(secret.key.sibling(Kind::SERVICE_ACCOUNT, name))
}

/// Such a token has no audience and does not expire.
fn claims(secret: &Key, account: &Stored) -> Value {
    Value::Map(map! {
        "iss" => "kubernetes/serviceaccount",
        "sub" => User::name_of_account(&secret.namespace, &account.key.name),
        "kubernetes.io/serviceaccount/namespace" => &secret.namespace,
        "kubernetes.io/serviceaccount/secret.name" => &secret.name,
        "kubernetes.io/serviceaccount/service-account.name" => &account.key.name,
        "kubernetes.io/serviceaccount/service-account.uid" => &account.uid,
    })
}
