//! Drops an HTTP/2 stream whose reader has stopped, and leaves the connection's other streams alone.
//!
//! hyper gives each stream a task, which asks the body for more only when the client has room. So the body notes when
//! it last gave something, and the task ends itself if that goes untaken.

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use tokio::time::{Instant, sleep_until};

/// How long a client may take over a request's head, or leave a reply unread.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
/// A client that takes this much within that time is still reading.
const PIECE_BYTES: usize = 256 << 10;

tokio::task_local! {
    static UNTAKEN_SINCE: Cell<Option<Instant>>;
}

/// Runs the tasks of streams.
#[derive(Clone)]
pub(super) struct Guarded;

/// A body that is given out in pieces.
pub(super) struct Paced {
    body: skeg_api::Body,
    rest: Bytes,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for Guarded {
    fn execute(&self, stream: F) {
        tokio::spawn(UNTAKEN_SINCE.scope(Cell::new(None), async {
            let (mut stream, mut alarm) = (pin!(stream), pin!(sleep_until(Instant::now())));
            poll_fn(|context| {
                if stream.as_mut().poll(context).is_ready() {
                    return Poll::Ready(());
                }
                let Some(since) = UNTAKEN_SINCE.with(Cell::get) else { return Poll::Pending };
                alarm.as_mut().reset(since + PATIENCE);
                alarm.as_mut().poll(context)
            })
            .await;
        }));
    }
}

impl Paced {
    pub(super) fn new(body: skeg_api::Body) -> Self {
        Self { body, rest: Bytes::new() }
    }
}

impl Body for Paced {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        // HTTP/1.1 has no such task: there the socket itself times out.
        let note = |since| _ = UNTAKEN_SINCE.try_with(|untaken| untaken.set(since));
        note(None);
        if self.rest.is_empty() {
            let Some(Ok(frame)) = ready!(Pin::new(&mut self.body).poll_frame(context)) else {
                return Poll::Ready(None);
            };
            self.rest = frame.into_data().unwrap_or_default();
        }
        note(Some(Instant::now()));
        let length = self.rest.len().min(PIECE_BYTES);
        Poll::Ready(Some(Ok(Frame::data(self.rest.split_to(length)))))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        let exact = self.body.size_hint().exact();
        exact.map_or_else(SizeHint::default, |length| SizeHint::with_exact(length + self.rest.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use bytes::Bytes;
    use futures::{StreamExt, stream};
    use http_body::Frame;
    use http_body_util::{BodyExt, StreamBody};
    use hyper::rt::Executor;
    use tokio::sync::oneshot;
    use tokio::time::{sleep, timeout};

    use super::{Guarded, PATIENCE, PIECE_BYTES, Paced};

    /// The body is a watch that sends much, and then has nothing to say.
    #[tokio::test(start_paused = true)]
    async fn drops_a_reader_that_has_stopped_but_not_one_that_is_slow() {
        for (pause, is_dropped) in [(PATIENCE / 2, false), (PATIENCE * 2, true)] {
            let frames =
                stream::iter([Ok(Frame::data(Bytes::from(vec![0; 4 * PIECE_BYTES])))]).chain(stream::pending());
            let mut body = Paced::new(StreamBody::new(frames).boxed_unsync());
            let (alive, ended) = oneshot::channel::<()>();
            Guarded.execute(async move {
                while let Some(Ok(frame)) = body.frame().await {
                    sleep(pause * u32::try_from(frame.into_data().unwrap().len() / PIECE_BYTES).unwrap()).await;
                }
                drop(alive);
            });
            assert_eq!(timeout(PATIENCE * 100, ended).await.is_ok(), is_dropped);
        }
    }
}
