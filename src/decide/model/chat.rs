//! The same questions, put to an OpenAI-compatible chat model.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use super::Server;
use super::question::{Answer, Question, RULES, Survey};

const FORMAT: &str = "Reply with one JSON object and nothing else. For each question it has the question's name as a \
    key, and the key of the chosen criterion as a string value.";

static FENCED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)^\s*```(?:json)?(.*)```\s*$").expect("a valid regex"));

pub(super) fn request(server: &Server, survey: &Survey) -> Value {
    let each = |entry: &dyn Fn(&Question) -> Value| -> Value {
        survey.open_questions().map(|question| (question.name.clone(), entry(question))).collect()
    };
    let keys = |question: &Question| question.options.iter().map(|(key, _)| key.as_str()).collect::<Value>();
    let questions = each(&|question| json!({ "instructions": question.ask, "criteria": question.criteria() }));
    completion(
        server,
        &format!("{RULES}\n{}\n\n{FORMAT}", survey.brief),
        &json!({ "state": survey.state, "questions": questions }),
        each(&|question| json!({ "type": "string", "enum": keys(question) })),
    )
}

pub(super) fn answer(reply: &Value, question: &Question) -> Result<Answer, String> {
    let content = content(reply)?;
    let choice = content.get(&question.name).ok_or("it is missing")?;
    let place = question.place(choice).or_else(|fault| respelled(question, choice).ok_or(fault))?;
    Ok(Answer::certain(question, place))
}

/// The one option that the choice is but for its letter case, or for being a number. Not every server holds a model
/// to the schema.
fn respelled(question: &Question, choice: &Value) -> Option<usize> {
    let choice = choice.as_str().map(str::to_lowercase).or_else(|| Some(choice.as_u64()?.to_string()))?;
    let mut fitting = question.options.iter().enumerate().filter(|(_, (key, _))| key.to_lowercase() == choice);
    fitting.next().filter(|_| fitting.next().is_none()).map(|(place, _)| place)
}

/// Asks for an object with exactly these properties. It sets no temperature and no token limit, since each has models
/// that reject it.
pub(super) fn completion(server: &Server, system: &str, user: &Value, properties: Value) -> Value {
    let required: Vec<_> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    let format =
        json!({ "type": "json_schema", "json_schema": { "name": "answers", "strict": true, "schema": schema } });
    let messages = json!([{ "role": "system", "content": system }, { "role": "user", "content": user.to_string() }]);
    let mut body = json!({ "model": server.model, "messages": messages, "response_format": format });
    if let Some(effort) = &server.reasoning {
        body["reasoning_effort"] = effort.as_str().into();
    }
    body
}

pub(super) fn ran_out_of_tokens(reply: &Value) -> bool {
    reply["choices"][0]["finish_reason"] == "length"
}

/// The JSON object that the model wrote.
pub(super) fn content(reply: &Value) -> Result<Map<String, Value>, String> {
    let choice = &reply["choices"][0];
    let text = text(&choice["message"]);
    let bare = FENCED.captures(&text).and_then(|found| found.get(1)).map_or(text.as_str(), |inner| inner.as_str());
    match (choice["finish_reason"].as_str(), serde_json::from_str(bare)) {
        (Some(reason @ ("content_filter" | "refusal" | "error")), _) => {
            Err(format!("the server stopped the reply (finish_reason {reason}) {text}"))
        }
        (_, Ok(object)) => Ok(object),
        (Some("length"), _) => Err(format!("the model ran out of tokens (finish_reason length) {text}")),
        _ if text.is_empty() => Err("the reply holds no message".to_owned()),
        _ => Err(format!("the message is not a JSON object: {text}")),
    }
}

/// What a message says or refuses, without the parts that hold the model's reasoning.
fn text(message: &Value) -> String {
    match &message["content"] {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Array(parts) => {
            let said = parts.iter().filter(|part| part["type"] == "text" || part["type"] == "refusal");
            said.filter_map(|part| part["text"].as_str().or(part["refusal"].as_str())).collect()
        }
        _ => message["refusal"].as_str().unwrap_or_default().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 256, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_choice_is_taken_only_for_the_one_option_that_it_spells(
            keys in prop::collection::btree_set("[aAb1`]{1,3}", 2..12),
            choice in "[aAbB1`]{0,3}",
            fenced: bool,
        ) {
            let options: Vec<_> = keys.iter().map(|key| (key.clone(), String::new())).collect();
            let question = Question { name: "q".to_owned(), ask: String::new(), rules: "", options };
            let object = json!({ "q": choice }).to_string();
            let text = if fenced { format!("```json\n{object}\n```") } else { object };
            let reply = json!({ "choices": [{ "message": { "content": text } }] });
            let taken = answer(&reply, &question).ok().map(|answer| &question.options[answer.place].0);
            let alike: Vec<_> = keys.iter().filter(|key| key.eq_ignore_ascii_case(&choice)).collect();
            prop_assert_eq!(taken, keys.get(&choice).or(alike.first().copied().filter(|_| alike.len() == 1)));
        }
    }
}
