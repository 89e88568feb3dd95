//! The web page: static files, built into the binary. They hold no data, which their scripts get from the API with the
//! caller's token.

use axum::Router;
use axum::routing::get;
use http::header;

/// Trusted types make the browser refuse to parse any string as markup.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// The page that a rehearsal's report is put in, which has inline styles and nothing else.
const FRAME: &str = "frame.html";
const FRAME_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; \
    form-action 'none'; base-uri 'none'; sandbox allow-same-origin";

macro_rules! assets {
    ($($media_type:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        [$($(($name, $media_type, include_str!(concat!("assets/", $name)))),*),*]
    };
}

const ASSETS: &[(&str, &str, &str)] = &assets! {
    "text/html": ["index.html", "frame.html"],
    "image/svg+xml": ["icon.svg"],
    "text/css": ["base.css", "details.css", "tables.css"],
    "text/javascript": [
        "api.js", "batch.js", "dom.js", "lines.js", "lists.js", "main.js", "parts.js", "sign-in.js", "stream.js",
        "summary.js", "task.js", "time.js", "timeline.js",
    ],
};

pub(crate) fn routes() -> Router {
    ASSETS.iter().fold(Router::new(), |router, &(name, media_type, text)| {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/page/{name}") };
        let headers = [
            (header::CONTENT_SECURITY_POLICY, if name == FRAME { FRAME_POLICY } else { PAGE_POLICY }),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
            // The files of two versions must not meet after an upgrade.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let media_type = [(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8"))];
        router.route(&path, get(async move || (media_type, headers, text)))
    })
}
