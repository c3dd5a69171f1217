//! A page's controls, each as a target that fits it alone.

use jiff::civil::Date;
use serde::Serialize;

use super::name::names_of;
use super::{Describer, Finder, Templates};
use crate::page::{CompositeKind, Element, Observation, Role, Spot};

#[derive(Debug, Serialize)]
pub(crate) struct Listed {
    pub target: String,
    pub role: Role,
    pub name: String,
    pub value: Option<String>,
    pub state: Vec<&'static str>,
}

/// In document order, without those behind a modal dialog. A field of several controls comes before them.
pub(crate) fn list(page: &Observation, templates: &Templates, today: Date) -> Vec<Listed> {
    let finder = Finder::new(page);
    let describer = Describer { finder: &finder, goal: templates.spoken(), today };
    let target = |spot: Spot| templates.written_locator(&describer.describe(spot)).to_string();
    let listed = |node: usize| {
        if let Some(control) = page.control_at(node) {
            let name = names_of(control).first().copied().unwrap_or_default().to_owned();
            return Some(Listed {
                target: target(control.into()),
                role: control.role,
                name,
                value: control.value.clone(),
                state: state(control),
            });
        }
        let composite =
            finder.composites().iter().find(|it| it.node == node && page.outline[node].role != Role::Tablist)?;
        let parts = || page.parts_of(composite).into_iter();
        let value = match composite.kind {
            CompositeKind::Stepper => page.count(composite).map(|count| count.to_string()),
            CompositeKind::Choices | CompositeKind::Rating => Some(
                parts()
                    .filter(|it| it.checked.or(it.selected) == Some(true))
                    .map(|it| &*it.name)
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
            CompositeKind::Segments | CompositeKind::Pair => {
                Some(parts().filter_map(|it| it.value.as_deref()).collect::<Vec<_>>().join(" "))
            }
        };
        let name = (*page.labels_of(composite).first()?).to_owned();
        let role = Some(page.outline[node].role).filter(|role| role.is_aria()).unwrap_or(Role::Group);
        let is_found = finder.resolve(&describer.describe(page.spot(node))) == [page.spot(node)];
        is_found.then(|| Listed { target: target(page.spot(node)), role, name, value, state: Vec::new() })
    };
    (0..page.outline.len()).filter(|&node| !page.outline[node].behind).filter_map(listed).collect()
}

fn state(control: &Element) -> Vec<&'static str> {
    let mut state = control.states();
    state.extend(control.covered.then_some("covered"));
    state
}
