//! `format` and `formatlist`.

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, Signed, Zero};
use unicode_segmentation::UnicodeSegmentation;

use super::Parameter::{Nullable, Text};
use super::Reach::Traced;
use super::{Call, Function, function, json};
use crate::fault::{Result, check_size, invalid};
use crate::value::{Builder, Data, Number, Type, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("format", &[Text], |call| format(&call[0], &call[1..])).rest(Nullable).reach(Traced),
    function("formatlist", &[Text], format_list).rest(Nullable),
];

/// `%[flags][width][.precision][[argument]]letter`
struct Verb<'a> {
    flags: &'a str,
    width: u16,
    precision: Option<u16>,
    argument: Option<u16>,
    letter: char,
}

fn format_list(call: &Call<'_>) -> Result<Value> {
    let mut lengths = call[1..].iter().filter(|argument| argument.shape().is_some()).map(|list| list.items().len());
    let length = lengths.next().unwrap_or(1);
    if lengths.any(|other| other != length) {
        return Err(invalid("the lists of `formatlist` differ in length"));
    }
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for position in 0..length {
        let row: Vec<_> = call[1..].iter().map(|it| it.part(it.items().get(position).unwrap_or(it))).collect();
        lines.push(format(&call[0], &row)?);
        bytes += lines[position].bytes();
        check_size(bytes)?;
    }
    Ok(Value::strings(lines))
}

fn format(pattern: &Value, arguments: &[Value]) -> Result<Value> {
    let source = pattern.text();
    let mut text = Builder::default();
    let (mut at, mut next, mut used) = (0, 0, 0);
    while let Some(percent) = source[at..].find('%').map(|found| at + found) {
        let is_literal = source[percent..].starts_with("%%");
        text.slice(pattern, at..percent + usize::from(is_literal))?;
        if is_literal {
            at = percent + 2;
            continue;
        }
        let malformed = || invalid("this format has a malformed verb").at(pattern.span).help("write `%%` for a `%`");
        let (verb, rest) = Verb::parse(&source[percent + 1..]).ok_or_else(malformed)?;
        next = verb.argument.map_or(next + 1, usize::from);
        let argument = next.checked_sub(1).and_then(|index| arguments.get(index));
        let argument = argument.ok_or_else(|| invalid(format!("this format needs an argument {next}")))?;
        text.whole(&verb.apply(argument)?)?;
        (at, used) = (source.len() - rest.len(), used.max(next));
    }
    if let Some(unused) = arguments.get(used) {
        return Err(invalid("the format has no verb for this argument").at(unused.span));
    }
    text.slice(pattern, at..source.len())?;
    Ok(text.finish())
}

