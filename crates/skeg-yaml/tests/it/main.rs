//! Scalars as kubectl 1.34 types them, and the round trip through the writer.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

use fastrand::Rng;
use skeg_model::Value;

/// Pieces that are special somewhere in YAML.
const PIECES: [&str; 44] = [
    "", " ", "\n", "\n\n", "\t", "\r", "#", ":", ": ", "-", "- ", "---", "...", "?", "<<", "~", "'", "\"", "\\", "|",
    ">", "&", "*", "!", "%", "[", "}", ",", "a", "é", "yes", "N", "null", "0", "1", "0x", "_", ".", "e3", ".inf",
    "\u{85}", "\u{2028}", "\u{feff}", "\0",
];

fn read(text: &str) -> Vec<Result<Value, Vec<skeg_yaml::Error>>> {
    skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part)).map(|it| it.value).collect()
}

fn random_text(rng: &mut Rng, most: usize) -> String {
    (0..rng.usize(..most)).map(|_| rng.choice(PIECES).unwrap()).collect()
}

fn random_value(rng: &mut Rng, depth: usize) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 9 }) {
        0 => rng.choice([Value::Null, true.into(), rng.clone().i64(..).into()]).unwrap(),
        1 => Value::number(rng.f64() * 10f64.powi(rng.i32(-30..30))).unwrap(),
        2..6 => random_text(rng, 6).into(),
        6 => (0..rng.usize(..4)).map(|_| random_value(rng, depth - 1)).collect(),
        _ => Value::Map(
            (0..rng.usize(..4)).map(|_| (random_text(rng, 4).into(), random_value(rng, depth - 1))).collect(),
        ),
    }
}

#[test]
fn types_scalars_as_kubectl_does() {
    for (yaml, json) in [
        ("[y, Y, yes, NO, off, On, yEs, '~', ~, nULL]", r#"[true,true,true,false,false,true,"yEs","~",null,"nULL"]"#),
        ("[0755, 0o17, -0x1F, 0X1f, 0b-101, -0b11, +12, 1_0, 0x_1, 1_]", "[493,15,-31,31,-5,-3,12,10,1,1]"),
        ("[08, 09.5, 1., 1.e2, +.5, -.5e1, .5_0, 1E3, -0.0]", "[8,9.5,1,100,0.5,-5,0.5,1000,0]"),
        (
            "[_1, ._5, .e3, 0x, 0o8, 1e400, 1:30, 2001-01-01]",
            r#"["_1","._5",".e3","0x","0o8","1e400","1:30","2001-01-01"]"#,
        ),
        ("[!!str 1, !!int '3', !!float 1, !!bool 'yes', !!binary aGk=, !own 12]", r#"["1",3,1,true,"hi","12"]"#),
        (
            "{1.5: a, 1e3: b, 0x10: c, 1234567.0: d, no: e}",
            r#"{"1.234567e+06":"d","1.5":"a","1000":"b","16":"c","false":"e"}"#,
        ),
        ("{a: 1, <<: {a: 2, b: 2}, b: 3, '<<': 4}", r#"{"<<":4,"a":2,"b":3}"#),
        ("{<<: [{a: 1}, {a: 2, b: 2}]}", r#"{"a":1,"b":2}"#),
    ] {
        assert_eq!(read(yaml)[0].as_ref().unwrap().to_string(), json, "{yaml}");
    }
}

#[test]
fn reads_back_what_it_writes() {
    let mut rng = Rng::with_seed(1);
    for round in 0..20_000 {
        let key = if round % 1000 == 0 { "k".repeat(2000) } else { "k".to_owned() };
        let value = Value::from(skeg_model::map! { key => random_value(&mut rng, 3) });
        let mut text = String::new();
        skeg_yaml::write(&value, &mut text);
        assert_eq!(read(&text), [Ok(value)], "{text}");
    }
}

#[test]
fn places_each_fault_inside_the_text() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let text = random_text(&mut rng, 16);
        for error in read(&text).into_iter().filter_map(Result::err).flatten() {
            assert!(text.get(error.range.clone()).is_some(), "{text:?}: {error:?}");
        }
    }
}
