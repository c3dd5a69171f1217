//! Joins the reads of a page's frames into one redacted observation.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::context::{Context, FRAME_LIMIT, Frame, explain};
use super::error::BrowserError;
use super::world::World;
use crate::page::{Element, Interest, Node, NodeId, Observation, Rect, Scroll};
use crate::text::Redactor;

/// In characters: a name or a run of text; a value or an address; the viewport's text.
const WORDS_LIMIT: usize = 160;
const VALUE_LIMIT: usize = 2000;
const PAGE_LIMIT: usize = 6000;
const HINT_LIMIT: usize = 24;
const FRAME_COUNT_LIMIT: usize = 40;
/// How long a page that shows nothing at all is given to render.
const BLANK_LIMIT: Duration = Duration::from_secs(3);

/// An observation, and what the loop needs to know about it.
pub(crate) struct Sight {
    pub page: Observation,
    /// Equal for two observations unless the page changed, its tickers aside.
    pub signature: u64,
    pub settling: Duration,
    pub reading: Duration,
}

#[derive(Deserialize)]
struct Read {
    url: String,
    origin: String,
    title: String,
    text: String,
    outline: Vec<OutlineEntry>,
    omitted: usize,
    /// For each selector.
    readable: Vec<bool>,
    scroll: Scroll,
    can_go_back: bool,
    busy: bool,
    /// Such as an action must wait for.
    has_timers: bool,
    signature: i64,
    read_ms: f64,
}

#[derive(Deserialize)]
struct OutlineEntry {
    /// Its parent counts from 1; 0 is the frame itself.
    node: Node,
    element: Option<Element>,
    frame: Option<Window>,
}

/// Where a child frame lies in its parent.
#[derive(Deserialize)]
struct Window {
    id: u64,
    #[serde(flatten)]
    placement: Placement,
    /// The part that is in view, in the child's own coordinates.
    shown: Value,
}

#[derive(Clone, Copy, Deserialize)]
struct Placement {
    x: f32,
    y: f32,
    scale: f32,
    covered: bool,
    behind: bool,
}

impl Placement {
    const TOP: Self = Self { x: 0.0, y: 0.0, scale: 1.0, covered: false, behind: false };

    fn inner(self, child: Self) -> Self {
        let (x, y) = (self.x + child.x * self.scale, self.y + child.y * self.scale);
        let (covered, behind) = (self.covered || child.covered, self.behind || child.behind);
        Self { x, y, scale: self.scale * child.scale, covered, behind }
    }

    fn rect(self, Rect { x, y, width, height }: Rect) -> Rect {
        let Self { scale, .. } = self;
        Rect { x: self.x + x * scale, y: self.y + y * scale, width: width * scale, height: height * scale }
    }
}

/// A node's id in the page, and the number of its document.
pub(super) fn split_id(id: NodeId) -> (u64, u64) {
    (id.0 & u64::from(u32::MAX), id.0 >> 32)
}

pub(super) fn join_id(world: &World, id: NodeId) -> NodeId {
    NodeId(world.document << 32 | id.0)
}

/// An observation in the making.
struct Assembly {
    page: Observation,
    request: Value,
    redactor: Redactor,
    hasher: DefaultHasher,
    reading: Duration,
}

impl Context {
    /// Waits for the page to answer the last action, then reads it.
    pub(crate) async fn observe(&mut self, interest: &Interest) -> Result<Sight, BrowserError> {
        let start = Instant::now();
        loop {
            let mut assembly = self.read_frames(interest).await?;
            if assembly.page.outline.len() > 1 || start.elapsed() > BLANK_LIMIT {
                self.note_error_page(&mut assembly);
                let Assembly { mut page, hasher, reading, .. } = assembly;
                page.name_fields_in_tables();
                let settling = start.elapsed().saturating_sub(reading);
                return Ok(Sight { page, signature: hasher.finish(), settling, reading });
            }
            self.wait_for_change().await?;
        }
    }

    /// For a reader who will not look again: a page that says that more is coming gets a while longer.
    pub(crate) async fn observe_settled(&mut self, interest: &Interest) -> Result<Observation, BrowserError> {
        let start = Instant::now();
        loop {
            let page = self.observe(interest).await?.page;
            if !page.busy || start.elapsed() > BLANK_LIMIT {
                return Ok(page);
            }
            self.wait_for_change().await?;
        }
    }

    async fn read_frames(&mut self, interest: &Interest) -> Result<Assembly, BrowserError> {
        let redactor = self.tabs.options.redactor.clone();
        // The page counts UTF-16 units, of which a character may take two.
        let [words, value, page] = [WORDS_LIMIT, VALUE_LIMIT, PAGE_LIMIT].map(|limit| limit + 2 * redactor.longest());
        let mut request = json!(interest);
        request["limits"] = json!({ "words": words, "value": value, "page": page });
        let mut own = request.clone();
        own["foreseen"] = self.foreseen.request();
        let (world, read) = self.read_page::<Read>("observe", own).await?;
        self.last_action.left_timers = read.has_timers;
        let (busy, crossed_origins) =
            self.tabs.read(|state| (state.is_busy(), state.current().is_some_and(|tab| tab.crossed_origins)));
        let mut page = Observation::default();
        (page.document, page.scroll, page.busy) = (world.document, read.scroll, busy);
        page.can_go_back = read.can_go_back || crossed_origins;
        page.selectors = interest.selectors.iter().cloned().zip(read.readable.iter().copied()).collect();
        page.url = redactor.redact(&read.url).into_owned();
        page.title = clean(&redactor, &read.title, WORDS_LIMIT);
        let mut assembly = Assembly { page, request, redactor, hasher: DefaultHasher::new(), reading: Duration::ZERO };
        self.frames.clear();
        self.add_frame(&mut assembly, Frame { world, origin: String::new(), owner: None }, read, 0, Placement::TOP)
            .await;
        assembly.page.text = assembly.page.text.trim_end().chars().take(PAGE_LIMIT).collect();
        Ok(assembly)
    }

