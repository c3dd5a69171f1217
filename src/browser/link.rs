//! The one connection to a browser: matches replies to calls, and hands each event to its context.

use std::collections::HashMap;
use std::future::Future;
use std::sync::{Arc, Weak};

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::target::DetachFromTargetParams;
use chromiumoxide::cdp::js_protocol::runtime::RunIfWaitingForDebuggerParams;
use chromiumoxide::types::{CallId, Message, MethodId};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::wire::{BrowserEvent, Wire};

#[derive(Clone, Debug)]
pub(super) enum CallError {
    /// The browser is gone.
    Closed,
    /// The call was refused, or its target went away before it answered.
    Refused(String),
}

/// Hears the events of one browser context, on the connection's task.
pub(super) trait Listener: Send + Sync {
    fn hear(self: Arc<Self>, event: &BrowserEvent);
}

type Responder = oneshot::Sender<Result<Value, CallError>>;

enum Dispatch {
    Call { method: MethodId, session: Option<String>, params: Value, answer: Responder },
    Route { context: String, tabs: Weak<dyn Listener> },
    Close,
}

#[derive(Clone)]
pub(super) struct Link(mpsc::UnboundedSender<Dispatch>);

impl Link {
    pub(super) fn new(wire: Wire) -> Self {
        let (sender, orders) = mpsc::unbounded_channel();
        let link = Self(sender);
        let pump = Pump { link: link.clone(), pending: HashMap::new(), routes: HashMap::new() };
        tokio::spawn(pump.run(wire, orders));
        link
    }

    /// Sends at once and in order, whether or not the reply is awaited.
    pub(super) fn send<C: Command>(
        &self,
        session: Option<&str>,
        command: C,
    ) -> impl Future<Output = Result<Value, CallError>> + Send + use<C> {
        let (answer, reply) = oneshot::channel();
        let params = serde_json::to_value(&command).unwrap_or_default();
        let _ = self.0.send(Dispatch::Call {
            method: command.identifier(),
            session: session.map(Into::into),
            params,
            answer,
        });
        async { reply.await.unwrap_or(Err(CallError::Closed)) }
    }

    /// For a command whose reply does not matter.
    pub(super) fn tell(&self, session: Option<&str>, command: impl Command) {
        drop(self.send(session, command));
    }

    /// From now on, the targets of that browser context belong to these tabs.
    pub(super) fn route(&self, context: &str, tabs: Arc<dyn Listener>) {
        let _ = self.0.send(Dispatch::Route { context: context.to_owned(), tabs: Arc::downgrade(&tabs) });
    }

    /// Lets a target that was paused for us run on without us.
    pub(super) fn release(&self, attached: &BrowserEvent) {
        let (link, parent, session) =
            (self.clone(), attached.session_id.clone(), attached.text("/sessionId").to_owned());
        let resumed = self.send(Some(&session), RunIfWaitingForDebuggerParams {});
        tokio::spawn(async move {
            let _ = resumed.await;
            link.tell(parent.as_deref(), DetachFromTargetParams { session_id: Some(session.into()) });
        });
    }

    pub(super) fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    pub(super) async fn closed(&self) {
        self.0.closed().await;
    }

    pub(super) fn close(&self) {
        let _ = self.0.send(Dispatch::Close);
    }
}

struct Pump {
    link: Link,
    pending: HashMap<CallId, (Option<String>, Responder)>,
    /// By the id of a browser context or of a session.
    routes: HashMap<String, Weak<dyn Listener>>,
}

impl Pump {
    async fn run(mut self, mut wire: Wire, mut orders: mpsc::UnboundedReceiver<Dispatch>) {
        loop {
            tokio::select! {
                biased;
                order = orders.recv() => match order {
                    Some(Dispatch::Call { method, session, params, answer }) => {
                        let Some(id) = wire.send(method, session.clone(), params).await else {
                            orders.close();
                            break;
                        };
                        self.pending.insert(id, (session, answer));
                    }
                    Some(Dispatch::Route { context, tabs }) => {
                        self.routes.retain(|_, tabs| tabs.strong_count() > 0);
                        self.routes.insert(context, tabs);
                    }
                    Some(Dispatch::Close) | None => break,
                },
                message = wire.next() => match message {
                    Some(message) => self.receive(message),
                    None => break,
                },
            }
        }
        // Whoever learns of the end from a failed call must already find the link closed.
        orders.close();
    }

    /// An event takes effect before any later reply is seen.
    fn receive(&mut self, message: Message<BrowserEvent>) {
        match message {
            Message::Response(response) => {
                let Some((_, answer)) = self.pending.remove(&response.id) else { return };
                let refusal = response.error.map(|error| CallError::Refused(error.message));
                let _ = answer.send(refusal.map_or(Ok(response.result.unwrap_or_default()), Err));
            }
            Message::Event(event) => self.dispatch(&event),
        }
    }

    fn dispatch(&mut self, event: &BrowserEvent) {
        let subject = event.text("/sessionId");
        let route = match event.method.as_str() {
            "Target.attachedToTarget" if event.session_id.is_none() => event.text("/targetInfo/browserContextId"),
            "Target.detachedFromTarget" => subject,
            _ => event.session(),
        };
        let tabs = self.routes.get(route).and_then(Weak::upgrade);
        if let Some(tabs) = &tabs {
            Arc::clone(tabs).hear(event);
        }
        match (event.method.as_str(), tabs) {
            ("Target.attachedToTarget", Some(tabs)) => {
                drop(self.routes.insert(subject.to_owned(), Arc::downgrade(&tabs)))
            }
            ("Target.attachedToTarget", None) => self.link.release(event),
            ("Target.detachedFromTarget", _) => {
                self.routes.remove(subject);
                self.abandon(subject);
            }
            ("Inspector.targetCrashed", _) => self.abandon(event.session()),
            _ => {}
        }
    }

    /// Chromium never answers the calls that were pending on a target when it went away.
    fn abandon(&mut self, session: &str) {
        for (_, (_, answer)) in self.pending.extract_if(|_, (called, _)| called.as_deref() == Some(session)) {
            let _ = answer.send(Err(CallError::Refused("the page went away".to_owned())));
        }
    }
}
