//! The scripts and styles that the HTML report and the inspector share, and the page that holds them.

const STYLE: &str = include_str!("view.css");

/// Each after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("dom.js"),
    include_str!("words.js"),
    include_str!("exhibits.js"),
    include_str!("checks.js"),
    include_str!("page.js"),
    include_str!("decision.js"),
];

/// A page that needs no other file to start.
pub(crate) struct Document<'a> {
    pub title: &'a str,
    /// Content-Security-Policy directives for what it loads later. All else is refused.
    pub policy: &'a str,
    pub style: &'a str,
    pub body: &'a str,
    /// Each after those that it imports.
    pub modules: &'a [&'a str],
}

impl Document<'_> {
    pub(crate) fn render(&self) -> String {
        let Self { title, policy, style, body, modules } = self;
        let nonce = format!("{:032x}", fastrand::u128(..));
        let script = join(MODULES.iter().chain(*modules).copied());
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; {policy}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style nonce="{nonce}">
{STYLE}{style}</style>
<body>
{body}<script type="module" nonce="{nonce}">
{script}</script>
</body>
</html>
"#
        )
    }
}

/// A page opened from disk may not import, so the modules become one. Each import must be a single line.
fn join<'a>(modules: impl Iterator<Item = &'a str>) -> String {
    modules.flat_map(str::lines).filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
