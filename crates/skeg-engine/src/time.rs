use std::ops::Add;
use std::time::Duration;

use jiff::Timestamp;
use skeg_model::Value;

/// A moment on the engine's clock, in milliseconds since 1970. Objects record it to the second, as in Kubernetes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis)
    }

    /// From a timestamp in an object.
    pub fn of(value: &Value) -> Option<Self> {
        value.as_str()?.parse().ok().map(|timestamp: Timestamp| Self(timestamp.as_millisecond()))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }

    /// Zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// For the many fields that count seconds.
    pub fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds.saturating_mul(1000)))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}

impl From<Time> for Value {
    fn from(time: Time) -> Self {
        Self::String(ecow::eco_format!("{:.0}", time.timestamp()))
    }
}
