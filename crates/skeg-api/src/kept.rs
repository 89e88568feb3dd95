//! For a cluster that outlives its process: nobody is shown a version until it is durable.

use http::header::RETRY_AFTER;
use http::{HeaderValue, Response, StatusCode};

use crate::call::Call;
use crate::reply::{Body, Failure};
use crate::{Server, Witness};

/// How far the one who stores the changes has got.
#[derive(Clone, Debug)]
pub struct Kept {
    pub version: u64,
    /// With any, no later version will be kept: writes are refused, and the controllers stand still.
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub code: StatusCode,
    pub message: String,
}

impl Trouble {
    /// As a `Status`.
    pub fn into_response(self) -> Response<Body> {
        Failure::from(self).into_response()
    }
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        Self::new(trouble.code, trouble.message)
    }
}

impl<W: Witness> Server<W> {
    /// Holds a reply back until all that it may show is durable.
    pub(crate) async fn release(&self, call: &Call, response: Response<Body>) -> Response<Body> {
        let Err(trouble) = self.until_kept().await else { return response };
        if !call.is_read() {
            return trouble.into_response();
        }
        // The server that takes this one's place can answer it.
        let mut response = Trouble { code: StatusCode::SERVICE_UNAVAILABLE, ..trouble }.into_response();
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        response
    }

    /// Waits for the last version that was seen through this clone.
    pub(crate) async fn until_kept(&self) -> Result<(), Trouble> {
        let Some(mut receiver) = self.settings().kept.clone() else { return Ok(()) };
        let seen = self.seen();
        _ = receiver.wait_for(|kept| kept.version >= seen || kept.trouble.is_some()).await.map(drop);
        if receiver.borrow().version >= seen {
            return Ok(());
        }
        let stopped =
            || Trouble { code: StatusCode::SERVICE_UNAVAILABLE, message: "the server has stopped".to_owned() };
        Err(self.trouble().unwrap_or_else(stopped))
    }

    pub(crate) fn trouble(&self) -> Option<Trouble> {
        self.settings().kept.as_ref()?.borrow().trouble.clone()
    }
}
