//! Gets the answers that the engine needs from admission webhooks. Its lock is never held during a call.

pub(crate) mod acts;
mod hearing;
mod review;
mod transport;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use http::StatusCode;
use skeg_engine::webhooks::{Case, Question, Target};
use skeg_engine::{Cluster, Reason, Refusal};
use skeg_model::Value;

use self::review::Asker;
use crate::call::{Address, Call};
use crate::reply::Failure;
use crate::service::stopped;
use crate::{Server, Witness};

/// Three do, unless the object changes during each call.
const MOST_TRIES: usize = 100;

impl<W: Witness> Server<W> {
    /// Does what a request asks, and does it again for as long as it leaves questions.
    pub(crate) async fn reviewed<T>(
        &self,
        call: &Call,
        address: &Address,
        body: &Value,
        warnings: &mut Vec<String>,
        mut act: impl FnMut(&mut Cluster, &mut Vec<String>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Address { group, version, plural, subresource, .. } = address.clone();
        let mut case = Case::of_request(Target { group, version, plural, subresource });
        for _ in 0..MOST_TRIES {
            if let Some(trouble) = self.trouble().filter(|_| !call.is_read()) {
                return Err(trouble.into());
            }
            let outcome = self.with(|it| it.engine.cluster.try_case(&mut case, |cluster| act(cluster, warnings)));
            let questions = case.take_questions();
            if questions.is_empty() {
                return outcome.ok_or_else(stopped)?;
            }
            for question in questions {
                let object = self.hear(&question, &Asker::of_request(call, body, &question), warnings).await?;
                case.answer(question, Ok(object));
            }
        }
        Err(Failure::new(StatusCode::CONFLICT, "the object was modified each time that its webhooks were called"))
    }

    /// Answers the questions of controllers, all at once.
    pub(crate) async fn hear_controllers(&self) -> ! {
        let mut hearings = FuturesUnordered::new();
        loop {
            tokio::select! {
                biased;
                () = self.asked().notified() => {
                    let questions = self.with(|it| it.engine.cluster.take_questions()).unwrap_or_default();
                    hearings.extend(questions.into_iter().map(|question| self.hear_controller(question)));
                }
                Some(()) = hearings.next() => {}
            }
        }
    }

    async fn hear_controller(&self, question: Question) {
        let verdict = self.hear(&question, &Asker::of_controller(&question), &mut Vec::new()).await;
        let verdict = verdict.map_err(|failure| Refusal::new(Reason::Forbidden, failure.message()));
        self.with(|it| it.engine.answer(question, verdict));
    }
}
