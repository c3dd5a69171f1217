//! A page as things that a step can aim at, and the texts by which they and their surroundings go.

use std::cell::OnceCell;

use crate::decide::local::english::{Class, FieldJob, Job, Label, VOCABULARY};
use crate::page::{Block, CompositeKind, Element, NameSource, Observation, Role, Spot};

/// A control that holds more nodes is a part of the layout that listens for presses, and its texts are their own.
const LARGEST_CONTROL: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Button,
    /// A button that declares a menu or a part that it shows.
    Opener,
    Link,
    Tab,
    MenuItem,
    Option,
    TreeItem,
    Clickable,
    Text,
    Checkbox,
    Radio,
    Textbox,
    Area,
    Search,
    Password,
    /// A number, a slider, a date, or a field of several controls.
    Quantity,
    Select,
    Combobox,
    File,
}

impl Kind {
    fn of(page: &Observation, element: &Element) -> Self {
        let searches = || {
            let label = Label::new(&format!("{} {}", element.name, element.placeholder));
            let is_alone = |form: usize| page.controls_in(form).filter(|it| it.editable).count() == 1;
            label.position("search").is_some() || page.enclosing(element.node, Block::Search).is_some_and(is_alone)
        };
        match (element.role, element.kind.as_str()) {
            (_, "select") => Self::Select,
            (_, "file") => Self::File,
            (_, "password") => Self::Password,
            (role, _) if role.is_menu_item() => Self::MenuItem,
            (Role::Radio, _) => Self::Radio,
            (Role::Option, _) => Self::Option,
            (Role::Treeitem, _) => Self::TreeItem,
            _ if element.checked.is_some() => Self::Checkbox,
            (Role::Slider | Role::Spinbutton, _) => Self::Quantity,
            _ if element.has_native_picker() => Self::Quantity,
            (_, "textarea" | "contenteditable" | "editor") if element.role != Role::Combobox => Self::Area,
            (Role::Searchbox, _) => Self::Search,
            _ if element.editable && !element.has_face && searches() => Self::Search,
            (Role::Combobox | Role::Listbox, _) => Self::Combobox,
            _ if element.is_field() => Self::Textbox,
            (Role::Tab, _) => Self::Tab,
            _ if element.popup || element.expanded.is_some() => Self::Opener,
            (Role::Link, _) => Self::Link,
            (Role::Button, _) => Self::Button,
            _ => Self::Clickable,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        const NAMES: [&str; 19] = [
            "button",
            "opener",
            "link",
            "tab",
            "menuitem",
            "option",
            "treeitem",
            "clickable",
            "text",
            "checkbox",
            "radio",
            "textbox",
            "area",
            "search",
            "password",
            "quantity",
            "select",
            "combobox",
            "file",
        ];
        NAMES[self as usize]
    }

    /// Kinds that are spoken of alike.
    pub(crate) fn family(self) -> &'static str {
        match self {
            Self::Text => "plain",
            Self::Select | Self::Combobox => "lists",
            _ if self.is_toggle() => "toggles",
            _ if self.is_field() => "fields",
            _ => "pressed",
        }
    }

    pub(crate) fn is_toggle(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio)
    }

    pub(crate) fn takes_text(self) -> bool {
        matches!(self, Self::Textbox | Self::Area | Self::Search | Self::Password)
    }

    pub(crate) fn is_field(self) -> bool {
        self.takes_text() || matches!(self, Self::Quantity | Self::Select | Self::Combobox)
    }
}

/// Where a caption comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Name,
    Placeholder,
    Tooltip,
    Alias,
    /// The text that comes just before it.
    Lead,
    /// Words of the markup.
    Hint,
    /// One of the texts in a control.
    Inner,
    /// What a field holds.
    Value,
    /// One of a native select.
    Option,
    Text,
    /// The label of a dialog, a section or another block.
    Container,
    /// The page's title, or what was opened to get here.
    Title,
}

impl Source {
    pub(crate) fn name(self) -> &'static str {
        [
            "name",
            "placeholder",
            "tooltip",
            "alias",
            "lead",
            "hint",
            "inner",
            "value",
            "option",
            "text",
            "container",
            "title",
        ][self as usize]
    }
}

