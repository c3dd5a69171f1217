//! Records an application's screens: its login, each start page, and what a control or two on each of those opens.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::Deserialize;
use url::Url;

use super::stored::{self, Recorded};
use crate::browser::{Browser, Context, ContextOptions, Launch, Payload};
use crate::page::wording::has_any;
use crate::page::{Action, Block, Element, Interest, Observation, Role};

/// Controls that are tried on each page, and how many of them are kept.
const TRIED: usize = 3;
const KEPT: usize = 2;

#[derive(Deserialize)]
struct App {
    login: Option<Login>,
    start: Vec<Start>,
}

#[derive(Deserialize)]
struct Login {
    path: String,
    username: Option<String>,
    password: String,
}

#[derive(Deserialize)]
struct Start {
    path: String,
    about: String,
    shows: String,
}

#[tokio::test]
#[ignore = "a tool: make corpus-record APP=NAME"]
async fn record() {
    let name = std::env::var("APP").expect("APP names a folder of benches/corpus/apps");
    let folder = stored::folder().join("apps").join(&name);
    let app: App = serde_yaml::from_str(&std::fs::read_to_string(folder.join("app.yaml")).unwrap()).unwrap();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut server =
        Command::new(folder.join("serve.sh")).arg(port.to_string()).stdout(Stdio::piped()).spawn().unwrap();
    let ready = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let base = Url::parse(ready.trim_start_matches("ready ")).unwrap();
    let browser = Browser::start(&Launch::default()).await.unwrap();
    let options = ContextOptions {
        viewport: (1280, 800),
        locale: "en-US".to_owned(),
        timezone: "UTC".to_owned(),
        accept_dialogs: false,
        emulation: Default::default(),
        storage: Default::default(),
        redactor: Default::default(),
    };
    let pages = Visitor { context: browser.open(options).await.unwrap(), base }.tour(&app).await;
    browser.close().await;
    Command::new("kill").arg(server.id().to_string()).status().unwrap();
    server.wait().unwrap();
    assert!(pages.len() >= app.start.len() / 2, "only {} pages loaded", pages.len());
    stored::write(&name, pages);
}

struct Visitor {
    context: Context,
    base: Url,
}

impl Visitor {
    async fn tour(&mut self, app: &App) -> Vec<Recorded> {
        let (mut pages, mut tried) = (Vec::new(), HashSet::new());
        if let Some(login) = &app.login {
            pages.extend(self.log_in(login).await.map(|page| Recorded { about: "The login form".to_owned(), page }));
        }
        for start in &app.start {
            let Some(page) = self.open(&start.path, &start.shows).await else { continue };
            let key = |it: &Element| (it.role, it.name.chars().take(12).collect::<String>(), it.hints.last().cloned());
            let mut openers: Vec<&Element> = page.controls_in(0).filter(|it| may_open(it)).collect();
            openers.sort_by_key(|it| (it.is_field(), page.enclosing(it.node, Block::Navigation).is_some()));
            openers.retain(|it| !tried.contains(&key(it)));
            openers.dedup_by_key(|it| key(it));
            let openers: Vec<_> = openers.into_iter().take(TRIED).map(key).collect();
            let (mut now, mut kept) = (Some(page.clone()), 0);
            pages.push(Recorded { about: start.about.clone(), page });
            for opener in openers {
                if kept == KEPT || !tried.insert(opener.clone()) {
                    continue;
                }
                if now.is_none() {
                    now = self.open(&start.path, &start.shows).await;
                }
                let Some(before) = now.take() else { break };
                let Some(control) = before.controls_in(0).find(|it| key(it) == opener) else { continue };
                let Some(after) = self.press(&before, control).await else { continue };
                if after.controls_in(0).filter(|it| before.find(it.id).is_none()).count() >= 2 {
                    kept += 1;
                    let about = format!("After a click on {} \"{}\"", control.role, control.name);
                    pages.push(Recorded { about, page: after });
                }
            }
        }
        pages
    }

    async fn open(&mut self, path: &str, shows: &str) -> Option<Observation> {
        self.context.goto(&Url::parse("about:blank").unwrap()).await.ok();
        self.context.goto(&self.base.join(path).unwrap()).await.ok();
        let start = Instant::now();
        loop {
            let page = self.settled().await?;
            let has_loaded = serde_json::to_string(&page).unwrap().to_lowercase().contains(&shows.to_lowercase());
            if has_loaded || start.elapsed() > Duration::from_secs(25) {
                return self.settled().await;
            }
        }
    }

    async fn settled(&mut self) -> Option<Observation> {
        tokio::time::sleep(Duration::from_millis(400)).await;
        self.context.observe_settled(&Interest::default()).await.ok()
    }

    async fn press(&mut self, page: &Observation, control: &Element) -> Option<Observation> {
        self.context.act(page, &Action::Click(control.index), Payload::default()).await.ok()?;
        self.settled().await
    }

    async fn log_in(&mut self, login: &Login) -> Option<Observation> {
        let form = self.open(&login.path, "\"kind\":\"password\"").await?;
        let password = form.elements.iter().find(|it| it.is_password())?;
        let user = form.elements.iter().rfind(|it| it.editable && it.node < password.node);
        let entries = user.zip(login.username.as_ref()).into_iter().chain([(password, &login.password)]);
        for (field, text) in entries {
            let page = self.settled().await?;
            let action = Action::TypeText(page.find(field.id)?.index, text.clone());
            self.context.act(&page, &action, Payload { text: text.clone(), file: None }).await.ok()?;
        }
        let page = self.settled().await?;
        self.context.act(&page, &Action::PressKey(crate::page::Chord::ENTER), Payload::default()).await.ok()?;
        self.settled().await;
        self.settled().await;
        Some(form)
    }
}

fn may_open(control: &Element) -> bool {
    let asks = ["new", "add", "create", "delete", "edit", "rename", "filter", "filters", "settings", "more"];
    let is_button = matches!(control.role, Role::Button | Role::Clickable) && !control.submits;
    !control.covered
        && !control.disabled
        && control.kind != "select"
        && (control.popup || control.expanded == Some(false) || (is_button && has_any(&control.name, &asks)))
}
