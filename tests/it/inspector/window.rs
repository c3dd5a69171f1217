//! Recording in the browser's own window, whose user is played over a second DevTools connection.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use super::Inspector;
use super::recorder::{LOGIN, SELECT, lines, spot};
use crate::engine::remote::Remote;
use crate::project::Project;

struct Person {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    session: Value,
    calls: u64,
}

impl Person {
    fn at(remote: &Remote) -> Self {
        let (socket, _) = tungstenite::connect(format!("ws://127.0.0.1:{}{}", remote.port, remote.path)).unwrap();
        let mut person = Self { socket, session: Value::Null, calls: 0 };
        let targets = person.call("Target.getTargets", &json!({}));
        let page = targets["targetInfos"].as_array().unwrap().iter().find(|target| target["title"] == "Desk").unwrap();
        let attach = json!({ "targetId": page["targetId"], "flatten": true });
        person.session = person.call("Target.attachToTarget", &attach)["sessionId"].take();
        person
    }

    fn call(&mut self, method: &str, params: &Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params, "sessionId": self.session });
        call.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        self.socket.send(Message::text(call.to_string())).unwrap();
        loop {
            let mut reply: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
        }
    }

    fn mouse(&mut self, kind: &str, spot: &Value, count: u8) {
        let rect = &spot["rect"];
        let middle = |start: &str, size: &str| rect[start].as_f64().unwrap() + rect[size].as_f64().unwrap() / 2.0;
        let (x, y) = (middle("x", "width"), middle("y", "height"));
        self.call(
            "Input.dispatchMouseEvent",
            &json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": count }),
        );
    }

    fn click(&mut self, state: &Value, name: &str) {
        self.drag(state, name, name);
    }

    fn drag(&mut self, state: &Value, from: &str, to: &str) {
        self.mouse("mousePressed", spot(state, from), 1);
        self.mouse("mouseReleased", spot(state, to), 1);
    }

    fn type_keys(&mut self, text: &str) {
        for letter in text.chars() {
            let key = if letter == '\r' { "Enter".to_owned() } else { letter.to_string() };
            self.call("Input.dispatchKeyEvent", &json!({ "type": "keyDown", "key": key, "text": letter }));
            self.call("Input.dispatchKeyEvent", &json!({ "type": "keyUp", "key": key }));
        }
    }
}

#[test]
fn what_a_person_does_in_the_window_is_recorded_and_reaches_the_page_once() {
    let (remote, project) = (Remote::start(), Project::new());
    let rest = "<label>Size <select><option>Small<option>Large</select></label>
        <button onclick=\"location = `done.html?${++window.presses}`\">Finish</button><script>presses = 0</script>";
    project
        .page("index.html", &format!("{LOGIN}{rest}{SELECT}"))
        .page("done.html", "<label><input type=checkbox>Again</label>");
    let address = format!("http://127.0.0.1:{}", remote.port);
    let recorder = Inspector::with(&project, &["new", "/", "--serve", "site", "--cdp-url", &address]);
    let after = |last: &str| {
        recorder.state_when(last, |state| {
            state["busy"].is_null() && lines(state).last().is_some_and(|line| line.contains(last))
        })
    };
    let (start, mut person) = (recorder.idle(), Person::at(&remote));
    person.click(&start, "User");
    person.type_keys("ada");
    person.click(&start, "Password");
    person.type_keys("plum-kettle-48\r");
    after("Press");
    person.call("Runtime.evaluate", &json!({ "expression": "document.querySelector('select').focus()" }));
    person.type_keys("L");
    person.click(&after("Large"), "Team");
    person.click(&after("Team"), "Shipping");
    person.click(&after("Shipping"), "Finish");
    person.click(&after("Finish"), "Again");
    after("Again");
    let state = recorder.tell("check", "url: /done.html?1");
    let expected = [
        r#"Type "ada" into field "User""#,
        r#"Type "${secret.PASSWORD}" into field "Password""#,
        r#"Press "Enter" in field "Password""#,
        r#"Set field "Size" to "Large""#,
        r#"Set field "Team" to "Shipping""#,
        r#"Click button "Finish""#,
        r#"Tick checkbox "Again""#,
        "url: /done.html?1",
    ];
    assert_eq!(lines(&state), expected, "{}", state["problem"]);
    assert_eq!(recorder.save("desk.yaml")["proof"]["passed"], true);
}

#[test]
fn a_drag_and_what_is_done_in_a_frame_are_recorded_in_the_window() {
    let (remote, project) = (Remote::start(), Project::new());
    let page = "<title>Desk</title><p draggable=true>Parcel</p>
        <p ondragover='event.preventDefault()' ondrop=\"textContent = 'Loaded'\">Van</p><iframe title=Note src=note.html></iframe>";
    let note = "<label>Text <input id=words></label><button onclick='this.after(`Sent ${words.value}`)'>Send</button>";
    project.page("index.html", page).page("note.html", note);
    let address = format!("http://127.0.0.1:{}", remote.port);
    let recorder = Inspector::with(&project, &["new", "/", "--serve", "site", "--cdp-url", &address]);
    let (start, mut person) = (recorder.idle(), Person::at(&remote));
    person.drag(&start, "Parcel", "Van");
    recorder.state_when("the drag was recorded", |state| state["busy"].is_null() && state["done"] == 1);
    person.click(&start, "Text");
    person.type_keys("hi");
    person.click(&start, "Send");
    recorder.state_when("the click was recorded", |state| state["busy"].is_null() && state["done"] == 3);
    let expected = [
        r#"Drag text "Parcel" onto text "Van""#,
        r#"Type "hi" into field "Text" in frame "Note""#,
        r#"Click button "Send" in frame "Note""#,
        "text: Sent hi",
    ];
    assert_eq!(lines(&recorder.tell("check", "text: Sent hi")), expected);
}