pub(crate) struct Caption {
    pub spot: Spot,
    pub source: Source,
    pub label: Label,
    /// The target that goes by it.
    pub owner: Option<usize>,
}

pub(crate) struct Target<'a> {
    pub spot: Spot,
    pub kind: Kind,
    pub element: Option<&'a Element>,
    /// Its first caption.
    pub caption: Option<usize>,
}

/// Whether it is a button that may stand for a list of choices.
pub(super) fn looks_like_select(control: &Element) -> bool {
    let marks = ["select", "dropdown", "caret", "chevron", "arrow_drop_down", "▾", "▼"];
    let is_marked = control.hints.iter().any(|it| marks.contains(&it.as_str()))
        || marks[3..].iter().any(|it| control.name.contains(it));
    control.role == Role::Button
        && !control.submits
        && (control.popup || is_marked || control.name.parse::<u32>().is_ok())
}

/// The short text that a control follows, in a small box of their own. Where a list and a line follow one text, as a
/// dialling code and a number do, the text is the line's.
fn leading_text<'a>(page: &'a Observation, control: &Element) -> Option<&'a str> {
    let node = control.node;
    let around = page.ancestors(node).take(4).take_while(|&at| page.subtree(at).len() <= LARGEST_CONTROL).last()?;
    let is_in_list = |at: usize| {
        page.lineage(at)
            .take(3)
            .filter_map(|it| page.control_at(it))
            .any(|it| it.is_field() && !it.editable && has_weak_name(it))
    };
    let is_worded = |at: &usize| {
        let is_control = |it: &Element| it.is_field() || !it.is_bare_icon() && !it.holds_value();
        (page.is_text(*at) || page.control_at(*at).is_some_and(is_control))
            && !page.holds(*at, node)
            && !(control.editable && is_in_list(*at))
    };
    let text = (around..node).rfind(is_worded).filter(|&at| page.is_text(at))?;
    let next = (page.subtree(node).end..page.subtree(around).end).find(is_worded).and_then(|at| page.control_at(at));
    let is_ceded = !control.editable && next.is_some_and(|it| it.editable && it.name.is_empty());
    let is_other_cell = page.enclosing(text, Block::Cell).is_some_and(|cell| !page.holds(cell, node));
    let is_other_item = page.item_of(text).or(page.enclosing(text, Block::Row)).is_some_and(|it| !page.holds(it, node));
    Some(page.words(text)).filter(|it| it.split(' ').count() <= 6 && !is_ceded && !is_other_cell && !is_other_item)
}

/// Whether it is a menu's item that is only there to hold the link or the box of its name.
fn is_wrapper(page: &Observation, item: &Element) -> bool {
    let is_stateless = item.role == Role::Menuitem && !item.popup && item.expanded.is_none();
    is_stateless && page.controls_in(item.node).nth(1).is_some_and(|inner| goes_by(item, &inner.name) && !inner.covered)
}

pub(super) fn goes_by(control: &Element, name: &str) -> bool {
    control.name == name || (!name.is_empty() && (control.text == name || control.aliases.iter().any(|it| it == name)))
}

/// Whether it goes only by what it shows.
fn has_weak_name(control: &Element) -> bool {
    ["", &control.placeholder, &control.text, control.value.as_deref().unwrap_or_default()]
        .contains(&control.name.as_str())
}

