//! JSON Web Tokens, signed with ES256.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use ring::digest::{SHA256, digest};
use ring::rand::{self, SystemRandom};
use ring::signature::{
    ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, UnparsedPublicKey,
};
use skeg_engine::Signer;
use skeg_model::{Value, map};

use super::ISSUER;

const KEYS_PATH: &str = "/openid/v1/jwks";
pub(super) const INVALID: &str = "invalid bearer token";

#[derive(Debug, thiserror::Error)]
#[error("the signing key is not a P-256 key in PKCS#8")]
pub struct BadKey;

/// Its `Debug` shows the public half only.
#[derive(Debug)]
pub(super) struct SigningKey {
    pair: EcdsaKeyPair,
    id: String,
    /// Encoded. Every token has this one, so no token chooses its own algorithm.
    header: String,
}

impl SigningKey {
    pub(super) fn new(pkcs8: &[u8]) -> Result<Self, BadKey> {
        let pair =
            EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, pkcs8, &SystemRandom::new()).or(Err(BadKey))?;
        let id = BASE64.encode(digest(&SHA256, pair.public_key().as_ref()));
        let header = BASE64.encode(Value::from(map! { "alg" => "ES256", "kid" => id.as_str() }).to_string());
        Ok(Self { pair, id, header })
    }

    /// The claims of a token that this key has signed.
    pub(super) fn verify(&self, token: &str) -> Result<Value, String> {
        let claims = || {
            let (signed, signature) = token.rsplit_once('.')?;
            let claims = signed.strip_prefix(&self.header)?.strip_prefix('.')?;
            let public = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, self.pair.public_key());
            public.verify(signed.as_bytes(), &BASE64.decode(signature).ok()?).ok()?;
            serde_json::from_slice(&BASE64.decode(claims).ok()?).ok()
        };
        claims().ok_or_else(|| INVALID.to_owned())
    }

    /// What `OpenID` Connect's discovery has at `path`.
    pub(super) fn document(&self, path: &str) -> Option<Value> {
        let one = |text: &str| Value::from_iter([text]);
        Some(Value::Map(match path {
            "/.well-known/openid-configuration" => map! {
                "issuer" => ISSUER,
                "jwks_uri" => format!("{ISSUER}{KEYS_PATH}"),
                "response_types_supported" => one("id_token"),
                "subject_types_supported" => one("public"),
                "id_token_signing_alg_values_supported" => one("ES256"),
            },
            KEYS_PATH => {
                // The first byte says that the point is not compressed.
                let (x, y) = self.pair.public_key().as_ref()[1..].split_at(32);
                let key = map! {
                    "use" => "sig",
                    "kty" => "EC",
                    "crv" => "P-256",
                    "alg" => "ES256",
                    "kid" => self.id.as_str(),
                    "x" => BASE64.encode(x),
                    "y" => BASE64.encode(y),
                };
                map! { "keys" => Value::from_iter([key]) }
            }
            _ => return None,
        }))
    }
}

impl Signer for SigningKey {
    fn sign(&self, claims: &Value) -> Option<String> {
        let signed = format!("{}.{}", self.header, BASE64.encode(claims.to_string()));
        let signature = self.pair.sign(&SystemRandom::new(), signed.as_bytes()).ok()?;
        Some(format!("{signed}.{}", BASE64.encode(signature)))
    }
}

/// What tells one token from all others.
pub(super) fn token_id() -> Option<String> {
    let bytes = rand::generate(&SystemRandom::new()).ok()?.expose();
    Some(uuid::Builder::from_random_bytes(bytes).into_uuid().to_string())
}
