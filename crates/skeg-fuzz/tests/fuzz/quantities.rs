//! Quantities, from their text to sums and back.

use skeg_fuzz::{Texts, run};
use skeg_model::Quantity;

const SEEDS: [&str; 9] = ["500m", "1.5Gi", "-2k", "12e6", "+.5", "100n", "7Ei", "1.000000001E", "3.25e-4"];
const PIECES: [&str; 14] = ["0", "9", "000", "999999999", ".", "-", "+", "e", "E", "i", "Ki", "u", " ", "é"];

#[test]
fn a_quantity_keeps_its_amount_through_display_and_arithmetic() {
    let texts = Texts::new(SEEDS, &PIECES);
    run("quantities", 20_000, |rng| {
        let (text, other) = (texts.draw(rng), texts.draw(rng).parse().unwrap_or(Quantity::ZERO));
        let Ok(quantity) = text.parse::<Quantity>() else { return false };
        let (sum, rounded) = (quantity + other, quantity.rounded_to_millis());
        assert_eq!(rounded.millis(), quantity.millis(), "{text}");
        assert!(quantity < other || quantity.millis() >= other.millis(), "{text} and {other}");
        // Kubernetes too caps what is beyond 63 bits.
        if [quantity, other, sum].iter().all(|it| it.units().unsigned_abs() < 1 << 62) {
            for amount in [quantity, sum, rounded] {
                assert_eq!(amount.to_string().parse(), Ok(amount), "{text} and {other}");
            }
            assert_eq!(sum - other, quantity, "{text} and {other}");
        }
        // Where the text is also a float, that says roughly what the amount must be.
        if let Some(float) = text.parse::<f64>().ok().filter(|float| float.abs() < 1e12) {
            let millis: f64 = quantity.millis().to_string().parse().unwrap();
            assert!((millis - float * 1000.0).abs() <= 1.5, "{text} is not {quantity}");
        }
        true
    });
}