pub(crate) struct Index<'a> {
    pub page: &'a Observation,
    pub targets: Vec<Target<'a>>,
    /// In document order.
    pub captions: Vec<Caption>,
    items: Vec<OnceCell<Option<usize>>>,
    /// Each heading's node, and the nodes that it is over.
    pub headings: Vec<(usize, std::ops::Range<usize>)>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(page: &'a Observation) -> Self {
        let nodes = 0..page.outline.len();
        let headings = nodes.clone().filter(|&at| page.block(at) == Some(Block::Heading));
        let headings = headings.map(|at| (at, page.under_heading(at))).collect();
        let items = vec![OnceCell::new(); nodes.len()];
        let mut index = Self { page, targets: Vec::new(), captions: Vec::new(), items, headings };
        index.caption(page.spot(0), Source::Title, &page.title, None);
        let composites = page.composites();
        // For each node, the target of the control that it is or is in.
        let mut owners: Vec<Option<usize>> = vec![None; nodes.len()];
        for node in nodes.skip(1) {
            let around = owners[page.outline[node].parent];
            owners[node] = around.filter(|_| !page.outline[node].floats);
            if let Some(control) = page.control_at(node) {
                if is_wrapper(page, control) {
                    continue;
                }
                let target = index.control(control);
                owners[node] = Some(target).filter(|_| page.subtree(node).len() <= LARGEST_CONTROL || control.popup);
            } else if page.is_text(node) {
                index.text(node, around);
            } else {
                index.caption(page.spot(node), Source::Container, page.words(node), None);
            }
            for composite in composites.iter().filter(|it| it.node == node) {
                let owner = (composite.kind != CompositeKind::Choices)
                    .then(|| index.target(page.spot(node), Kind::Quantity, None));
                let source = if owner.is_some() { Source::Name } else { Source::Container };
                page.labels_of(composite).iter().for_each(|it| index.caption(page.spot(node), source, it, owner));
            }
        }
        index
    }

    fn target(&mut self, spot: Spot, kind: Kind, element: Option<&'a Element>) -> usize {
        self.targets.push(Target { spot, kind, element, caption: None });
        self.targets.len() - 1
    }

    fn caption(&mut self, spot: Spot, source: Source, text: &str, owner: Option<usize>) {
        let is_known = |it: &Caption| it.spot == spot && it.owner == owner && it.label.text == text;
        if text.is_empty() || (source != Source::Option && self.captions.iter().rev().take(4).any(is_known)) {
            return;
        }
        if let Some(owner) = owner.filter(|_| !matches!(source, Source::Value | Source::Option)) {
            self.targets[owner].caption.get_or_insert(self.captions.len());
        }
        self.captions.push(Caption { spot, source, label: Label::new(text), owner });
    }

    fn control(&mut self, control: &'a Element) -> usize {
        let (spot, kind) = (Spot::from(control), Kind::of(self.page, control));
        let target = self.target(spot, kind, Some(control));
        let page = self.page;
        let mut add = |source, text: &str| self.caption(spot, source, text, Some(target));
        // A field without a label may have taken the name of a button beside it.
        let is_lent = |it: &Element| it.role == Role::Button && it.name == control.name;
        let is_borrowed =
            control.name_source == NameSource::Nearby && control.editable && page.elements.iter().any(is_lent);
        add(if is_borrowed { Source::Lead } else { Source::Name }, &control.name);
        add(if kind.is_field() && !control.name.is_empty() { Source::Value } else { Source::Name }, &control.text);
        add(Source::Placeholder, &control.placeholder);
        control.aliases.iter().for_each(|alias| add(Source::Alias, alias));
        // A long label may go on to explain.
        let head = control.name.split_once(", ").filter(|_| kind.is_field() && control.name.len() > 24);
        add(Source::Alias, head.map_or("", |(head, _)| head));
        // A record's link may lead with its number or its kind.
        let title = control.name.rsplit_once(": ").filter(|_| kind == Kind::Link);
        add(Source::Alias, title.map_or("", |(_, title)| title));
        if kind == Kind::Checkbox
            && page.enclosing(control.node, Block::Row).is_some_and(|row| {
                page.is_header_row(row) && page.controls_in(row).next().is_some_and(|it| it.id == control.id)
            })
        {
            add(Source::Alias, "Select all");
        }
        let is_weak = has_weak_name(control);
        if (kind.is_field() && (is_weak || control.has_face))
            || (control.role == Role::Switch && is_weak)
            || looks_like_select(control)
        {
            add(Source::Lead, leading_text(page, control).unwrap_or_default());
        }
        add(Source::Tooltip, &control.description);
        add(Source::Hint, &control.hints.join(" "));
        if ["date", "time", "email", "password", "color"].contains(&control.kind.as_str())
            && (has_weak_name(control) || control.name_source == NameSource::Nearby)
        {
            add(Source::Hint, &control.kind);
        }
        if kind != Kind::Select {
            add(Source::Value, control.value.as_deref().unwrap_or_default());
        }
        control.options.iter().filter(|it| !it.disabled).for_each(|it| add(Source::Option, &it.label));
        target
    }

    fn text(&mut self, node: usize, around: Option<usize>) {
        let (page, own) = (self.page, &self.page.outline[node]);
        if let Some(owner) = around {
            let source = if self.targets[owner].kind.is_field() { Source::Value } else { Source::Inner };
            return self.caption(page.spot(node), source, page.words(node), around);
        }
        let whole = (page.spot(node), page.words(node));
        let pieces = own.pieces.iter().filter(|it| it.text != whole.1).map(|it| (Spot { node, id: it.id }, &*it.text));
        for (spot, text) in [whole].into_iter().chain(pieces) {
            let owner = (!own.labels).then(|| self.target(spot, Kind::Text, None));
            self.caption(spot, Source::Text, text, owner);
        }
    }

    pub(crate) fn label(&self, target: &Target<'_>) -> Option<&Label> {
        target.caption.map(|at| &self.captions[at].label)
    }

    pub(crate) fn target_of(&self, element: &Element) -> Option<&Target<'a>> {
        self.targets.iter().find(|it| it.element.is_some_and(|own| own.id == element.id))
    }

    /// The row, list item or card that holds the node and more.
    pub(crate) fn item_around(&self, node: usize) -> Option<usize> {
        let parent = self.page.outline[node].parent;
        *self.items[parent].get_or_init(|| self.page.item_of(parent).filter(|&item| item != 0))
    }

    pub(super) fn is_of_control(&self, caption: &Caption) -> bool {
        caption.owner.is_some_and(|owner| self.targets[owner].kind != Kind::Text)
    }

    pub(crate) fn is_destructive(&self, target: &Target<'_>) -> bool {
        let is_pressed = !target.kind.is_field() && !target.kind.is_toggle() && target.kind != Kind::Text;
        let leaves = |label: &Label| label.position("log out").or(label.position("sign out")).is_some();
        is_pressed && self.label(target).is_some_and(|label| label.has(Class::Destructive, 0) || leaves(label))
    }

    /// What its name says that it is for, and how far down the list of that job's names it is.
    pub(crate) fn job(&self, target: &Target<'_>) -> Option<(Job, usize)> {
        let caption = &self.captions[target.caption?];
        let is_called =
            |name: &String| caption.label.position(name).is_some_and(|at| at == 0 || caption.source == Source::Hint);
        VOCABULARY.jobs.iter().find_map(|(job, names)| Some((*job, names.iter().position(is_called)?)))
    }

    /// The fields within reach that have the likeliest of a job's words.
    pub(crate) fn fields_for(&self, job: FieldJob, keep: impl Fn(&Target<'_>) -> bool) -> Vec<&Target<'a>> {
        let usable = || self.targets.iter().filter(|it| it.kind.is_field() && self.is_usable(it) && keep(it));
        let called = |word: &String| {
            usable().filter(|it| self.label(it).is_some_and(|it| it.position(word).is_some())).collect::<Vec<_>>()
        };
        let is_whole =
            |found: &Vec<&Target<'_>>| found.iter().any(|it| self.label(it).is_some_and(|it| it.length() == 1));
        let mut all = VOCABULARY.fields[&job].iter().map(called).filter(|found| !found.is_empty());
        all.clone().find(is_whole).or_else(|| all.next()).unwrap_or_default()
    }

    pub(crate) fn is_usable(&self, target: &Target<'_>) -> bool {
        !self.page.outline[target.spot.node].behind && target.element.is_none_or(|it| !it.covered && !it.disabled)
    }

    /// The dialog, menu or other floating part that the node is in.
    pub(crate) fn layer(&self, node: usize) -> Option<usize> {
        let floats = |at: &usize| self.page.block(*at) == Some(Block::Overlay) || self.page.outline[*at].floats;
        self.page.enclosing(node, Block::Dialog).or_else(|| self.page.ancestors(node).find(floats))
    }
}
