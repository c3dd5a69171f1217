//! The System One protocol: the request, and what makes an answer valid.

use serde_json::{Value, json};

use super::question::{Answer, Question, Survey};

/// Jev rounds probabilities to this.
const STEP: f64 = 0.01;
const EPSILON: f64 = 1e-6;

pub(super) fn request(model: &str, survey: &Survey) -> Value {
    let question = |question: &Question| {
        let instructions = format!("{}\n\n{}\n\n{}", survey.brief, question.ask, question.rules.trim_end());
        let body = json!({ "type": "choice", "instructions": instructions, "criteria": question.criteria() });
        (question.name.clone(), body)
    };
    json!({ "model": model, "state": survey.state, "questions": survey.open_questions().map(question).collect::<Value>() })
}

pub(super) fn answer(reply: &Value, question: &Question) -> Result<Answer, String> {
    let answer = reply["answers"].get(&question.name).ok_or("it is missing")?;
    if answer.get("type").is_some_and(|kind| kind != "choice") {
        return Err(format!("its type is {}", answer["type"]));
    }
    let place = question.place(&answer["choice"])?;
    let given = answer["probabilities"].as_object().ok_or("it has no probabilities")?;
    if let Some(extra) = given.keys().find(|key| question.options.iter().all(|(offered, _)| offered != *key)) {
        return Err(format!("it gives a probability for {extra:?}, which was not offered"));
    }
    let probability = |(key, _): &(String, String)| {
        fraction(given.get(key).ok_or_else(|| format!("it gives no probability for {key:?}"))?)
    };
    let probabilities = question.options.iter().map(probability).collect::<Result<Vec<_>, _>>()?;
    if !sums_to_one(&probabilities) {
        return Err(format!("its probabilities sum to {:.3}", probabilities.iter().sum::<f64>()));
    }
    if probabilities.iter().any(|other| *other > probabilities[place] + STEP + EPSILON) {
        return Err(format!("its choice {} is not the most probable", answer["choice"]));
    }
    let confidence = answer.get("confidence").filter(|value| !value.is_null()).map(fraction).transpose()?;
    Ok(Answer { place, probabilities, confidence })
}

fn fraction(value: &Value) -> Result<f64, String> {
    value
        .as_f64()
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or_else(|| format!("{value} is not a number from 0 to 1"))
}

/// Whether numbers that sum to 1 could have been rounded to these. Over many options the error adds up, but only
/// as far as each number allows: a zero was not rounded up.
fn sums_to_one(probabilities: &[f64]) -> bool {
    let rounded = probabilities.iter().all(|p| (p - (p / STEP).round() * STEP).abs() < EPSILON);
    let sum = |shift: f64| probabilities.iter().map(|p| (p + shift).clamp(0.0, 1.0)).sum::<f64>();
    let (least, most) = if rounded { (sum(-STEP / 2.0), sum(STEP / 2.0)) } else { (sum(0.0) - STEP, sum(0.0) + STEP) };
    least - EPSILON <= 1.0 && 1.0 <= most + EPSILON
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn judge(probabilities: &[f64], choice: usize) -> Result<Answer, String> {
        let options = (0..probabilities.len()).map(|place| (place.to_string(), String::new())).collect();
        let question = Question { name: "q".to_owned(), ask: String::new(), rules: "", options };
        let given: Value = probabilities.iter().enumerate().map(|(place, p)| (place.to_string(), *p)).collect();
        answer(&json!({ "answers": { "q": { "choice": choice.to_string(), "probabilities": given } } }), &question)
    }

    #[test]
    fn rounding_is_allowed_for_and_no_more() {
        assert!(judge(&[0.33, 0.33, 0.33], 0).is_ok());
        assert!(judge(&[0.49, 0.5], 0).is_ok());
        assert!(judge(&[0.49, 0.51], 0).is_err());
        assert!(judge(&[0.49, 0.49], 0).is_err());
        let mut many = [0.0; 255];
        many[..2].copy_from_slice(&[0.9, 0.12]);
        assert!(judge(&many, 0).is_err());
        many[..2].copy_from_slice(&[0.5, 0.1234]);
        assert!(judge(&many, 0).is_err());
    }

    proptest! {
        #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_distribution_is_valid_once_rounded(logits in prop::collection::vec(0.0..1.0f64, 2..=255), heat in 0.0..40.0f64) {
            let weights: Vec<f64> = logits.iter().map(|logit| (logit * heat).exp()).collect();
            let total: f64 = weights.iter().sum();
            let top = (0..weights.len()).max_by(|a, b| weights[*a].total_cmp(&weights[*b])).unwrap();
            for scale in [1e2, 1e4, 1e9] {
                let rounded: Vec<f64> = weights.iter().map(|weight| (weight / total * scale).round() / scale).collect();
                prop_assert_eq!(judge(&rounded, top).map(|answer| answer.place), Ok(top));
            }
        }
    }
}
