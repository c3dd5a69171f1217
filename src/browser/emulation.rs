//! Tells pages of a device, a place and a time that are not the machine's.

use chromiumoxide::cdp::browser_protocol::emulation::{
    MediaFeature, SetDeviceMetricsOverrideParams, SetEmulatedMediaParams, SetGeolocationOverrideParams,
    SetLocaleOverrideParams, SetTimezoneOverrideParams, SetTouchEmulationEnabledParams, SetUserAgentOverrideParams,
};
use chromiumoxide::cdp::browser_protocol::page::AddScriptToEvaluateOnNewDocumentParams;
use jiff::Timestamp;
use serde_json::json;

use super::bundle::bundle;
use super::context::Context;
use super::error::BrowserError;
use super::tabs::Tabs;
use super::wire::Untyped;
use crate::page::{Modifiers, PERMISSIONS};

impl Tabs {
    /// A tab whose pixels nobody needs has a window of one pixel on its viewport. Its page is laid out, gets its
    /// frames and takes input as any other does, and the browser is spared the drawing.
    fn size_tab(&self, session: &str) {
        let ((width, height), device) = (self.options.viewport, &self.options.emulation.device);
        let undrawn = self.read(|state| state.undrawn);
        let screen = |side: u32| device.mobile.then_some(side.into());
        let metrics = SetDeviceMetricsOverrideParams {
            screen_width: screen(width),
            screen_height: screen(height),
            dont_set_visible_size: Some(undrawn),
            ..SetDeviceMetricsOverrideParams::new(width, height, device.scale.unwrap_or(1.0), device.mobile)
        };
        self.tell(session, metrics);
        if undrawn {
            self.tell(session, Untyped("Emulation.setVisibleSize", json!({ "width": 1, "height": 1 })));
        }
    }

    /// From now on, every tab is drawn whole.
    pub(super) fn draw(&self) {
        if self.change(|state| std::mem::take(&mut state.undrawn)) {
            let sessions: Vec<_> = self.read(|state| state.tabs.iter().map(|tab| tab.session.clone()).collect());
            sessions.iter().for_each(|session| self.size_tab(session));
        }
    }

    pub(super) fn emulate_in_tab(&self, session: &str) {
        self.size_tab(session);
        if let Some((latitude, longitude)) = self.options.emulation.geolocation {
            let (latitude, longitude) = (Some(latitude), Some(longitude));
            self.tell(
                session,
                SetGeolocationOverrideParams { latitude, longitude, accuracy: Some(0.0), ..Default::default() },
            );
        }
    }

    /// For a tab, and for each frame that has a process of its own.
    pub(super) fn emulate_in_frames(&self, session: &str) {
        let (emulation, locale) = (&self.options.emulation, || Some(self.options.locale.clone()));
        self.tell(session, SetTimezoneOverrideParams::new(&self.options.timezone));
        self.tell(session, SetLocaleOverrideParams { locale: locale() });
        let mut agent = emulation.device.user_agent.clone().unwrap_or_default();
        if emulation.device.mobile {
            agent = agent.replace("%s", self.product.rsplit('/').next().unwrap_or_default());
        }
        self.tell(
            session,
            SetUserAgentOverrideParams { accept_language: locale(), ..SetUserAgentOverrideParams::new(agent) },
        );
        if emulation.device.touch {
            self.tell(session, SetTouchEmulationEnabledParams::new(true));
        }
        if let Some(scheme) = &emulation.color_scheme {
            let features = Some(vec![MediaFeature::new("prefers-color-scheme", scheme)]);
            self.tell(session, SetEmulatedMediaParams { features, media: None });
        }
        if let Some(script) = self.clock_script() {
            let script = AddScriptToEvaluateOnNewDocumentParams::new(script);
            self.tell(session, AddScriptToEvaluateOnNewDocumentParams { run_immediately: Some(true), ..script });
        }
    }

    pub(super) fn clock_script(&self) -> Option<String> {
        let offset = self.read(|state| state.clock_offset_ms)?;
        Some(bundle(&[include_str!("scripts/clock.js"), &format!("shiftClock({offset});")]))
    }
}

impl Context {
    pub(super) async fn grant_permissions(&self) -> Result<(), BrowserError> {
        let wanted = &self.tabs.options.emulation.permissions;
        let granted = PERMISSIONS.iter().filter(|(name, _)| wanted.iter().any(|wanted| wanted == name));
        let permissions: Vec<&str> = granted.flat_map(|(_, types)| *types).copied().collect();
        if !permissions.is_empty() {
            let grant = json!({ "permissions": permissions, "browserContextId": self.lease.id });
            self.tabs.call("", Untyped("Browser.grantPermissions", grant)).await?;
        }
        Ok(())
    }

    /// It is this time now for the pages that load from here on. Call it once, before the first of them.
    pub(crate) async fn set_clock(&self, time: Timestamp) -> Result<(), BrowserError> {
        self.tabs
            .change(|state| state.clock_offset_ms = Some(time.as_millisecond() - Timestamp::now().as_millisecond()));
        let script = AddScriptToEvaluateOnNewDocumentParams::new(self.tabs.clock_script().unwrap_or_default());
        Ok(self.tabs.call(&self.tabs.session(), script).await.map(drop)?)
    }

    /// The answer to `prompt()` from now on. Without one, it is the page's own default.
    pub(crate) fn answer_prompts(&self, text: Option<String>) {
        self.tabs.change(|state| state.prompt_text = text);
    }

    pub(super) fn has_touch(&self) -> bool {
        self.tabs.options.emulation.device.touch
    }

    pub(super) async fn tap(&self, x: f64, y: f64, modifiers: Modifiers) {
        // The typed command leaves out an empty list of points, and is then refused.
        let touch = |kind: &str, points| {
            let event = json!({ "type": kind, "touchPoints": points, "modifiers": modifiers.bits() });
            self.tabs.send(&self.tabs.session(), Untyped("Input.dispatchTouchEvent", event))
        };
        self.deliver([touch("touchStart", json!([{ "x": x, "y": y }])), touch("touchEnd", json!([]))]).await;
    }
}
