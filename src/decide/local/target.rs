//! What a clause points at, in each way that its words can be read.

use super::likeness::Name;
use super::parse::Token;
use super::vocabulary::Place;
use crate::page::NodeId;

/// "In the Whisk row", "under By category", "in the dialog".
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub anchor: Name,
    pub place: Option<Place>,
    pub ordinal: Option<i32>,
    /// Said with "in" or "under", so a heading's reach ends at the next heading.
    pub inside: bool,
    /// "In that row": where an earlier clause was.
    pub recalls: bool,
    /// It must be on the page, whatever its words.
    pub required: bool,
}

impl Scope {
    /// Whether it could be the writer's own word for a page or a part of one: "on the issue".
    pub(super) fn may_describe(&self) -> bool {
        let name = &self.anchor;
        self.place.is_none()
            && !self.required
            && name.joints == 0
            && !name.is_marked()
            && !name.needs_judgement()
            && ["the", "this", "that"].iter().any(|word| name.has(word))
            && name.particulars().count() <= 2
    }

    /// Whether its words must be on the page. "In the left sidebar" and "from the user menu" only describe.
    pub(super) fn is_binding(&self) -> bool {
        match self.place {
            _ if self.anchor.is_generic() => false,
            _ if self.anchor.joints > 0 || self.required => true,
            None | Some(Place::Row) => true,
            Some(Place::Section | Place::Menu | Place::Tab | Place::Column) => self.anchor.is_marked(),
            Some(_) => self.anchor.needs_judgement(),
        }
    }
}

/// "That starts with …", for a name that is only partly known.
#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    pub start: String,
    pub end: String,
}

impl Pattern {
    pub(super) fn fits(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        text.starts_with(&self.start.to_lowercase()) && text.ends_with(&self.end.to_lowercase())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    pub name: Name,
    /// From 1; -1 is the last.
    pub ordinal: Option<i32>,
    /// "Both", "all".
    pub every: bool,
    pub pattern: Option<Pattern>,
    pub scopes: Vec<Scope>,
    /// How much less likely this reading is than the plainest, from 0.
    pub doubt: f32,
}

/// What a missing thing is, which says where it may be hiding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Nature {
    #[default]
    Control,
    /// In a closed list.
    Option,
    /// A field for a number, behind a button such as "2 guests".
    Count,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Target {
    /// As the goal has it.
    pub text: String,
    pub ways: Vec<Way>,
    /// "It" or "the same field": what an earlier clause was about.
    pub pronoun: bool,
    /// Nothing but the page says that these words are a name, so only a whole label will do.
    pub guessed: bool,
    pub nature: Nature,
    /// An element that is already settled on.
    pub pinned: Option<NodeId>,
}

impl Target {
    /// Something with this very name.
    pub(super) fn called(name: &str) -> Self {
        Self::any_of(&[name])
    }

    /// Something with one of these names, the likeliest first.
    pub(super) fn any_of(names: &[impl AsRef<str>]) -> Self {
        let way = |(at, name): (usize, &str)| Way {
            name: Name::new(&[Token::quoted(name)]),
            doubt: (at as f32 * 0.02).min(0.1),
            ..Way::default()
        };
        let text = names.first().map_or("", AsRef::as_ref).to_owned();
        Self { text, ways: names.iter().map(AsRef::as_ref).enumerate().map(way).collect(), ..Self::default() }
    }

    /// Any control of a kind, such as "field".
    pub(super) fn kind(noun: &str) -> Self {
        let way = Way { name: Name::new(&[Token::word(noun)]), ..Way::default() };
        Self { text: format!("a {noun}"), ways: vec![way], ..Self::default() }
    }

    pub(super) fn pinned(id: NodeId, text: &str) -> Self {
        Self { pinned: Some(id), ..Self::called(text) }
    }

    pub(super) fn being(&self, nature: Nature) -> Self {
        Self { nature, ..self.clone() }
    }

    pub(super) fn is_jointed(&self) -> bool {
        self.ways.iter().any(|way| way.name.joints > 0 || way.scopes.iter().any(|scope| scope.anchor.joints > 0))
    }

    pub(super) fn within(mut self, scopes: &[Scope]) -> Self {
        self.ways.iter_mut().for_each(|way| way.scopes.extend_from_slice(scopes));
        self
    }

    /// This, where the other stands: "Delete" at "Cedar".
    pub(super) fn at(&self, other: &Self) -> Self {
        self.placed(other, false)
    }

    /// This, in the section that the other names: "High" under "Priority".
    pub(super) fn under(&self, other: &Self) -> Self {
        self.placed(other, true)
    }

    fn placed(&self, other: &Self, inside: bool) -> Self {
        let required = other.guessed;
        let placed = |(own, other): (&Way, &Way)| {
            let place = other.name.nouns().rev().find_map(|noun| noun.place).filter(|place| *place == Place::Row);
            let anchor =
                Scope { anchor: other.name.clone(), place, ordinal: other.ordinal, inside, recalls: false, required };
            let scopes = own.scopes.iter().chain([&anchor]).chain(&other.scopes).cloned().collect();
            Way { scopes, doubt: own.doubt + other.doubt, ..own.clone() }
        };
        let ways =
            self.ways.iter().flat_map(|own| other.ways.iter().map(move |other| (own, other))).map(placed).collect();
        Self {
            text: format!("{} {} {}", self.text, if inside { "under" } else { "at" }, other.text),
            ways,
            ..Self::default()
        }
    }

    pub(super) fn or(mut self, other: Self, doubt: f32) -> Self {
        self.ways.extend(other.ways.into_iter().map(|way| Way { doubt: way.doubt + doubt, ..way }));
        self
    }

    /// Whether some reading names no particular thing: "the text field".
    pub(super) fn is_generic(&self) -> bool {
        self.ways
            .iter()
            .any(|way| way.name.is_generic() && way.pattern.is_none() && !way.scopes.iter().any(Scope::is_binding))
    }

    pub(super) fn needs_judgement(&self) -> bool {
        self.ways.first().is_some_and(|way| way.name.needs_judgement())
    }

    /// Keeps the readings whose names hold the most joints, and says how many that is.
    pub(super) fn keep_joints(&mut self) -> usize {
        let joints = |way: &Way| way.name.joints + way.scopes.iter().map(|scope| scope.anchor.joints).sum::<usize>();
        let most = self.ways.iter().map(joints).max().unwrap_or(0);
        self.ways.retain(|way| joints(way) == most);
        most
    }

    pub(super) fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.ways.iter().flat_map(|way| &way.scopes)
    }
}
