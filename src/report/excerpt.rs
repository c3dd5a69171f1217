//! A failed check at its source line, as a compiler would show it.

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};

use super::safe;
use crate::event::{CheckResult, Source};

/// `None` where the source is not at hand, as after a merge.
pub(super) fn excerpt(check: &CheckResult, colour: bool) -> Option<String> {
    let Source { file, text, span, .. } = check.source.as_ref()?;
    // Each part is made printable alone, so that the span still fits afterwards.
    let end = span.start + text.get(span.clone())?.trim_end().len();
    let [before, within, rest] = [&text[..span.start], &text[span.start..end], &text[end..]].map(safe::printable);
    let observed = safe::printable(check.observed.as_deref().unwrap_or("this does not hold"));
    let label = LabeledSpan::new_primary_with_span(Some(observed), (before.len(), within.len()));
    let source = NamedSource::new(safe::one_line(&file.to_string_lossy()), before + &within + &rest);
    let diagnostic = MietteDiagnostic::new(safe::one_line(&check.check)).with_label(label);
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(1).with_wrap_lines(false);
    let mut rendered = String::new();
    handler.render_report(&mut rendered, Report::new(diagnostic).with_source_code(source).as_ref()).ok()?;
    Some(rendered.trim_matches('\n').to_owned())
}