    async fn add_frame(&mut self, assembly: &mut Assembly, frame: Frame, read: Read, root: usize, at: Placement) {
        let (world, place) = (frame.world.clone(), self.frames.len());
        self.frames.push(Frame { origin: read.origin, ..frame });
        read.signature.hash(&mut assembly.hasher);
        assembly.reading += Duration::from_secs_f64(read.read_ms.max(0.0) / 1000.0);
        assembly.page.omitted += read.omitted;
        assembly.page.busy |= read.busy;
        assembly.page.text += &(clean(&assembly.redactor, &read.text, PAGE_LIMIT) + "\n");
        let mut nodes = vec![root];
        for entry in read.outline {
            let parent = nodes.get(entry.node.parent).copied().unwrap_or(root);
            let node = finish_node(Node { parent, ..entry.node }, &world, at, &assembly.redactor);
            let node = match entry.element {
                Some(element) => assembly.page.push_element(node, finish(element, &world, at, &assembly.redactor)),
                None => assembly.page.push(node),
            };
            nodes.push(node);
            if let Some(window) = entry.frame
                && let Some((child, read)) = self.read_child(&world, &window, assembly.request.clone()).await
            {
                let frame = Frame { world: child, origin: String::new(), owner: Some((place, window.id)) };
                Box::pin(self.add_frame(assembly, frame, read, node, at.inner(window.placement))).await;
            }
        }
    }

    /// `None` for a frame that cannot be read, which then shows as empty.
    async fn read_child(&mut self, parent: &World, window: &Window, mut request: Value) -> Option<(World, Read)> {
        if self.frames.len() >= FRAME_COUNT_LIMIT {
            return None;
        }
        let world = self.world_in(parent, window.id).await?;
        request["shown"] = window.shown.clone();
        request["frames"] = Value::Null;
        let read = self.tabs.run_within(FRAME_LIMIT, &world, "observe", request).await.ok()?;
        Some((world, read))
    }

    /// Chromium's error page has an address of its own, and in the headless shell no text.
    fn note_error_page(&self, assembly: &mut Assembly) {
        let failed = self
            .tabs
            .read(|state| state.current().and_then(|tab| Some((tab.unreachable.clone()?, tab.failure.clone()))));
        if let Some((url, cause)) = failed {
            assembly.page.url = self.redact(&url);
            assembly.page.text = format!("This page could not be loaded: {}", explain(&cause));
        }
    }
}

/// Redacts, then cuts. Where the page had to cut first, its last characters may be the start of a secret.
fn clean(redactor: &Redactor, text: &str, limit: usize) -> String {
    let (redacted, margin) = (redactor.redact(text), redactor.longest());
    let was_cut = margin > 0 && text.encode_utf16().count() >= limit + 2 * margin;
    let safe = if was_cut { redacted.chars().count().saturating_sub(margin) } else { limit };
    redacted.chars().take(limit.min(safe)).collect()
}

fn finish_node(mut node: Node, world: &World, at: Placement, redactor: &Redactor) -> Node {
    for piece in &mut node.pieces {
        (piece.id, piece.rect) = (join_id(world, piece.id), at.rect(piece.rect));
        piece.text = clean(redactor, &piece.text, WORDS_LIMIT);
    }
    // The pieces of a secret would each get past the redactor.
    if redactor.finds(&node.text) || redactor.finds(&node.long_text) {
        (node.pieces, node.spaced) = (Vec::new(), false);
    }
    let (text, long_text) = (clean(redactor, &node.text, WORDS_LIMIT), clean(redactor, &node.long_text, VALUE_LIMIT));
    Node {
        id: join_id(world, node.id),
        text,
        long_text,
        rect: at.rect(node.rect),
        behind: node.behind || at.behind,
        ..node
    }
}

fn finish(mut element: Element, world: &World, at: Placement, redactor: &Redactor) -> Element {
    let Element { name, text, placeholder, description, options, href, value, values, aliases, .. } = &mut element;
    let labels = options.iter_mut().map(|option| &mut option.label).chain(values).chain(aliases);
    for words in [name, text, placeholder, description].into_iter().chain(labels) {
        *words = clean(redactor, words, WORDS_LIMIT);
    }
    for long in std::iter::once(href).chain(value) {
        *long = clean(redactor, long, VALUE_LIMIT);
    }
    let hints = element.hints.iter().flat_map(|hints| hint_words(&clean(redactor, hints, VALUE_LIMIT))).collect();
    let (id, controls) = (join_id(world, element.id), element.controls.iter().map(|id| join_id(world, *id)).collect());
    Element { id, hints, controls, rect: at.rect(element.rect), covered: element.covered || at.covered, ..element }
}

/// `firstName icon-trash` gives `first`, `name`, `icon` and `trash`.
fn hint_words(source: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in source.chars() {
        if after_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.extend(if letter.is_alphabetic() { letter } else { ' ' }.to_lowercase());
    }
    let mut words: Vec<String> = Vec::new();
    for word in spaced.split_whitespace() {
        if words.len() < HINT_LIMIT && !words.iter().any(|known| known == word) {
            words.push(word.to_owned());
        }
    }
    words
}
