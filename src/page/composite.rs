//! Fields that are made of several controls, and that a person takes for one.

use super::wording::{self, DECREASE, INCREASE};
use super::{Block, Element, NameSource, Observation, Role};

/// How far above its parts a field's box and its label are looked for.
const LEVELS: usize = 4;
const LONGEST_LABEL: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompositeKind {
    /// Radio buttons, checkboxes, options or tabs that lie open on the page.
    Choices,
    /// A row of stars.
    Rating,
    /// A number between two buttons: its parts are the one that takes away, and the one that adds.
    Stepper,
    /// A date or a time with a control for each of its units.
    Segments,
    /// The two ends of a range.
    Pair,
}

#[derive(Clone, Debug)]
pub(crate) struct Composite {
    pub node: usize,
    pub kind: CompositeKind,
    /// The nodes of its controls.
    pub parts: Vec<usize>,
}

/// What one control of a date or a time holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Meridiem,
}

impl Unit {
    pub(crate) fn of(element: &Element) -> Option<Self> {
        const WORDS: [(Unit, &[&str]); 7] = [
            (Unit::Year, &["year", "yyyy"]),
            (Unit::Month, &["month"]),
            (Unit::Day, &["day", "dd"]),
            (Unit::Hour, &["hour", "hours", "hh"]),
            (Unit::Minute, &["minute", "minutes"]),
            (Unit::Second, &["second", "seconds", "ss"]),
            (Unit::Meridiem, &["am/pm", "meridiem"]),
        ];
        if !element.is_field() || element.has_native_picker() {
            return None;
        }
        // Its name may go on with that of the whole field.
        let lead = element.name.split([',', ' ']).next().unwrap_or_default().to_lowercase();
        let named = WORDS.iter().find(|(_, words)| words.contains(&lead.as_str())).map(|(unit, _)| *unit);
        let bounded = || match (element.bounds.min.as_str(), element.bounds.max.as_str()) {
            _ if element.role != Role::Spinbutton || element.kind == "number" => None,
            ("0", "23") => Some(Self::Hour),
            ("0", "59") => Some(Self::Minute),
            (_, "9999") => Some(Self::Year),
            ("1", "28" | "29" | "30" | "31") => Some(Self::Day),
            _ => None,
        };
        named.or_else(bounded)
    }
}

impl Observation {
    pub(crate) fn parts_of(&self, composite: &Composite) -> Vec<&Element> {
        composite.parts.iter().filter_map(|&part| self.control_at(part)).collect()
    }

    pub(crate) fn composites(&self) -> Vec<Composite> {
        let is_box = |it: &Element| it.role == Role::Checkbox && self.enclosing(it.node, Block::Row).is_none();
        let is_toggle_button = |it: &Element| it.role == Role::Button && it.selected.is_some();
        let mut found = Vec::new();
        self.group(CompositeKind::Rating, is_star, &mut found);
        self.group(CompositeKind::Segments, |it| Unit::of(it).is_some(), &mut found);
        self.group(CompositeKind::Pair, |it| it.role == Role::Slider, &mut found);
        self.group(CompositeKind::Choices, |it| it.role == Role::Radio, &mut found);
        self.group(CompositeKind::Choices, is_box, &mut found);
        self.group(CompositeKind::Choices, is_toggle_button, &mut found);
        for (list, part) in [(Role::Listbox, Role::Option), (Role::Tablist, Role::Tab)] {
            for node in (0..self.outline.len()).filter(|&at| self.outline[at].role == list && self.block(at).is_some())
            {
                let parts: Vec<usize> = self.controls_in(node).filter(|it| it.role == part).map(|it| it.node).collect();
                found.extend((!parts.is_empty()).then_some(Composite { node, kind: CompositeKind::Choices, parts }));
            }
        }
        found.retain(|composite| composite.kind != CompositeKind::Pair || composite.parts.len() == 2);
        found.extend(self.elements.iter().filter_map(|more| self.stepper(more)));
        found
    }