impl<'a> Verb<'a> {
    /// Reads what follows a `%`, and returns the text after the verb too.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let number = |text: &'a str| {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            Some((if digits.is_empty() { 0 } else { digits.parse().ok()? }, rest))
        };
        let (flags, rest) = text.split_at(text.bytes().take_while(|byte| b"0#-+ ".contains(byte)).count());
        let (width, mut rest) = number(rest)?;
        let (mut precision, mut argument) = (None, None);
        if let Some(after) = rest.strip_prefix('.') {
            (precision, rest) = number(after).map(|(digits, rest)| (Some(digits), rest))?;
        }
        if let Some(after) = rest.strip_prefix('[') {
            let (position, after) = number(after)?;
            (argument, rest) = (Some(position), after.strip_prefix(']')?);
        }
        let letter = rest.chars().next().filter(|letter| "vtbdoxXeEfgGsq".contains(*letter))?;
        Some((Self { flags, width, precision, argument, letter }, &rest[1..]))
    }

    fn apply(&self, argument: &Value) -> Result<Value> {
        let text = match (self.letter, &argument.data) {
            ('s' | 'v', Data::String(_)) if self.width == 0 && self.precision.is_none() && self.flags.is_empty() => {
                return Ok(argument.clone());
            }
            ('v', Data::String(text)) if !self.has('#') => self.pad("", text.as_str()),
            ('v', Data::Number(number)) if !self.has('#') => {
                let sign = if number.is_negative() { "-" } else { "" };
                self.pad("", &format!("{sign}{}", general(&number.decimal().abs(), None)))
            }
            ('v', _) => self.pad("", json::encode(argument)?.text()),
            ('t', _) => argument.require(&Type::Bool)?.is_true().to_string(),
            ('s' | 'q', _) => {
                let length = self.precision.filter(|length| *length > 0).map_or(usize::MAX, usize::from);
                let cut: String = argument.require(&Type::String)?.text().graphemes(true).take(length).collect();
                self.pad("", &if self.letter == 'q' { json::quote(&cut) } else { cut })
            }
            _ => {
                let converted = argument.convert(&Type::Number)?;
                let number = converted.as_number().ok_or_else(|| argument.is_not("a number"))?;
                self.number(number).ok_or_else(|| argument.is_not("a whole number"))?
            }
        };
        Ok(Value::from(text).at(argument.span).sensitive_if(argument.holds_sensitive()))
    }

    fn number(&self, number: &Number) -> Option<String> {
        let magnitude = number.decimal().abs();
        let places = self.precision.unwrap_or(6);
        let whole = |radix, prefix| {
            let digits = number.as_integer()?.abs().to_str_radix(radix);
            let digits = format!("{digits:0>width$}", width = self.precision.unwrap_or(0).into());
            Some((if self.has('#') { prefix } else { "" }, digits))
        };
        let (prefix, digits) = match self.letter.to_ascii_lowercase() {
            'b' => whole(2, "0b")?,
            'o' => whole(8, "0")?,
            'd' => whole(10, "")?,
            'x' => whole(16, "0x")?,
            'e' => ("", scientific(&significant(&magnitude, u64::from(places) + 1), Some(places.into()))),
            'f' => {
                ("", in_binary(&magnitude).with_scale_round(places.into(), RoundingMode::HalfEven).to_plain_string())
            }
            _ => ("", general(&magnitude, self.precision)),
        };
        let sign = if number.is_negative() {
            "-"
        } else {
            ["+", " "].into_iter().find(|it| self.flags.contains(it)).unwrap_or("")
        };
        let text = self.pad(&format!("{sign}{prefix}"), &digits);
        Some(if self.letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
    }

    /// Zeros go between `sign` and `text`.
    fn pad(&self, sign: &str, text: &str) -> String {
        let missing = usize::from(self.width).saturating_sub(sign.len() + text.graphemes(true).count());
        match (self.has('-'), self.has('0')) {
            (true, _) => [sign, text, &" ".repeat(missing)].concat(),
            (false, true) => [sign, &"0".repeat(missing), text].concat(),
            (false, false) => [&" ".repeat(missing), sign, text].concat(),
        }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }
}

/// The nearest number of 512 bits, which is what Terraform holds. It decides which way a final 5 rounds.
fn in_binary(magnitude: &BigDecimal) -> BigDecimal {
    const BITS: u64 = 512;
    let (digits, scale) = magnitude.as_bigint_and_exponent();
    let Ok(scale @ 1..) = u32::try_from(scale) else { return magnitude.clone() };
    let divisor = BigInt::from(10).pow(scale);
    let mut shift = (BITS + divisor.bits()).saturating_sub(digits.bits());
    shift -= u64::from(shift > 0 && ((&digits << shift) / &divisor).bits() > BITS);
    let mantissa = ((digits << shift) + &divisor / 2) / divisor;
    let shift = u32::try_from(shift).unwrap_or_default();
    BigDecimal::new(mantissa * BigInt::from(5).pow(shift), shift.into())
}

fn significant(magnitude: &BigDecimal, digits: u64) -> BigDecimal {
    let digits = digits.try_into().unwrap_or(std::num::NonZeroU64::MIN);
    in_binary(magnitude).with_precision_round(digits, RoundingMode::HalfEven).normalized()
}

/// The power of ten of the first digit.
fn exponent(magnitude: &BigDecimal) -> i64 {
    if magnitude.is_zero() { 0 } else { magnitude.digits().cast_signed() - 1 - magnitude.fractional_digit_count() }
}

fn scientific(magnitude: &BigDecimal, places: Option<usize>) -> String {
    let digits = magnitude.normalized().into_bigint_and_scale().0.to_string();
    let fraction = format!("{:0<width$}", &digits[1..], width = places.unwrap_or(0));
    format!("{}{}{fraction}e{:+03}", &digits[..1], if fraction.is_empty() { "" } else { "." }, exponent(magnitude))
}

/// `%g`: scientific only for large and small exponents.
fn general(magnitude: &BigDecimal, precision: Option<u16>) -> String {
    let rounded = precision.map_or_else(|| magnitude.clone(), |digits| significant(magnitude, digits.into()));
    let is_plain = (-4..precision.map_or(6, i64::from).max(1)).contains(&exponent(&rounded));
    if is_plain { rounded.to_plain_string() } else { scientific(&rounded, None) }
}
