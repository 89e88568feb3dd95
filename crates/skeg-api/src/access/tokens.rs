//! Whose a signed token is, if it still holds.

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_engine::{Cluster, Key, Kind, Time, User};
use skeg_model::{Str, Value};

use super::keys::INVALID;
use super::{AUTHENTICATED, ISSUER};

/// For clocks that differ, and for a pod that is shutting down.
const LEEWAY_SECONDS: i64 = 60;
const INVALIDATED: &str = "service account token has been invalidated";

/// The service account, and those of `audiences` that the token is for.
pub(super) fn holder<'a>(
    cluster: &Cluster,
    now: Time,
    token: &str,
    claims: &Value,
    audiences: &[&'a str],
) -> Result<(User, Vec<&'a str>), String> {
    let holder = || {
        let own = claims["aud"].as_list().map_or(vec![ISSUER], |list| list.iter().map(Value::text).collect());
        let shared: Vec<_> = audiences.iter().copied().filter(|it| own.contains(it)).collect();
        if shared.is_empty() {
            let quoted = |list: &[&str]| list.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(" ");
            let (own, wanted) = (quoted(&own), quoted(audiences));
            return Err(format!("token audiences [{own}] is invalid for the target audiences [{wanted}]"));
        }
        let user =
            if claims["iss"] == ISSUER { bound(cluster, now, claims)? } else { stored(cluster, now, token, claims)? };
        Ok((user, shared))
    };
    holder().map_err(|why| format!("[{INVALID}, {why}]"))
}

pub(super) fn groups_of_accounts_in(namespace: &str) -> Vec<Str> {
    vec!["system:serviceaccounts".into(), format!("system:serviceaccounts:{namespace}").into()]
}

/// A token from the `token` subresource.
fn bound(cluster: &Cluster, now: Time, claims: &Value) -> Result<User, String> {
    let moment = |claim: &str| Time::default().plus_seconds(claims[claim].as_int().unwrap_or(0));
    if moment("exp").plus_seconds(LEEWAY_SECONDS) < now {
        return Err("service account token has expired".into());
    }
    if moment("nbf") > now.plus_seconds(LEEWAY_SECONDS) {
        return Err("service account token is not valid yet".into());
    }
    let private = &claims["kubernetes.io"];
    let (namespace, account) = (private["namespace"].text(), &private["serviceaccount"]);
    let mut user = account_user(cluster, now, namespace, account["name"].text(), account["uid"].text())?;
    let holders = [("pod", Kind::POD, namespace), ("secret", Kind::SECRET, namespace), ("node", Kind::NODE, "")];
    // A pod's token names its node too, but does not depend on it.
    if let Some((claim, kind, namespace)) = holders.into_iter().find(|(claim, ..)| !private[*claim].is_null()) {
        let (name, uid) = (private[claim]["name"].text(), private[claim]["uid"].text());
        let object = cluster.store().get(&Key::new(kind, namespace, name)).ok_or(INVALIDATED)?;
        if object.uid != uid {
            let found = &object.uid;
            return Err(format!("{claim} UID ({found}) does not match service account {claim} ref claim ({uid})"));
        }
        check_not_deleted(now, object)?;
    }
    let mut note = |key: &str, text: &str| {
        user.extra.insert(&format!("authentication.kubernetes.io/{key}"), Value::from_iter([text]));
    };
    note("credential-id", &format!("JTI={}", claims["jti"].text()));
    for claim in ["pod", "node"] {
        for (field, text) in private[claim].entries() {
            note(&format!("{claim}-{field}"), text.text());
        }
    }
    Ok(user)
}

/// A token that holds for as long as its Secret has it.
fn stored(cluster: &Cluster, now: Time, token: &str, claims: &Value) -> Result<User, String> {
    let claim = |name: &str| claims[format!("kubernetes.io/serviceaccount/{name}").as_str()].text();
    let secret = cluster.store().get(&Key::new(Kind::SECRET, claim("namespace"), claim("secret.name")));
    let secret = secret.filter(|it| !it.is_terminating).ok_or("Token has been invalidated")?;
    if secret["data"]["token"] != BASE64_STANDARD.encode(token).as_str() {
        return Err("Token does not match server's copy".into());
    }
    account_user(cluster, now, claim("namespace"), claim("service-account.name"), claim("service-account.uid"))
}

fn account_user(cluster: &Cluster, now: Time, namespace: &str, name: &str, uid: &str) -> Result<User, String> {
    let account = cluster.get(&Key::new(Kind::SERVICE_ACCOUNT, namespace, name)).map_err(|it| it.message)?;
    if account.uid != uid {
        return Err(format!("service account UID ({}) does not match claim ({uid})", account.uid));
    }
    check_not_deleted(now, &account)?;
    let mut groups = groups_of_accounts_in(namespace);
    groups.push(AUTHENTICATED.into());
    Ok(User { name: User::name_of_account(namespace, name), uid: uid.into(), groups, ..User::default() })
}

/// A finalizer keeps an object, but not its tokens.
fn check_not_deleted(now: Time, object: &Value) -> Result<(), String> {
    let deleted = Time::of(&object["metadata"]["deletionTimestamp"]);
    let is_gone = deleted.is_some_and(|time| time.plus_seconds(LEEWAY_SECONDS) < now);
    if is_gone { Err(INVALIDATED.into()) } else { Ok(()) }
}
