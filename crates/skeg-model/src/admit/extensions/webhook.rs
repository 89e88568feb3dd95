//! Servers that are asked about requests.

use super::{ADMISSION, matching};
use crate::Value;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, dns_1035_label, dns_subdomain, ensure};
use crate::admit::metadata::first_generation;
use crate::admit::{Cause, Rules};

pub(super) const VALIDATING: Rules =
    Rules { group: ADMISSION, kind: "ValidatingWebhookConfiguration", name: dns_subdomain, prepare, validate };

pub(super) const MUTATING: Rules = Rules {
    kind: "MutatingWebhookConfiguration",
    prepare: |configuration| {
        prepare(configuration);
        for webhook in configuration.each_mut("webhooks") {
            webhook.set_default("reinvocationPolicy", "Never");
        }
    },
    ..VALIDATING
};

fn prepare(configuration: &mut Value) {
    first_generation(configuration);
    for webhook in configuration.each_mut("webhooks") {
        matching::prepare(webhook);
        webhook.set_default("failurePolicy", "Fail");
        webhook.set_default("timeoutSeconds", 10);
        if let Some(service) = webhook["clientConfig"].get_mut("service") {
            service.set_default("port", 443);
        }
    }
}

fn validate(root: Cursor<'_>) {
    let webhooks = root.get("webhooks").items();
    unique(webhooks.clone().map(|webhook| webhook.get("name").required().is(webhook_name)), "webhook name");
    for webhook in webhooks {
        matching::validate(webhook);
        matching::conditions(webhook);
        webhook.get("sideEffects").required().one_of(&["None", "NoneOnDryRun"]);
        webhook.get("timeoutSeconds").within(1..=30);
        webhook.get("reinvocationPolicy").one_of(&["Never", "IfNeeded"]);
        review_versions(webhook.get("admissionReviewVersions"));
        client_config(webhook.get("clientConfig"));
    }
}

/// The versions of the review that a webhook understands.
pub(in crate::admit) fn review_versions(versions: Cursor<'_>) {
    unique(versions.required().items_are(dns_1035_label).items(), "version");
    if !versions.is_blank() && !versions.items().any(|version| matches!(version.text(), "v1" | "v1beta1")) {
        versions.invalid("must include `v1` or `v1beta1`");
    }
}

/// Where a webhook is reached.
pub(in crate::admit) fn client_config(config: Cursor<'_>) {
    match config.exactly_one(&["url", "service"]) {
        // The URL is not quoted, since it may hold a password.
        Some(("url", url)) => {
            if let Err(expected) = webhook_url(url.text()) {
                url.report(Cause::Invalid, format!("`url` {expected}"));
            }
        }
        Some((_, service)) => {
            service.get("name").required();
            service.get("namespace").required();
            service.get("port").within(1..=65535);
            service.get("path").is(service_path);
        }
        None => {}
    }
}

fn webhook_name(text: &str) -> Verdict {
    dns_subdomain(text)?;
    ensure(text.matches('.').count() >= 2, "must be a domain of three parts or more, such as `check.example.com`")
}

/// The server reads URLs by RFC 3986, and not as leniently as a browser.
fn webhook_url(text: &str) -> Verdict {
    let (_, rest) = text
        .split_once("://")
        .filter(|(it, _)| it.eq_ignore_ascii_case("https"))
        .ok_or("must start with `https://`")?;
    let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    ensure(fragment.is_empty() && query.is_empty(), "must not have a query or a fragment")?;
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    ensure(!host.contains('@'), "must not have a user or a password")?;
    let port = host.rsplit(']').next().and_then(|it| it.rsplit_once(':')).map_or("", |(_, port)| port);
    let is_host = !host.is_empty() && !host.contains([' ', '\\', '^', '`', '{', '|', '}']);
    ensure(is_host && port.bytes().all(|byte| byte.is_ascii_digit()), "must have a host, and a number for its port")?;
    let is_escape = |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    ensure(
        path.split('%').skip(1).all(is_escape) && !text.contains(|c: char| c.is_ascii_control()),
        "must have `%` and control characters escaped",
    )
}

fn service_path(text: &str) -> Verdict {
    if matches!(text, "" | "/") {
        return Ok(());
    }
    let parts = text.strip_prefix('/').ok_or("must start with `/`")?;
    ensure(
        parts.strip_suffix('/').unwrap_or(parts).split('/').all(|part| dns_subdomain(part).is_ok()),
        "must have lower-case letters, digits, `-` and `.` between each `/` and the next",
    )
}
