use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Value;

const NANO: i128 = 1_000_000_000;
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// An amount such as `500m` or `1.5Gi`, exact to a billionth. It displays in Kubernetes' canonical form, in the
/// notation that it was written in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Notation {
    #[default]
    Decimal,
    Binary,
    Exponent,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a quantity")]
pub struct BadQuantity;

impl Quantity {
    pub const ZERO: Self = Self { nanos: 0, notation: Notation::Decimal };

    /// From a string or a number.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => text.trim().parse().ok(),
            Value::Int(number) => Some(Self::from_units(*number)),
            Value::Float(number) => number.to_string().parse().ok(),
            _ => None,
        }
    }

    pub fn from_units(units: i64) -> Self {
        Self { nanos: i128::from(units) * NANO, ..Self::ZERO }
    }

    pub fn from_millis(millis: i64) -> Self {
        Self { nanos: i128::from(millis) * (NANO / 1000), ..Self::ZERO }
    }

    /// Another amount, in this one's notation.
    pub fn with_millis(self, millis: i64) -> Self {
        Self { notation: self.notation, ..Self::from_millis(millis) }
    }

    /// Rounded away from zero.
    pub fn units(self) -> i64 {
        clamp(divide_up(self.nanos, NANO))
    }

    /// Rounded away from zero.
    pub fn millis(self) -> i64 {
        clamp(divide_up(self.nanos, NANO / 1000))
    }

    /// The server keeps resources to a thousandth.
    pub fn rounded_to_millis(self) -> Self {
        Self { nanos: divide_up(self.nanos, NANO / 1000).saturating_mul(NANO / 1000), ..self }
    }

    pub fn is_whole(self) -> bool {
        self.nanos % NANO == 0
    }
}

impl FromStr for Quantity {
    type Err = BadQuantity;

    fn from_str(text: &str) -> Result<Self, BadQuantity> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (number, suffix) = unsigned.split_at(unsigned.bytes().take_while(|it| b"0123456789.".contains(it)).count());
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if text.is_empty() || fraction.contains('.') {
            return Err(BadQuantity);
        }
        let position = |suffixes: &[&str]| (0..).zip(suffixes).find_map(|(at, known)| (*known == suffix).then_some(at));
        let (notation, exponent, shift) = if let Some(at) = position(&DECIMAL_SUFFIXES) {
            (Notation::Decimal, at * 3 - 9, 0)
        } else if let Some(at) = position(&BINARY_SUFFIXES) {
            (Notation::Binary, 0, at * 10 + 10)
        } else {
            let exponent = suffix.strip_prefix(['e', 'E']).and_then(|digits| digits.parse::<i64>().ok());
            (Notation::Exponent, exponent.ok_or(BadQuantity)?.clamp(-1000, 1000), 0)
        };
        // Digits past these cannot change the result, except by rounding it up.
        let (kept, dropped) = fraction.split_at(fraction.len().min(18));
        let append = |sum: i128, digit: u8| sum.saturating_mul(10).saturating_add(i128::from(digit - b'0'));
        let digits = whole.bytes().chain(kept.bytes()).fold(0, append);
        let digits =
            digits.saturating_add(dropped.bytes().any(|digit| digit != b'0').into()).saturating_mul(1 << shift);
        let scale = exponent + 9 - i64::try_from(kept.len()).unwrap_or_default();
        let power = 10_i128.saturating_pow(scale.unsigned_abs().try_into().unwrap_or(u32::MAX));
        let mut nanos = if scale >= 0 { digits.saturating_mul(power) } else { divide_up(digits, power) };
        if notation == Notation::Binary {
            nanos = nanos.min(i128::from(i64::MAX) * NANO);
        }
        Ok(Self { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.nanos == 0 {
            return f.write_str("0");
        }
        let is_binary = self.notation == Notation::Binary && self.is_whole() && (self.nanos / NANO).abs() >= 1024;
        let (mut digits, base, most) = if is_binary { (self.nanos / NANO, 1024, 6) } else { (self.nanos, 1000, 9) };
        let mut steps = 0_u8;
        while digits % base == 0 && steps < most {
            digits /= base;
            steps += 1;
        }
        match (is_binary, self.notation, steps) {
            (true, _, 0) | (false, _, 3) => write!(f, "{digits}"),
            (true, _, _) => write!(f, "{digits}{}", BINARY_SUFFIXES[usize::from(steps) - 1]),
            (false, Notation::Exponent, _) => write!(f, "{digits}e{}", i32::from(steps) * 3 - 9),
            (false, _, _) => write!(f, "{digits}{}", DECIMAL_SUFFIXES[usize::from(steps)]),
        }
    }
}

impl From<Quantity> for Value {
    fn from(quantity: Quantity) -> Self {
        Self::String(ecow::eco_format!("{quantity}"))
    }
}

/// The sum has the notation of its first term that is not zero.
impl std::ops::Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nanos: self.nanos.saturating_add(other.nanos), ..if self.nanos == 0 { other } else { self } }
    }
}

impl std::ops::Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { nanos: self.nanos.saturating_sub(other.nanos), ..if self.nanos == 0 { other } else { self } }
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }
}

/// A count, or a percentage of `total` such as `25%`. Anything else is zero.
pub fn scaled(count_or_percent: &Value, total: i64, round_up: bool) -> i64 {
    match count_or_percent.text().strip_suffix('%').and_then(|digits| digits.parse::<i64>().ok()) {
        Some(percent) => percent.saturating_mul(total).saturating_add(if round_up { 99 } else { 0 }) / 100,
        None => count_or_percent.as_int().unwrap_or(0),
    }
}

fn divide_up(amount: i128, by: i128) -> i128 {
    amount / by + (amount % by).signum()
}

fn clamp(amount: i128) -> i64 {
    i64::try_from(amount).unwrap_or(if amount < 0 { i64::MIN } else { i64::MAX })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn displays_the_canonical_form() {
        let pairs = "0.5=500m 1000m=1 1000=1k 1024=1024 1.5Gi=1536Mi 1024Mi=1Gi 0.5Ki=512 1.1Ki=1126400m 1e3=1e3 \
                     15e2=1500 1e-2=10e-3 -0Mi=0 -1.5=-1500m 0.0000000001=1n 5.=5 .5k=500 9Ei=9223372036854775807";
        for (written, canonical) in pairs.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            assert_eq!(written.parse::<Quantity>().unwrap().to_string(), canonical, "{written}");
        }
    }

    #[test]
    fn refuses_other_units() {
        for text in ["", "1GB", "1gi", "1K", "1 Gi", "1.2.3", "1e", "1e1.5", "--1", "one"] {
            assert_eq!(text.parse::<Quantity>(), Err(BadQuantity), "{text}");
        }
    }

    #[test]
    fn keeps_its_amount_through_display() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let suffix = rng.choice([&DECIMAL_SUFFIXES[..], &BINARY_SUFFIXES, &["e7", "e-4"]].concat()).unwrap();
            let quantity: Quantity = format!("{}.{}{suffix}", rng.i16(..), rng.u16(..)).parse().unwrap();
            assert_eq!(quantity.to_string().parse(), Ok(quantity));
        }
    }
}
