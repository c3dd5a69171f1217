//! Custom selects, autocompletes, cascades and tag inputs; and a plain text field, which may turn out to be one.

mod typed;

use std::time::Duration;

use super::popup::{self, Popup};
use super::scene::{Next, Phase, Scene, listed};
use super::{options, toggle};
use crate::page::wording;
use crate::page::{Action, Chord, CompositeKind, Element, Key, Role};
use crate::step::Step;
use crate::step::name::fold;

/// How long a quiet page is given to open a list, or to fill it after typing.
const OPENING: Duration = Duration::from_millis(400);

pub(super) fn set(scene: Scene<'_>, control: &Element, values: &[String]) -> Next {
    let popup = Popup::of(scene, control);
    let options = popup.options();
    let labels = options.iter().map(|&option| options::labels(scene.page, option)).collect();
    let mut list = List { scene, control, popup, options, labels, values };
    if let Some(latitude) = scene.latitude {
        let parts = Some(&latitude.parts).filter(|_| list.is_multiple());
        list.values = [&latitude.path].into_iter().chain(parts).find(|it| list.is_split(it)).map_or(values, |it| it);
    }
    list.next()
}

struct List<'a> {
    scene: Scene<'a>,
    control: &'a Element,
    popup: Popup<'a>,
    options: Vec<usize>,
    labels: Vec<Vec<&'a str>>,
    values: &'a [String],
}

