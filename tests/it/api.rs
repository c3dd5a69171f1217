//! The public API, on a real page.

use axum::response::Html;
use jev_run::{Agent, BoxError, Choice, Decider, Step, Stop, View};

const PAGE: &str = "<label>Password <input id=p type=password></label>
    <label>Plan <select id=s><option>Free<option>Team</select></label> <button disabled>Delete</button>
    <button onclick='o.textContent = `joined ${s.value} with ${p.value}, ${p.value.length} long`'>Join</button><p id=o></p>";

async fn serve() -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(async || Html(PAGE))).into_future());
    url
}

/// Fills the form, then clicks the button that the goal names.
struct Joiner;

impl Decider for Joiner {
    async fn decide<'a>(&mut self, view: View<'a>) -> Result<Choice<'a>, BoxError> {
        let named =
            |name: &str| view.elements().find(|element| element.name() == name).ok_or(format!("no {name} here"));
        Ok(match view.history().len() {
            0 => Choice::type_text(named("Password")?, view.inputs().next().ok_or("no input")?.1),
            1 => Choice::select(named("Plan")?, named("Plan")?.options().position(|it| it == "Team").unwrap()),
            2 => Choice::click(named(&view.goal())?),
            _ => Choice::done(),
        })
    }
}

async fn start(url: &str, goal: &str) -> Agent {
    Agent::builder(url, goal).secret_input("Password", "plum-kettle").decider(Joiner).start().await.unwrap()
}

#[tokio::test]
async fn a_callers_own_decider_steps_through_a_real_page() {
    let url = serve().await;
    let mut agent = start(&url, "Join").await;
    let Step::Acted(first) = agent.step().await.unwrap() else { panic!() };
    assert!(first.starts_with("TYPE_TEXT") && !first.contains("plum"), "{first}");
    // It can move between threads.
    let (stop, mut agent) = tokio::spawn(async move { (agent.run().await, agent) }).await.unwrap();
    assert_eq!(stop.unwrap(), Stop::Done);
    assert_eq!(agent.step().await.unwrap(), Step::Stopped(Stop::Done));
    assert!(agent.text().await.unwrap().contains("joined Team with ${secret.INPUT_1}, 11 long"));
    assert_eq!(agent.url().await.unwrap(), url);
    agent.close().await;
}

#[tokio::test]
async fn a_deciders_error_and_a_choice_that_is_not_on_offer_are_errors() {
    let url = serve().await;
    for (goal, message) in [("Leave", "no Leave here"), ("Delete", "not on offer")] {
        let mut agent = start(&url, goal).await;
        let error = agent.run().await.unwrap_err().to_string();
        agent.close().await;
        assert!(error.contains(message), "{error}");
    }
    assert!(Agent::builder("localhost", "Join").decider(Joiner).start().await.is_err());
}
