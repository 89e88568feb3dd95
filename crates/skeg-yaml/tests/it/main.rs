//! Scalars as kubectl 1.34 types them.

use skeg_model::Value;

fn read(text: &str) -> Vec<Result<Value, Vec<skeg_yaml::Error>>> {
    skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part)).map(|it| it.value).collect()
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
fn has_no_escape_for_a_slash_but_in_json() {
    for (text, at) in [(r#"a: "b\/c""#, 5), (r#"- {&k !!str "\\\/": 1}"#, 15)] {
        assert_eq!(read(text)[0].as_ref().unwrap_err()[0].range, at..at + 2, "{text}");
    }
    for text in [r#"a: "b\\/c""#, r"a: ['b\/c', b\/c] # \/", "a: |\n  \"b\\/c\"", r#"{"a": "b\/c"}"#] {
        assert!(read(text)[0].is_ok(), "{text}");
    }
}
