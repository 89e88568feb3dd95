//! One token, made at the first start, and the sign-in links that it buys.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_deploy::{Api, Secrets};
use skeg_model::{Object, map};

use super::Caller;
use super::memo::Memo;
use crate::secrecy::{self, random};
use crate::{Error, Settings};

const TOKEN: &str = "token";
const SHORTEST_TOKEN: usize = 16;
const CODE_HOLDS: Duration = Duration::from_mins(10);
const SESSION_HOLDS: Duration = Duration::from_hours(12);

/// It keeps only digests, so comparing them tells nothing of the tokens.
pub(crate) struct Solo {
    token: String,
    codes: Memo<String, ()>,
    sessions: Memo<String, ()>,
}

impl Solo {
    pub(super) async fn open(settings: &Settings, api: Api) -> Result<Self, Error> {
        let (token, place) = if let Some(name) = &settings.token_secret {
            let data = map! { TOKEN => BASE64_STANDARD.encode(random()) };
            let fresh =
                Object::new("v1", "Secret", map! { "metadata" => map! { "name" => name.as_str() }, "data" => data });
            let secret = Secrets::new(api, &settings.namespace).get_or_create(&fresh).await;
            let secret = secret.map_err(Error::api("keep the token in a Secret"))?;
            (BASE64_STANDARD.decode(secret["data"][TOKEN].text()).unwrap_or_default(), format!("the Secret {name}"))
        } else {
            let path = settings.storage_path.join(TOKEN);
            secrecy::create_private(&path, random().as_bytes())?;
            (std::fs::read(&path).map_err(Error::file(&path))?, path.display().to_string())
        };
        if token.trim_ascii().len() < SHORTEST_TOKEN {
            let cause = format!("it has under {SHORTEST_TOKEN} characters. Delete it, and another is made");
            return Err(Error::damaged(format!("the token in {place}"), cause));
        }
        Ok(Self { token: secrecy::digest(&[token.trim_ascii()]), codes: Memo::default(), sessions: Memo::default() })
    }

    pub(super) fn identify(&self, token: &str) -> Option<Caller> {
        let digest = digest(token);
        if digest == self.token { Some(Caller::Owner) } else { self.sessions.get(&digest).map(|()| Caller::Visitor) }
    }

    /// A link ends up in terminals and histories, so its code is good once, and briefly.
    pub(crate) fn new_code(&self) -> String {
        issue(&self.codes, CODE_HOLDS)
    }

    /// Returns the token of a session.
    pub(crate) fn redeem(&self, code: &str) -> Option<String> {
        self.codes.take(&digest(code)).map(|()| issue(&self.sessions, SESSION_HOLDS))
    }
}

fn issue(memo: &Memo<String, ()>, holds: Duration) -> String {
    let token = random();
    memo.put(digest(&token), (), holds);
    token
}

fn digest(token: &str) -> String {
    secrecy::digest(&[token.as_bytes()])
}
