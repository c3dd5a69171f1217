//! Plain clauses that are made from a page's own names. They are fitted on and never scored: writers of cases favour
//! what is hard, and the model must not come to doubt what is easy.

use super::case::{Case, Wanted};
use crate::decide::local::rank::{Index, Kind, Target};

const PER_PAGE: usize = 8;
const VALUES: [&str; 10] = [
    "Ada",
    "Spring sale",
    "42",
    "Back to school",
    "ada@example.com",
    "New weekday",
    "Water plants",
    "5 litres",
    "Salt and pepper",
    "Art & Craft",
];

/// Each with its step's verb. `N` is the name and `V` a value.
fn wordings(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Text => &[
            ("Click \"N\"", "click"),
            ("Double-click \"N\"", "doubleclick"),
            ("Hover over \"N\"", "hover"),
            ("Click on the link \"N\"", "click"),
            ("Click N", "click"),
        ],
        Kind::Link | Kind::Tab | Kind::Clickable | Kind::TreeItem => &[
            ("Click \"N\"", "click"),
            ("Click N", "click"),
            ("Open N", "click"),
            ("Go to N", "click"),
            ("Choose N", "click"),
        ],
        Kind::Button | Kind::Opener | Kind::MenuItem | Kind::Option => &[
            ("Click \"N\"", "click"),
            ("Click N", "click"),
            ("Choose N", "click"),
            ("Select N", "click"),
            ("Hit N", "click"),
            ("Hover over N", "hover"),
        ],
        Kind::Checkbox => &[
            ("Tick N", "tick"),
            ("Untick \"N\"", "untick"),
            ("Select N", "tick"),
            ("Turn N off", "untick"),
            ("Click N", "click"),
        ],
        Kind::Radio => &[("Choose N", "tick"), ("Select \"N\"", "tick"), ("Tick N", "tick")],
        Kind::Select => &[
            ("Select \"V\" in \"N\"", "set"),
            ("Set N to V", "set"),
            ("Choose V", "set"),
            ("Pick V", "set"),
            ("N: V", "set"),
            ("N V", "set"),
        ],
        Kind::Combobox => &[
            ("Select \"V\" in \"N\"", "set"),
            ("Set N to V", "set"),
            ("Choose V from N", "set"),
            ("In N, select V", "set"),
            ("N: V", "set"),
            ("Pick V as the N", "set"),
            ("Click \"N\"", "click"),
        ],
        Kind::File => &[],
        _ => &[
            ("Type \"V\" into \"N\"", "set"),
            ("Set N to V", "set"),
            ("Enter V as the N", "set"),
            ("Type V into N", "set"),
            ("N: V", "set"),
            ("Click N and type V", "set"),
            ("Click \"N\"", "click"),
        ],
    }
}

pub(super) fn drills(index: &Index<'_>) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(index.captions.len() as u64);
    let is_alone = |target: &Target<'_>, gist: &str| {
        let own = index.page.subtree(target.spot.node);
        index.captions.iter().all(|it| it.label.gist != gist || own.contains(&it.spot.node) || it.owner.is_none())
    };
    let mut targets: Vec<&Target<'_>> = index.targets.iter().filter(|it| index.is_usable(it)).collect();
    random.shuffle(&mut targets);
    // The kinds take turns, since most of a page is links and text.
    let mut seen = Vec::new();
    targets.sort_by_cached_key(|it| {
        seen.push(it.kind);
        seen.iter().filter(|kind| **kind == it.kind).count()
    });
    let drill = |target: &Target<'_>| {
        let label = index
            .label(target)
            .filter(|it| is_alone(target, &it.gist) && it.text == index.page.words(target.spot.node))?;
        let name = label.text.trim_end_matches([' ', '*', ':']);
        let is_plain =
            |text: &str| (3..30).contains(&text.len()) && text.chars().all(|it| it.is_alphabetic() || it == ' ');
        let (wording, verb) = random.choice(wordings(target.kind)).filter(|_| is_plain(name))?;
        let value = match target.kind {
            Kind::Select => &random.choice(&target.element?.options).filter(|it| is_plain(&it.label))?.label,
            Kind::Quantity => "7",
            _ => random.choice(VALUES)?,
        };
        let words = wording.replace('N', "\0").replace('V', value).replace('\0', name);
        let step = Wanted { verb: (*verb).to_owned(), nodes: vec![target.spot.node], values: vec![value.to_owned()] };
        Some(Case { line: (0, words.clone()), words, steps: Some(vec![step]), is_made: true })
    };
    targets.into_iter().filter_map(drill).take(PER_PAGE).collect()
}
