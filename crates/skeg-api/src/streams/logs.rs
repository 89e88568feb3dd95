//! `pods/log`.

use std::fmt::Display;

use bytes::Bytes;
use futures::stream::{self, BoxStream};
use futures::{Stream, StreamExt};
use http::{Response, StatusCode};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use jiff::SignedDuration;
use skeg_engine::{Entry, Time};

use super::container::Container;
use crate::call::Query;
use crate::machine::{LogOptions, Machine};
use crate::reply::{self, Body, Failure};

const TEXT: &str = "text/plain";

pub(super) async fn answer(
    machine: &dyn Machine,
    pod: Entry,
    query: &Query,
    now: Time,
) -> Result<Response<Body>, Failure> {
    let (options, limit) = options(query, pod.name(), now)?;
    let container = Container::choose(&pod, query.text("container"))?;
    if pod.pod.node.is_empty() {
        return Ok(reply::response(StatusCode::NO_CONTENT, TEXT, reply::bytes(Vec::new())));
    }
    let run = container.logged(query.flag("previous"))?;
    let log = machine.logs(pod, run, options).await.map_err(Failure::internal)?;
    let frames = limited(log, limit).map(|piece| Ok(Frame::data(piece)));
    Ok(reply::response(StatusCode::OK, TEXT, StreamBody::new(frames).boxed_unsync()))
}

/// With the most bytes to send.
fn options(query: &Query, pod: &str, now: Time) -> Result<(LogOptions, usize), Failure> {
    let invalid = |field: &str, message: &dyn Display| {
        Failure::invalid_value("", "PodLogOptions", pod, field, &message.to_string())
    };
    let at_least = |name: &str, least: i64, rule: &str| match query.number::<i64>(name)? {
        Some(number) if number < least => Err(invalid(name, &format_args!("Invalid value: {number}: must be {rule}"))),
        number => Ok(number),
    };
    let size = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
    let tail_lines = at_least("tailLines", 0, "greater than or equal to 0")?.map(size);
    let limit = at_least("limitBytes", 1, "greater than 0")?.map_or(usize::MAX, size);
    let since = match (at_least("sinceSeconds", 1, "greater than 0")?, query.text("sinceTime")) {
        (None, "") => None,
        (None, time) => Some(time.parse().map_err(|error| Failure::bad_request(format!("sinceTime: {error}")))?),
        // What is too long ago to be written is before any line.
        (Some(seconds), "") => now.timestamp().checked_sub(SignedDuration::from_secs(seconds)).ok(),
        (Some(_), _) => {
            return Err(invalid("[]", &"Forbidden: at most one of `sinceTime` or `sinceSeconds` may be specified"));
        }
    };
    Ok((LogOptions { follow: query.flag("follow"), timestamps: query.flag("timestamps"), since, tail_lines }, limit))
}

/// It ends as the limit is reached, without waiting for more.
fn limited(log: BoxStream<'static, Bytes>, limit: usize) -> impl Stream<Item = Bytes> + Send {
    stream::unfold((log, limit), |(mut log, room)| async move {
        let mut piece = if room > 0 { log.next().await? } else { return None };
        piece.truncate(room);
        let room = room - piece.len();
        Some((piece, (log, room)))
    })
}
