//! The YAML reader and writer.

use skeg_diagnostic::{Files, Span};
use skeg_fuzz::{Texts, Values, pick, run};
use skeg_model::{Value, map};

use crate::seeds;

const PIECES: [&str; 58] = [
    "",
    " ",
    "\n",
    "\n\n",
    "\t",
    "\r",
    "#",
    ":",
    ": ",
    "-",
    "- ",
    "---",
    "...",
    "?",
    "<<",
    "~",
    "'",
    "\"",
    "\\",
    "|",
    ">",
    "&",
    "*",
    "!",
    "%",
    "[",
    "}",
    ",",
    "a",
    "é",
    "yes",
    "N",
    "null",
    "0",
    "1",
    "0x",
    "_",
    ".",
    "e3",
    ".inf",
    "\u{85}",
    "\u{2028}",
    "\u{feff}",
    "\0",
    "&a ",
    "*a",
    "<<: ",
    "!!str ",
    "!!binary ",
    "|+\n",
    ">2-\n",
    "\\u",
    "\\/",
    "{",
    "]",
    "? ",
    "\u{a0}",
    "\n  ",
];
const FEATURES: [&str; 5] = [
    "base: &a {x: 1, z: [2.5, yes]}\nother:\n  <<: *a\n  x: &b 0x1F\nlist: [*a, *b]\n",
    "kept: |+\n  one\n\n   two\n\nfolded: >-\n  one\n  two\n? long\n: 'it''s'\n",
    "- \"a\\tb\\u00e9\\\n  c\"\n- !!binary aGk=\n- plain\n  text # comment\n- - ~\n",
    "{\"a\": [1, 2e3, \"\\ud83d\\ude00\\/\"], \"b\": {\"c\": null}}\n{\"d\": true}\n",
    "a: 1\n--- # next\nb: 2\n...\n",
];

fn read(text: &str) -> Vec<Result<Value, Vec<skeg_yaml::Error>>> {
    skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part)).map(|it| it.value).collect()
}

fn assert_round_trip(value: &Value) {
    let (value, mut text) = (Value::from(map! { "k" => value }), String::new());
    skeg_yaml::write(&value, &mut text);
    assert_eq!(read(&text), [Ok(value)], "{text}");
}

#[test]
fn yaml_gives_a_value_that_can_be_written_or_a_fault_inside_the_text() {
    let (objects, features) = (Texts::new(seeds::documents(), &PIECES), Texts::new(FEATURES, &PIECES));
    let file = Files::default().add("", "").id;
    run("YAML", 3000, |rng| {
        let text = match rng.u8(..5) {
            0 => objects.draw(rng),
            1 => features.jumble(rng, 16),
            _ => features.draw(rng),
        };
        let documents = read(&text);
        for document in &documents {
            let errors = document.as_ref().map(assert_round_trip).err().into_iter().flatten();
            for range in errors.flat_map(|error| error.related.iter().map(|it| &it.0).chain([&error.range])) {
                assert!(text.get(range.clone()).is_some(), "{text:?}: {document:?}");
            }
        }
        skeg_yaml::outline(&text, &|range| {
            assert!(text.get(range.clone()).is_some(), "{text:?} has no {range:?}");
            Span::new(file, range)
        });
        let is_accepted = documents.iter().all(Result::is_ok);
        if is_accepted && !text.contains('\r') {
            assert_eq!(read(&text.replace('\n', "\r\n")), documents, "{text:?} with Windows' line ends");
        }
        is_accepted
    });
}

#[test]
fn yaml_reads_back_what_it_writes() {
    let long = Value::from(map! { "k".repeat(2000) => vec![Value::from(map! { "é".repeat(499) => 0 })] });
    let mut seeds: Vec<_> = FEATURES.iter().flat_map(|text| read(text)).map(Result::unwrap).collect();
    seeds.push(long);
    let values = Values { seeds, texts: Texts::new(["one\ntwo\n", "12:30", "1e3", "a: b"], &PIECES) };
    run("the YAML writer", 3000, |rng| {
        let seed = pick(rng, &values.seeds);
        let value = values.vary(&values.vary(seed, rng), rng);
        assert_round_trip(&value);
        // Any input can be written, so the two kinds are those with an escape and those without.
        !value.to_string().contains('\\')
    });
}