impl List<'_> {
    /// Whether the list bears out that the one value is these.
    fn is_split(&self, path: &[String]) -> bool {
        let offers =
            |value: &str| self.labels.iter().any(|labels| labels.iter().any(|label| fold(label) == fold(value)));
        let began = |first: &String| self.scene.picked().first().is_some_and(|label| fold(label) == fold(first));
        path.first().is_some_and(|first| began(first) || (offers(first) && !offers(&self.values[0])))
    }

    fn next(&self) -> Next {
        let scene = self.scene;
        if scene.actions.is_empty() && self.shows_already() {
            return Next::Done;
        }
        if scene.made(Phase::Main).is_some() {
            return self.after_typing();
        }
        let is_closing = scene.made(Phase::Closed).is_some();
        match (0..self.values.len()).find(|&at| !self.is_settled(at)) {
            Some(at) if !is_closing => self.pick(at),
            Some(at) if scene.picked().is_empty() => self.not_offered(&self.values[at]),
            None if !is_closing && let Some(extra) = self.extra() => self.remove(&extra),
            _ => popup::close(scene, self.control, &self.popup).unwrap_or_else(|| self.confirm()),
        }
    }

    /// What the control holds. Text that was only typed into it is no choice.
    fn chosen(&self) -> Vec<String> {
        let last_pick = self.scene.last(|phase| matches!(phase, Phase::Picked { .. }));
        let is_filter = self.control.typed
            && self.scene.made(Phase::Filtered).is_some()
            && last_pick.is_none_or(|pick| matches!(pick.action, Action::Accept(_)));
        let is_picked = |at: &&usize| {
            self.scene
                .page
                .control_at(**at)
                .is_some_and(|it| (it.multiple || it.checked.is_some()) && toggle::state(it) == Some(true))
        };
        let marked = self
            .options
            .iter()
            .filter(is_picked)
            .filter_map(|&at| Some((*options::labels(self.scene.page, at).first()?).to_owned()));
        let mut chosen = if is_filter { self.control.values.clone() } else { options::chosen(self.control) };
        if let [joined] = &chosen[..]
            && self.is_multiple()
            && self.control.values.is_empty()
        {
            chosen = joined.split(',').map(|it| it.trim().to_owned()).collect();
        }
        let mut marked: Vec<String> = marked.collect();
        // "Billing and Design" only sums up what the list marks.
        if self.control.values.is_empty() {
            chosen.retain(|shown| marked.iter().all(|label| !wording::has_phrase(shown, label)));
        }
        marked.retain(|label| chosen.iter().all(|it| fold(it) != fold(label)));
        [chosen, marked].concat()
    }

    fn is_multiple(&self) -> bool {
        let is_multiple = |it: &Element| it.multiple || it.role == Role::Checkbox;
        let was = |it: &crate::page::Executed| it.target().is_some_and(|it| it.multiple);
        self.control.multiple
            || self.control.values.len() > 1
            || self.popup.elements().any(is_multiple)
            || self.scene.actions.iter().any(was)
    }

    fn shows_already(&self) -> bool {
        let (chosen, wanted) = (options::chosen(self.control), self.wanted());
        let is_same =
            |(one, other): (&String, &&String)| fold(one) == fold(other) && (!self.control.editable || one == *other);
        // Text that lies in a combobox may never have been picked.
        let is_open = self.control.editable && self.control.expanded == Some(true);
        !is_open && chosen.len() == wanted.len() && chosen.iter().zip(&wanted).all(is_same)
    }

    fn wanted(&self) -> Vec<&String> {
        self.values.iter().filter(|value| !value.is_empty()).collect()
    }

    fn label_picked(&self, at: usize) -> Option<&String> {
        self.scene.phases.iter().find_map(|it| {
            if let Phase::Picked { value, label } = it
                && *value == at
            {
                Some(label)
            } else {
                None
            }
        })
    }

    fn is_settled(&self, at: usize) -> bool {
        let value = &self.values[at];
        // Whether a list takes several is often not known until it is open.
        let is_known = self.popup.is_open() || !self.scene.actions.is_empty() || !self.control.values.is_empty();
        let is_held = || {
            is_known
                && (self.is_multiple() || self.values.len() > 1)
                && self.chosen().iter().any(|it| fold(it) == fold(value))
        };
        value.is_empty() || self.label_picked(at).is_some() || is_held()
    }

    /// The labels of all that is to be chosen.
    fn meant(&self) -> Vec<String> {
        let label = |at: usize| self.label_picked(at).unwrap_or(&self.values[at]).clone();
        (0..self.values.len()).map(label).filter(|label| !label.is_empty()).collect()
    }

    /// A choice that is not to stay.
    fn extra(&self) -> Option<String> {
        let (meant, before) = (self.meant(), self.scene.before(self.control));
        let had = |label: &String| {
            let was_marked = |it: &crate::page::Executed| {
                it.page
                    .controls_in(0)
                    .any(|option| option.multiple && option.selected == Some(true) && option.name == *label)
            };
            options::chosen(before).iter().any(|it| wording::has_phrase(it, label))
                || self.scene.actions.iter().any(was_marked)
        };
        let is_extra = |label: &String| had(label) && meant.iter().all(|it| fold(it) != fold(label));
        let chosen = self.chosen();
        let replaces = !meant.is_empty() && chosen.len() < 2;
        chosen.into_iter().find(is_extra).filter(|_| !replaces && !self.adds())
    }

    fn adds(&self) -> bool {
        self.scene.latitude.is_some_and(|latitude| latitude.adds)
    }

    fn remove(&self, label: &str) -> Next {
        let (scene, page, control) = (self.scene, self.scene.page, self.control);
        let is_stuck =
            scene.made(Phase::Removed).is_some_and(|last| !last.outcome.changed) || scene.count(Phase::Removed) > 50;
        let stuck = || Next::unconfirmed(format!("\"{label}\" cannot be taken away"));
        let button = options::remover(page, control, label);
        let option = self.labels.iter().position(|it| it.first() == Some(&label)).filter(|_| self.is_multiple());
        let action = match (option, button) {
            _ if is_stuck => return stuck(),
            (Some(option), _) => Action::Click(page.spot(self.options[option])),
            (None, Some(button)) => Action::Click(button.into()),
            (None, None) if control.typed => Action::TypeText(control.into(), String::new()),
            (None, None) if !self.popup.is_open() && scene.lately().made(Phase::Opened).is_none() => {
                return scene.act(Action::Click(control.into()), Phase::Opened);
            }
            // It takes the last choice away, whichever that is.
            (None, None) if self.chosen().last().is_some_and(|last| last == label) => {
                Action::PressKey(Chord::of(Key::Backspace))
            }
            (None, None) => return stuck(),
        };
        scene.act(action, Phase::Removed)
    }

    /// Whether the control says that it has a list.
    fn is_declared(&self) -> bool {
        let control = self.control;
        !control.editable
            || ((control.role == Role::Combobox || control.popup) && !control.datalist)
            || !control.values.is_empty()
            || self.values.len() > 1
    }

    fn pick(&self, at: usize) -> Next {
        let (scene, lately, value) = (self.scene, self.scene.lately(), &self.values[at]);
        if !self.is_declared() {
            return scene.act(Action::TypeText(self.control.into(), value.clone()), Phase::Main);
        }
        if let Some(next) = self.offered(at, false).or_else(|| self.stepper()) {
            return next;
        }
        let filter = self.filter();
        let has_tried = lately.made(Phase::Opened).is_some() || lately.made(Phase::Filtered).is_some();
        // A line that may be given any text is typed into at once.
        let is_line = !self.control.has_face
            && !self.control.multiple
            && scene.latitude.is_some_and(|it| it.free_text.is_some() && it.path.is_empty() && it.parts.is_empty());
        let is_closed = self.control.expanded != Some(true) && !is_line || filter.is_none();
        if !self.popup.is_open() && !has_tried && is_closed {
            // A list that closes on the first value was no cascade, and takes one.
            let is_single = at > 0 && !self.is_multiple() && self.control.values.is_empty() && !self.control.editable;
            return match is_single {
                true => Next::missing("it takes one value"),
                false => scene.act(Action::Click(self.control.into()), Phase::Opened),
            };
        }
        // The next level of a cascade is loaded, not filtered for.
        let is_walking = at > 0 && self.chosen().iter().all(|it| !options::stands_for(it, &self.values[at - 1]));
        // The pointer's arrival may have opened the level, and the press closed it again.
        let level =
            scene.last(|phase| matches!(phase, Phase::Picked { .. })).and_then(|it| scene.page.find(it.target()?.id));
        if let Some(level) =
            level.filter(|it| is_walking && it.expanded == Some(false) && !has_tried && !scene.page.busy)
        {
            return scene.act(Action::Click(level.into()), Phase::Opened);
        }
        let has_filtered = lately.made(Phase::Filtered).is_some();
        let is_filling = has_filtered || filter.is_none() || is_walking;
        if is_filling
            && lately.made(Phase::Paged).is_none()
            && scene.waits(OPENING)
            && (scene.page.busy || self.options.is_empty())
        {
            return Next::Wait;
        }
        let queries = self.queries(value);
        let is_narrowed = has_filtered && self.options.len() > 1;
        let scroll = || self.scroll().filter(|_| is_narrowed || filter.is_none() || is_walking);
        let query = || Some((filter.filter(|_| !is_walking)?, queries.get(lately.count(Phase::Filtered))?));
        let narrow = || {
            query().map(|(filter, query)| scene.act(Action::TypeText(filter.into(), query.clone()), Phase::Filtered))
        };
        (scroll()
            .or_else(|| self.offered(at, true).filter(|_| has_filtered))
            .or_else(|| self.new_tag(at))
            .or_else(narrow))
        .or_else(|| self.offered(at, true))
        .unwrap_or_else(|| self.not_offered(value))
    }

    /// What to type to find the value: all of it, then its start, since a list may search only a part of its labels.
    fn queries(&self, value: &str) -> Vec<String> {
        let lead = value.split([',', '(', '·', '–', '—']).next().unwrap_or(value).trim();
        let mut queries = vec![value, lead, lead.split(' ').next().unwrap_or(lead)];
        queries.dedup();
        let free_text = self.scene.latitude.and_then(|latitude| latitude.free_text.clone());
        free_text.map_or_else(
            || queries.into_iter().filter(|it| !it.is_empty()).map(str::to_owned).collect(),
            |text| vec![text],
        )
    }

    fn filter(&self) -> Option<&Element> {
        let takes_text = |it: &&Element| it.editable && !it.covered && !it.disabled && it.role != Role::Slider;
        let inner = self.scene.page.controls_in(self.control.node);
        self.popup.elements().find(takes_text).or_else(|| inner.into_iter().find(takes_text))
    }

    fn offered(&self, at: usize, is_last: bool) -> Option<Next> {
        let (scene, page, value) = (self.scene, self.scene.page, &self.values[at]);
        // A cascade's next level may repeat a label of the one before.
        let last =
            scene.last(|phase| matches!(phase, Phase::Picked { .. })).and_then(|it| page.node_of(it.target()?.id));
        let is_beyond =
            |option: usize| last.is_none_or(|last| page.outline[option].parent != page.outline[last].parent);
        let among = |keep: &dyn Fn(usize) -> bool| {
            let places: Vec<usize> = (0..self.options.len()).filter(|&place| keep(self.options[place])).collect();
            let labels: Vec<Vec<&str>> = places.iter().map(|&place| self.labels[place].clone()).collect();
            options::choose(scene, value, &labels, is_last).map(|it| places[it])
        };
        let is_cascade = self.values.len() > 1 && !self.is_multiple();
        let place = match among(&|option| !is_cascade || is_beyond(option)).or_else(|_| among(&|_| true)) {
            Ok(place) => place,
            Err(0) => return None,
            Err(count) => {
                return Some(Next::missing(format!("{count} of its options fit \"{value}\": {}", self.offer())));
            }
        };
        let option = self.options[place];
        if scene.is_disabled(option) {
            return Some(Next::missing(format!("its option \"{value}\" is disabled")));
        }
        let is_exact = self.labels[place].iter().any(|label| fold(label) == fold(value));
        let is_alone = self.labels.iter().filter(|it| it.iter().any(|label| fold(label) == fold(value))).count() == 1;
        let label = if is_exact && is_alone { value.clone() } else { self.labels[place][0].to_owned() };
        let is_held = self.is_multiple() && self.chosen().iter().any(|it| fold(it) == fold(&label));
        let spot = options::spot(page, option, &label);
        let action = if is_held { Action::Hover(spot) } else { Action::Click(spot) };
        Some(scene.act(action, Phase::Picked { value: at, label }))
    }

    /// A button such as "2 guests" may open a stepper.
    fn stepper(&self) -> Option<Next> {
        let mut steppers = self
            .scene
            .finder
            .composites()
            .iter()
            .filter(|it| it.kind == CompositeKind::Stepper && self.popup.has(it.node));
        let stepper = steppers.next().filter(|_| self.scene.latitude.is_some() || steppers.next().is_none())?;
        let set = Step::Set { target: self.scene.page.spot(stepper.node), values: self.values.to_vec() };
        wording::number(&self.values[0]).map(|_| Next::Become(vec![set]))
    }

    /// Down to the end of a list that draws only what is in view, then up to its start.
    fn scroll(&self) -> Option<Next> {
        let lately = self.scene.lately();
        let went_up = lately.moves(|phase| *phase == Phase::Paged).any(|it| matches!(it.action, Action::ScrollUp(_)));
        let is_stuck = lately.made(Phase::Paged).is_some_and(|last| !last.outcome.changed);
        let scrollers: Vec<&Element> = self.popup.elements().filter(|it| it.scroll.is_some() && !is_stuck).collect();
        let down = scrollers
            .iter()
            .rfind(|it| it.scroll.is_some_and(|room| room.down) && !went_up)
            .map(|it| Action::ScrollDown(Some((*it).into())));
        let up = || {
            scrollers
                .iter()
                .rfind(|it| it.scroll.is_some_and(|room| room.up))
                .map(|it| Action::ScrollUp(Some((*it).into())))
        };
        down.or_else(up).map(|action| Next::Act(action, Phase::Paged))
    }

    /// A tag input offers to make the typed text a tag, or does so on Enter.
    fn new_tag(&self, at: usize) -> Option<Next> {
        let (value, filter) = (&self.values[at], self.filter()?);
        let typed = self.scene.lately().made(Phase::Filtered)?;
        let picked = Phase::Picked { value: at, label: value.clone() };
        let offer = self.labels.iter().position(|labels| labels.first().is_some_and(|it| options::creates(it, value)));
        let takes_tags = self.values.len() > 1 || self.control.multiple || self.scene.before(self.control).multiple;
        match offer {
            _ if !matches!(&typed.action, Action::TypeText(_, text) if text == value) => None,
            Some(offer) => Some(self.scene.act(Action::Click(self.scene.page.spot(self.options[offer])), picked)),
            None => (takes_tags && typed.outcome.taken && !self.popup.is_open())
                .then(|| Next::Act(Action::Accept(filter.into()), picked)),
        }
    }

    fn offer(&self) -> String {
        let seen = self.scene.actions.iter().skip(1).map(|it| &*it.page).find(|_| self.options.len() < 2);
        let earlier = seen.map(|page| {
            page.controls_in(0).filter(|it| it.role == Role::Option).map(|it| it.name.as_str()).collect::<Vec<_>>()
        });
        listed(
            earlier
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| self.labels.iter().filter_map(|it| it.first().copied()).collect()),
        )
    }

    fn confirm(&self) -> Next {
        let (scene, control, meant) = (self.scene, self.control, self.meant());
        let (chosen, before) = (self.chosen(), options::chosen(scene.before(control)));
        let shows = |label: &String| chosen.iter().any(|it| options::stands_for(it, label));
        let is_multiple = self.is_multiple() || meant.iter().filter(|it| chosen.contains(it)).count() > 1;
        let has_changed = !chosen.is_empty() && options::chosen(control) != before;
        let was_option = |shown: &String| {
            scene.actions.iter().any(|it| {
                it.page.controls_in(0).any(|own| {
                    own.id != control.id
                        && !own.holds_value()
                        && own.name == *shown
                        && scene.start.find(own.id).is_none()
                })
            })
        };
        let holds = match meant.last() {
            None => chosen.is_empty() || !control.filled,
            // It may sum up its choices, as "3 selected".
            Some(_) if is_multiple => {
                meant.iter().all(shows) || has_changed && chosen.iter().any(|it| wording::number(it).is_some())
            }
            // It may show a code for its choice; but not another of its options.
            Some(last) if has_changed => shows(last) || !chosen.iter().any(was_option),
            Some(last) => {
                let is_same =
                    chosen.iter().any(|it| fold(it) == fold(last)) || (shows(last) && !chosen.iter().any(was_option));
                // A button that opens a menu need not show what was picked.
                let is_menu = !control.is_field() && !before.iter().any(was_option);
                is_same || is_menu || options::has_moved_to_page(scene, control, last)
            }
        };
        let was_entered = |label: &&String| {
            let picks = scene.moves(|phase| matches!(phase, Phase::Picked { label: own, .. } if own == *label));
            picks.last().is_some_and(|pick| matches!(pick.action, Action::Accept(_)))
        };
        let refusal = || match meant.iter().filter(was_entered).find(|label| !shows(label)) {
            Some(label) => format!("it has no option \"{label}\", and does not take it as a new one"),
            None => format!(
                "it shows {} after {} was picked",
                listed(chosen.iter().map(String::as_str)),
                listed(meant.iter().map(String::as_str))
            ),
        };
        match scene.confirm(holds, refusal) {
            Next::Done if is_multiple && self.adds() => Next::Restated(Step::Set { target: (), values: chosen }),
            Next::Done if !meant.is_empty() => Next::Restated(Step::Set { target: (), values: meant }),
            next => next,
        }
    }
}
