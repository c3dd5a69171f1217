//! Pictures of the page for the `screenshot` check, in CSS pixels.

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotParams, GetLayoutMetricsParams, Viewport};
use futures::future::join_all;

use super::bundle::bundle;
use super::context::{Context, FRAME_LIMIT};
use super::error::BrowserError;

pub(crate) struct Capture {
    pub png: Vec<u8>,
    /// Its top left corner, in the viewport.
    pub corner: (f64, f64),
    /// It may be compared, but never kept.
    pub may_show_secret: bool,
}

impl Context {
    /// Of the viewport, or of this rectangle in the viewport's coordinates, which may reach beyond it.
    pub(crate) async fn picture(&mut self, area: Option<[f64; 4]>) -> Result<Capture, BrowserError> {
        self.tabs.draw();
        let (session, shown_before) = (self.tabs.session(), self.may_show_secret().await?);
        let metrics = self.tabs.call(&session, GetLayoutMetricsParams {}).await?;
        let [left, top, across, down] = ["pageX", "pageY", "clientWidth", "clientHeight"]
            .map(|key| metrics["cssLayoutViewport"][key].as_f64().unwrap_or_default());
        let [x, y, width, height] = area.unwrap_or([0.0, 0.0, across, down]);
        let clip = Viewport {
            x: (left + x).round(),
            y: (top + y).round(),
            width: width.round().max(1.0),
            height: height.round().max(1.0),
            scale: 1.0 / self.tabs.options.emulation.device.scale.unwrap_or(1.0),
        };
        let corner = (clip.x - left, clip.y - top);
        let beyond = x < 0.0 || y < 0.0 || x + width > across || y + height > down;
        let capture = CaptureScreenshotParams {
            clip: Some(clip),
            capture_beyond_viewport: Some(beyond),
            optimize_for_speed: Some(true),
            ..Default::default()
        };
        self.hide_carets(true).await;
        let reply = self.tabs.call(&session, capture).await;
        self.hide_carets(false).await;
        let png = BASE64_STANDARD.decode(reply?["data"].as_str().unwrap_or_default());
        let png = png.map_err(|error| BrowserError::Failed(format!("the screenshot is unreadable: {error}")))?;
        Ok(Capture { png, corner, may_show_secret: shown_before || self.may_show_secret().await? })
    }

    async fn hide_carets(&self, hidden: bool) {
        let worlds: Vec<_> = self.tabs.read(|state| state.worlds.values().cloned().collect());
        let script = bundle(&[include_str!("scripts/caret.js"), &format!("hideCaret({hidden});")]);
        join_all(worlds.iter().map(|world| self.tabs.evaluate(FRAME_LIMIT, world, script.clone()))).await;
    }
}
