//! Why a target was not found, and sentences to paste in its place.

use super::name::names_of;
use super::search::has_bad_selector;
use super::{Describer, Finder, Locator, Miss, Noun, Step, Templates};
use crate::page::{Block, Element, Goal, Observation, Role, Spot};

const CANDIDATES: usize = 6;
const NEAREST: usize = 3;

pub(crate) struct Adviser<'a> {
    finder: Finder<'a>,
    goal: &'a Goal,
    templates: Templates,
}

impl<'a> Adviser<'a> {
    pub(crate) fn new(page: &'a Observation, goal: &'a Goal) -> Self {
        Self { finder: Finder::new(page), goal, templates: Templates::new(goal, &[]) }
    }

    /// The lines of a message that offer these sentences.
    pub(crate) fn offer(sentences: &[String]) -> String {
        let lines: String = sentences.iter().map(|sentence| format!("\n    {sentence}")).collect();
        if lines.is_empty() { lines } else { format!("\n  perhaps one of these, under `do`:{lines}") }
    }

    fn describe(&self, spot: Spot) -> Locator {
        Describer { finder: &self.finder, goal: self.templates.spoken(), today: self.goal.today }.describe(spot)
    }

    /// The sentence that does to the element what its kind is for.
    pub(crate) fn sentence(&self, element: &Element, value: Option<&str>) -> String {
        let (target, text) = (self.describe(element.into()), value.unwrap_or("…").to_owned());
        let step = match element.checked {
            Some(checked) if !element.role.is_menu_item() => {
                Step::Tick { target, on: !checked || element.role == Role::Radio }
            }
            _ if element.kind == "file" => Step::Upload { file: text, target },
            _ if element.editable
                && matches!(element.role, Role::Textbox | Role::Searchbox)
                && !element.has_native_picker() =>
            {
                Step::Type { text, target }
            }
            _ if element.is_field() => Step::Set { target, values: vec![text] },
            _ => Step::click(target),
        };
        self.templates.written(&step).to_string()
    }

    /// What was found instead, and the step with a target that fits each candidate.
    pub(crate) fn explain(&self, step: &Step, miss: &Miss) -> (String, Vec<String>) {
        let page = self.finder.page;
        let locator = self.templates.written_locator(&miss.locator);
        let with = |spot: &Spot| {
            let target = self.describe(*spot);
            let step = step.map_targets(|own| if *own == miss.locator { target.clone() } else { own.clone() });
            self.templates.written(&step).to_string()
        };
        let is_hidden = || !Finder::seeing_behind(page).resolve(&miss.locator).is_empty();
        let (reason, spots) = match &miss.fits[..] {
            _ if has_bad_selector(page, &miss.locator) => (format!("{locator} has no valid CSS selector"), Vec::new()),
            [_, ..] if matches!(step.core(), Step::WaitUntilGone(it) if *it == miss.locator) => {
                (format!("{locator} is still there"), Vec::new())
            }
            [] if is_hidden() => return (format!("{locator} is behind {}", self.cover()), self.on_top()),
            [] => (format!("nothing fits {locator}"), self.nearest(&miss.locator)),
            fits => (format!("{} things fit {locator}, where exactly one must", fits.len()), fits.to_vec()),
        };
        (reason, spots.iter().take(CANDIDATES).map(with).collect())
    }

    fn cover(&self) -> String {
        let page = self.finder.page;
        let is_open = |at: &usize| page.block(*at) == Some(Block::Dialog) && !page.outline[*at].behind;
        match (0..page.outline.len()).rfind(is_open).map(|dialog| page.title(dialog)) {
            Some(Some(title)) => format!("the dialog \"{title}\""),
            Some(None) => "a dialog".to_owned(),
            None => "something that covers the page".to_owned(),
        }
    }

    /// Sentences for the buttons of whatever lies over the page.
    pub(crate) fn on_top(&self) -> Vec<String> {
        let page = self.finder.page;
        let floats = |it: &Element| {
            page.lineage(it.node).any(|at| page.outline[at].floats || page.block(at) == Some(Block::Dialog))
        };
        let buttons = page.controls_in(0).filter(|it| !it.covered && !it.disabled && !it.holds_value() && floats(it));
        buttons.rev().take(NEAREST).map(|button| self.sentence(button, None)).collect()
    }

    fn nearest(&self, locator: &Locator) -> Vec<Spot> {
        let page = self.finder.page;
        let anywhere = Locator { thing: super::Thing { ordinal: None, ..locator.thing.clone() }, places: Vec::new() };
        let elsewhere = self.finder.resolve(&anywhere);
        if !elsewhere.is_empty() {
            return elsewhere;
        }
        let wanted = locator.thing.name.as_ref().map_or(String::new(), |name| name.text.to_lowercase());
        let likeness = |text: &str| strsim::sorensen_dice(&wanted, &text.to_lowercase());
        let area = self.finder.area(&locator.places);
        let merit = |at: usize| {
            let (names, is_kind) = match (page.control_at(at), locator.thing.noun) {
                (Some(control), Noun::Field) => (names_of(control), control.holds_value()),
                (Some(control), noun) => (names_of(control), noun == Noun::Control || noun == Noun::Role(control.role)),
                (None, Noun::Field) => return None,
                (None, noun) if page.is_text(at) && !page.outline[at].labels => {
                    (vec![page.words(at)], noun == Noun::Text)
                }
                (None, _) => return None,
            };
            let likeness = names.into_iter().map(likeness).fold(0.0, f64::max);
            let bonus = f64::from(is_kind) * 0.4 + f64::from(area.has(at)) * 0.2;
            (!page.outline[at].behind && (is_kind || likeness > 0.5)).then_some((likeness + bonus, at))
        };
        let mut ranked: Vec<(f64, usize)> = (1..page.outline.len()).filter_map(merit).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().take(NEAREST).map(|(_, at)| page.spot(at)).collect()
    }
}
