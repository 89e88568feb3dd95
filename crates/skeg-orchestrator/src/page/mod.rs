//! The web page.

pub(crate) fn routes() -> axum::Router {
    axum::Router::new()
}