    /// The smallest boxes that hold several such controls and no other field. A range's ends share one that is
    /// declared a group.
    fn group(&self, kind: CompositeKind, is_part: impl Fn(&Element) -> bool, found: &mut Vec<Composite>) {
        let mut taken_until = 0;
        for first in self.elements.iter().filter(|it| is_part(it)) {
            if first.node < taken_until || found.iter().any(|known| known.parts.contains(&first.node)) {
                continue;
            }
            let parts =
                |node: usize| self.controls_in(node).filter(|it| is_part(it)).map(|it| it.node).collect::<Vec<_>>();
            let is_pure = |node: &usize| self.controls_in(*node).all(|it| is_part(it) || !it.holds_value());
            let is_declared = |node: &usize| matches!(self.outline[*node].role, Role::Group | Role::Radiogroup);
            let around: Vec<usize> = self
                .ancestors(first.node)
                .take(LEVELS)
                .take_while(is_pure)
                .filter(|&at| at != 0 && parts(at).len() > 1)
                .collect();
            let mut declared = around.iter().copied().filter(is_declared);
            let declared = if kind == CompositeKind::Segments { declared.next_back() } else { declared.next() };
            let Some(node) = declared.or(around.first().copied()) else { continue };
            taken_until = self.subtree(node).end;
            found.push(Composite { node, kind, parts: parts(node) });
        }
    }

    fn stepper(&self, more: &Element) -> Option<Composite> {
        let presses =
            |it: &Element| matches!(it.role, Role::Button | Role::Clickable) && self.controls_in(it.node).count() == 1;
        if !presses(more) || !wording::says(more, INCREASE) {
            return None;
        }
        self.ancestors(more.node).take(2).filter(|&node| node != 0 && self.subtree(node).len() < 16).find_map(|node| {
            let takes_away = |it: &&Element| presses(it) && it.id != more.id && wording::says(it, DECREASE);
            let fewer = self.controls_in(node).find(takes_away)?;
            let stepper = Composite { node, kind: CompositeKind::Stepper, parts: vec![fewer.node, more.node] };
            let is_typed = self.controls_in(node).any(|it| it.editable);
            self.count(&stepper).filter(|_| !is_typed).map(|_| stepper)
        })
    }

    /// The number that a stepper shows.
    pub(crate) fn count(&self, stepper: &Composite) -> Option<f64> {
        self.subtree(stepper.node).find_map(|at| {
            self.element_at(at).and_then(|it| it.value.as_deref()).unwrap_or(self.own_text(at)).parse().ok()
        })
    }

    /// What a person would call the field, the likeliest first: the label of a box that holds no other field, a text
    /// in such a box, or the text before it.
    pub(crate) fn labels_of(&self, Composite { node, parts, .. }: &Composite) -> Vec<&str> {
        let is_own = |at: &usize| self.controls_in(*at).all(|it| !it.holds_value() || self.holds(*node, it.node));
        let boxes: Vec<usize> = self.lineage(*node).take(LEVELS).take_while(|at| *at != 0 && is_own(at)).collect();
        let names_part = |text: &str| {
            let mut parts = parts.iter().filter_map(|&part| self.control_at(part));
            parts.any(|part| part.checked.is_some() && part.name == text)
        };
        let is_label = |at: &usize| {
            let text = self.own_text(*at);
            self.is_text(*at)
                && text.len() <= LONGEST_LABEL
                && text.contains(char::is_alphabetic)
                && !names_part(text)
                && !parts.iter().any(|&part| self.holds(part, *at))
        };
        let mut labels: Vec<&str> = boxes.iter().map(|&at| self.words(at)).filter(|label| !label.is_empty()).collect();
        let inside = boxes.iter().find_map(|&around| (around..parts[0]).find(is_label));
        let outermost = boxes.last().copied().unwrap_or(*node);
        let before = (0..outermost).rev().find(|&at| self.block(at).is_none()).filter(is_label);
        labels.extend(inside.or(before).map(|at| self.own_text(at)));
        // The ends of a range often carry its label themselves.
        let first = self.control_at(parts[0]).filter(|first| first.role == Role::Slider);
        labels.extend(first.filter(|it| it.name_source == NameSource::Accessible).map(|it| it.name.as_str()));
        labels
    }
}

fn is_star(element: &Element) -> bool {
    let looks = element.hints.iter().any(|hint| ["star", "rating", "rate"].contains(&hint.as_str()));
    !element.is_field()
        && element.is_control()
        && ((looks && element.visible_text().is_empty()) || ["★", "☆"].contains(&element.visible_text()))
}
