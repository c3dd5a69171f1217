//! The same questions, put to an OpenAI-compatible chat model.

use serde_json::{Map, Value, json};

use super::Server;
use super::question::{Answer, Question, RULES, Survey};

const FORMAT: &str = "Reply with one JSON object and nothing else. For each question it has the question's name as a \
    key, and the key of the chosen criterion as a string value.";

pub(super) fn request(server: &Server, survey: &Survey) -> Value {
    let each = |entry: &dyn Fn(&Question) -> Value| -> Value {
        survey.open_questions().map(|question| (question.name.clone(), entry(question))).collect()
    };
    let keys = |question: &Question| question.options.iter().map(|(key, _)| key.as_str()).collect::<Value>();
    let schema = json!({
        "type": "object",
        "properties": each(&|question| json!({ "type": "string", "enum": keys(question) })),
        "required": survey.open_questions().map(|question| question.name.as_str()).collect::<Value>(),
        "additionalProperties": false,
    });
    let questions = each(&|question| json!({ "instructions": question.ask, "criteria": question.criteria() }));
    completion(
        server,
        &format!("{RULES}\n{}\n\n{FORMAT}", survey.brief),
        &json!({ "state": survey.state, "questions": questions }),
        json!({ "type": "json_schema", "json_schema": { "name": "answers", "strict": true, "schema": schema } }),
    )
}

pub(super) fn answer(reply: &Value, question: &Question) -> Result<Answer, String> {
    let place = question.place(content(reply)?.get(&question.name).ok_or("it is missing")?)?;
    Ok(Answer::certain(question, place))
}

/// It sets no temperature and no token limit, since each has models that reject it.
pub(super) fn completion(server: &Server, system: &str, user: &Value, format: Value) -> Value {
    let messages = json!([{ "role": "system", "content": system }, { "role": "user", "content": user.to_string() }]);
    let mut body = json!({ "model": server.model, "messages": messages, "response_format": format });
    if let Some(effort) = &server.reasoning {
        body["reasoning_effort"] = effort.as_str().into();
    }
    body
}

/// The JSON object that the model wrote.
pub(super) fn content(reply: &Value) -> Result<Map<String, Value>, String> {
    let message = &reply["choices"][0]["message"];
    let text = message["content"].as_str().or(message["refusal"].as_str()).ok_or("the reply holds no message")?;
    serde_json::from_str(text).map_err(|_| format!("the message is not a JSON object: {text}"))
}
