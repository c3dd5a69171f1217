//! A day of a calendar that lies open, where the goal names no field.

use jiff::civil::Date;

use crate::decide::local::plan::{Move, Plan, Scene, Stage};
use crate::page::Calendar;
use crate::step::{Latitude, Step};

/// `None` where no calendar is showing.
pub(super) fn pick(scene: Scene, wanted: Date) -> Option<Plan> {
    let page = scene.sight.page;
    let calendar = Calendar::of(page);
    let is_stuck = scene.last(Stage::Stepped).is_some_and(|step| !step.outcome.changed);
    let next = match (calendar.months_to(wanted)?, calendar.cells(wanted).first(), calendar.turn(wanted)) {
        (0, Some(day), _) => Move::drive(Step::click(page.spot(day.node)), false, Latitude::default()),
        (_, _, Some(turn))
            if !is_stuck
                && let Some(pager) =
                    turn.element().and_then(|it| page.element_at(it.node)).filter(|it| !it.disabled) =>
        {
            Move::Act(turn.map(|_| pager.index), Stage::Stepped)
        }
        _ => Move::Refuse(format!("the calendar does not offer {wanted}")),
    };
    Some(Plan::sure(scene.reaching(next)))
}
