//! The names of images, by Docker's rules. They are parsed by hand: the grammar as a regex costs megabytes.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Digest, Error};

/// What a name with no registry means.
pub(crate) const DEFAULT_REGISTRY: &str = "docker.io";
const DEFAULT_NAMESPACE: &str = "library/";
const LONGEST_NAME: usize = 255;
const LONGEST_TAG: usize = 128;

/// Displays in full, with its registry and tag.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name {
    pub(crate) registry: String,
    pub(crate) repository: String,
    pub(crate) version: Version,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Version {
    Tag(String),
    /// A tag beside a digest means nothing, and is dropped.
    Pinned(Digest),
}

impl Name {
    /// A name to give an image, which so cannot have a digest.
    pub fn tag(text: &str) -> Result<Self, Error> {
        let name: Self = text.parse()?;
        match name.version {
            Version::Tag(_) => Ok(name),
            Version::Pinned(_) => Err(Error::Name { name: text.to_owned(), reason: "a digest cannot be chosen" }),
        }
    }

    /// As people write it.
    pub fn familiar(&self) -> String {
        let is_bare = |rest: &&str| !rest.contains('/');
        if self.registry != DEFAULT_REGISTRY || self.repository.split_once('/').is_some_and(|it| is_registry(it.0)) {
            return self.to_string();
        }
        let repository = self.repository.strip_prefix(DEFAULT_NAMESPACE).filter(is_bare).unwrap_or(&self.repository);
        format!("{repository}{}", self.version)
    }

    pub(crate) fn pin(&self) -> Option<&Digest> {
        match &self.version {
            Version::Pinned(digest) => Some(digest),
            Version::Tag(_) => None,
        }
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map_err(|reason| Error::Name { name: text.chars().take(2 * LONGEST_NAME).collect(), reason })
    }
}

impl TryFrom<String> for Name {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.to_string()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}{}", self.registry, self.repository, self.version)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tag(tag) => write!(f, ":{tag}"),
            Self::Pinned(digest) => write!(f, "@{digest}"),
        }
    }
}

/// The default registry has an older name too.
pub(crate) fn canonical_registry(host: &str) -> &str {
    if host.strip_prefix("index.") == Some(DEFAULT_REGISTRY) { DEFAULT_REGISTRY } else { host }
}

pub(crate) fn split_port(registry: &str) -> (&str, Option<&str>) {
    registry.rsplit_once(':').filter(|it| !it.1.contains(']')).map_or((registry, None), |it| (it.0, Some(it.1)))
}

fn parse(text: &str) -> Result<Name, &'static str> {
    let (rest, digest) = text.split_once('@').map_or((text, None), |it| (it.0, Some(it.1)));
    let (path, tag) = rest.rsplit_once(':').filter(|it| !it.1.contains('/')).unwrap_or((rest, "latest"));
    let (registry, repository) =
        path.split_once('/').filter(|it| is_registry(it.0)).unwrap_or((DEFAULT_REGISTRY, path));
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if path.len() > LONGEST_NAME {
        return Err("it is longer than 255 characters");
    } else if !is_host(registry) {
        return Err("its registry is not a host with an optional port");
    } else if !repository.split('/').all(is_component) {
        return Err("each part of a repository is lower-case letters and digits, joined by `.`, `_` or `-`");
    } else if tag.len() > LONGEST_TAG || !tag.starts_with(is_word) || tag.contains(|c| !is_word(c) && !".-".contains(c))
    {
        return Err("a tag is up to 128 letters, digits, `_`, `.` and `-`, and starts with neither of the last two");
    }
    let registry = canonical_registry(registry);
    let namespace = if registry == DEFAULT_REGISTRY && !repository.contains('/') { DEFAULT_NAMESPACE } else { "" };
    let version = match digest {
        Some(digest) => Version::Pinned(digest.to_owned().try_into()?),
        None => Version::Tag(tag.to_owned()),
    };
    Ok(Name { registry: registry.to_owned(), repository: format!("{namespace}{repository}"), version })
}

fn is_registry(first: &str) -> bool {
    first == "localhost" || first.contains(|c: char| c == '.' || c == ':' || c.is_ascii_uppercase())
}

fn is_host(registry: &str) -> bool {
    let (host, port) = split_port(registry);
    let is_label = |label: &str| {
        let is_inner = |c: char| c.is_ascii_alphanumeric() || c == '-';
        !label.is_empty() && label.trim_matches('-') == label && label.chars().all(is_inner)
    };
    let address = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    port.is_none_or(|port| !port.is_empty() && port.bytes().all(|it| it.is_ascii_digit()))
        && address.map_or_else(|| host.split('.').all(is_label), |it| it.parse::<Ipv6Addr>().is_ok())
}

fn is_component(part: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_joint = |joint: &str| matches!(joint, "." | "_" | "__") || joint.bytes().all(|it| it == b'-');
    part.starts_with(is_plain) && part.ends_with(is_plain) && part.split(is_plain).all(is_joint)
}
