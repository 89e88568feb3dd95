//! Label and field selectors, as a request has them.

use skeg_fuzz::{Rng, Texts, pick, run};
use skeg_model::{Operator, Requirement, Selector, Value, map};

use crate::api::Api;

const URL: &str = "/api/v1/namespaces/default/secrets";
const KEYS: [&str; 3] = ["a", "in", "example.com/b"];
const VALUES: [&str; 4] = ["1", "20", "notin", ""];
const PIECES: [&str; 17] =
    [",", " ", "=", "==", "!=", "!", "(", ")", " in ", " notin ", "<", ">", "\\", "a", "1", "-", "é"];

fn requirement(rng: &mut Rng) -> Requirement {
    use Operator::{DoesNotExist, Exists, Gt, In, Lt, NotIn};
    let operator = *pick(rng, &[In, NotIn, Exists, DoesNotExist, Gt, Lt]);
    let values = match operator {
        In | NotIn => (0..rng.u8(1..4)).map(|_| (*pick(rng, &VALUES)).into()).collect(),
        Gt | Lt => vec![rng.u8(..30).to_string().into()],
        Exists | DoesNotExist => Vec::new(),
    };
    Requirement { key: (*pick(rng, &KEYS)).into(), operator, values }
}

#[test]
fn a_selector_lists_what_it_matches_or_is_refused() {
    let (api, mut rng, mut all) = (Api::new(), Rng::with_seed(0), Vec::new());
    for name in 'a'..='l' {
        let labels = KEYS.iter().filter_map(|&key| Some((key.into(), (*VALUES.get(rng.usize(..6))?).into())));
        let labels = Value::Map(labels.collect());
        let secret = Value::from(map! { "metadata" => map! { "name" => name.to_string(), "labels" => &labels } });
        assert_eq!(api.send("POST", URL, "application/json", secret.to_string().into()).0, 201);
        all.push((name, labels));
    }
    let list = |parameter: &str, text: &str| -> Option<String> {
        let query = form_urlencoded::Serializer::new(String::new()).append_pair(parameter, text).finish();
        let (code, list) = api.send("GET", &format!("{URL}?{query}"), "application/json", Vec::new());
        assert!(matches!(code, 200 | 400), "{text}: {list}");
        (code == 200).then(|| list["items"].items().iter().map(|it| it["metadata"]["name"].text()).collect())
    };
    run("selectors", 500, |rng| {
        let selector = Selector((0..rng.u8(1..4)).map(|_| requirement(rng)).collect());
        let (text, matching) = (selector.to_string(), all.iter().filter(|(_, labels)| selector.matches(labels)));
        assert_eq!(list("labelSelector", &text), Some(matching.map(|(name, _)| name).collect()), "{text}");

        let (parameter, good) =
            *pick(rng, &[("labelSelector", text.as_str()), ("fieldSelector", "metadata.name!=a,type=Opaque")]);
        let slipped = Texts::new([good], &PIECES).draw(rng);
        let (of_good, Some(of_slipped)) = (list(parameter, good).unwrap(), list(parameter, &slipped)) else {
            return false;
        };
        let of_both = of_good.chars().filter(|name| of_slipped.contains(*name)).collect();
        assert_eq!(list(parameter, &format!("{good},{slipped}")), Some(of_both), "{good} and {slipped}");
        true
    });
}
