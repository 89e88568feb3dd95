//! Who is calling, and whether they may.

use http::StatusCode;
use http::header::AUTHORIZATION;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use subtle::ConstantTimeEq;

use crate::call::Call;
use crate::health;
use crate::reply::Failure;

pub struct Secrets {
    /// The bearer token of `skeg-owner`, who may do anything.
    pub owner_token: String,
    /// Signs the tokens of service accounts: a P-256 key in PKCS#8 DER.
    pub signing_key: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("the signing key is not a P-256 key in PKCS#8")]
pub struct BadKey;

/// What a server needs to tell its callers apart.
pub struct Access {
    owner_token: String,
}

impl Access {
    pub fn new(Secrets { owner_token, signing_key }: Secrets) -> Result<Self, BadKey> {
        EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &signing_key, &SystemRandom::new())
            .or(Err(BadKey))?;
        Ok(Self { owner_token })
    }

    pub(crate) fn admit(&self, call: &Call) -> Result<(), Failure> {
        let (scheme, token) = call.header(AUTHORIZATION).split_once(' ').unwrap_or_default();
        if !scheme.eq_ignore_ascii_case("bearer") || token.is_empty() {
            let refusal = || Failure::new(StatusCode::FORBIDDEN, "forbidden: User \"system:anonymous\" cannot do this");
            return health::answer(call).map(drop).ok_or_else(refusal);
        }
        let is_owner = bool::from(token.as_bytes().ct_eq(self.owner_token.as_bytes()));
        if is_owner { Ok(()) } else { Err(Failure::new(StatusCode::UNAUTHORIZED, "Unauthorized")) }
    }
}

/// Shows no secret.
impl std::fmt::Debug for Access {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Access")
    }
}
