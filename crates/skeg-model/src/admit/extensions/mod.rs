//! What extends the API server or governs its requests. Expressions in CEL are not compiled here.

mod api_service;
mod flow_control;
mod matching;
mod policy;
mod webhook;

pub(super) use webhook::client_config;

use super::Rules;

pub(super) const RULES: &[Rules] = &[
    webhook::VALIDATING,
    webhook::MUTATING,
    policy::POLICY,
    policy::BINDING,
    api_service::API_SERVICE,
    flow_control::SCHEMA,
    flow_control::LEVEL,
];

const ADMISSION: &str = "admissionregistration.k8s.io";
