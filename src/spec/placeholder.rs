//! The syntax of `${…}`.

use jiff::civil::Date;

use super::error::Problem;
use crate::text::Part;

pub(super) const ATTEMPT_ID: &str = "${attempt.id}";

#[derive(Debug, PartialEq)]
pub(crate) enum Piece<'a> {
    Literal(String),
    /// What stands between the braces.
    Placeholder(&'a str),
}

/// `None` if a `${` is not closed.
pub(crate) fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    split(text).ok()
}

pub(super) fn split(text: &str) -> Result<Vec<Piece<'_>>, Problem> {
    let (mut pieces, mut literal, mut rest) = (Vec::new(), String::new(), text);
    while let Some((before, after)) = rest.split_once("${") {
        if let Some(before) = before.strip_suffix('$') {
            literal = literal + before + "${";
            rest = after;
            continue;
        }
        let unclosed = || Problem::new("a `${` is not closed").help("add `}`, or write `$${` for a literal `${`");
        let (inside, after) = after.split_once('}').ok_or_else(unclosed)?;
        pieces.extend([Piece::Literal(std::mem::take(&mut literal) + before), Piece::Placeholder(inside)]);
        rest = after;
    }
    pieces.push(Piece::Literal(literal + rest));
    pieces.retain(|piece| !matches!(piece, Piece::Literal(text) if text.is_empty()));
    Ok(pieces)
}

pub(super) enum Meaning<'a> {
    Variable(&'a str),
    Env(&'a str),
    Secret(&'a str),
    /// With what follows the word.
    Today(&'a str),
    RunId,
    AttemptId,
}

pub(super) fn meaning(inside: &str) -> Meaning<'_> {
    let date = inside.strip_prefix("today").filter(|rest| rest.is_empty() || rest.starts_with(['+', '-', ':', ' ']));
    match (date, inside.split_once('.')) {
        (Some(rest), _) => Meaning::Today(rest),
        (_, Some(("env", name))) if is_name(name) => Meaning::Env(name),
        (_, Some(("secret", name))) if is_name(name) => Meaning::Secret(name),
        (_, Some(("run", "id"))) => Meaning::RunId,
        (_, Some(("attempt", "id"))) => Meaning::AttemptId,
        _ => Meaning::Variable(inside),
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

/// A variable that `${name}` could never reach would be ignored in silence.
pub(super) fn check_variable_name(name: &str) -> Result<(), Problem> {
    match meaning(name) {
        Meaning::Variable(_) if !name.is_empty() && !name.contains(['{', '}']) => Ok(()),
        Meaning::Today(_) => {
            Err(Problem::new(format!("`{name}` cannot name a variable")).help("`--today` sets the date"))
        }
        _ => Err(Problem::new(format!("`{name}` cannot name a variable")).help("choose another name")),
    }
}

/// `rest` is such as `+30d:%B %-d`.
pub(super) fn date(rest: &str, today: Date) -> Result<Part, Problem> {
    let placeholder = format!("${{today{rest}}}");
    let wrong = |why: &str| {
        Problem::new(format!("`{placeholder}` {why}")).help("write ${today}, ${today-1d} or ${today+30d:%B %-d, %Y}")
    };
    let (offset, format) = rest.split_once(':').unwrap_or((rest, "%Y-%m-%d"));
    let days = offset.strip_suffix('d').filter(|days| days.starts_with(['+', '-'])).and_then(|days| days.parse().ok());
    let offset_days = days.or(offset.is_empty().then_some(0)).ok_or_else(|| wrong("does not count in days"))?;
    let date = jiff::Span::new().try_days(offset_days).and_then(|days| today.checked_add(days));
    let date = date.map_err(|_| wrong("is beyond the calendar"))?;
    if !format.contains('%') {
        return Err(wrong("has no strftime format after its colon"));
    }
    let spelled =
        jiff::fmt::strtime::format(format, date).map_err(|error| wrong(&format!("is not a date format: {error}")))?;
    Ok(Part::Date { placeholder, offset_days, date, spelled })
}

/// Ten lower-case letters and digits, so that it fits into a user name, an address or a host name.
pub(super) fn fresh_id() -> String {
    let tail = std::iter::repeat_with(|| fastrand::digit(36)).take(9);
    std::iter::once(fastrand::lowercase()).chain(tail).collect()
}
