//! The page scripts, as Chromium injects them, and the names by which they call back.

use std::sync::LazyLock;

pub(super) const WORLD: &str = "jev-run";
/// Through it, guard.js says where a press landed, and entry.js what came of typing.
pub(super) const RECEIPT_BINDING: &str = "jevRunReceipt";
/// Through it, moments.js sends what it has read.
pub(super) const MOMENT_BINDING: &str = "jevRunMoment";
/// Through it, clipboard.js sets the clipboard or asks for it.
pub(super) const CLIPBOARD_BINDING: &str = "jevRunClipboard";
/// Where it exists, hand.js is at work.
pub(super) const HAND_BINDING: &str = "jevRunHand";

/// Each module comes after those whose constants it uses as it loads.
const MODULES: &[&str] = &[
    include_str!("scripts/natives.js"),
    include_str!("scripts/bridge.js"),
    include_str!("scripts/tree.js"),
    include_str!("scripts/roles.js"),
    include_str!("scripts/names.js"),
    include_str!("scripts/face.js"),
    include_str!("scripts/fields.js"),
    include_str!("scripts/changes.js"),
    include_str!("scripts/walk.js"),
    include_str!("scripts/nearby.js"),
    include_str!("scripts/reach.js"),
    include_str!("scripts/layers.js"),
    include_str!("scripts/whole.js"),
    include_str!("scripts/choose.js"),
    include_str!("scripts/horizon.js"),
    include_str!("scripts/report.js"),
    include_str!("scripts/observe.js"),
    include_str!("scripts/guard.js"),
    include_str!("scripts/entry.js"),
    include_str!("scripts/gesture.js"),
    include_str!("scripts/exposure.js"),
    include_str!("scripts/traits.js"),
    include_str!("scripts/segments.js"),
    include_str!("scripts/evidence.js"),
    include_str!("scripts/clipboard.js"),
    include_str!("scripts/moments.js"),
    include_str!("scripts/pending.js"),
    include_str!("scripts/effects.js"),
    include_str!("scripts/reveal.js"),
    include_str!("scripts/hand.js"),
    include_str!("scripts/main.js"),
];

pub(super) static BUNDLE: LazyLock<String> = LazyLock::new(|| in_ascii(&bundle(MODULES)));
pub(super) static HOOKS: LazyLock<String> = LazyLock::new(|| {
    bundle(&[
        include_str!("scripts/natives.js"),
        include_str!("scripts/clipboard-api.js"),
        include_str!("scripts/deeds.js"),
        include_str!("scripts/hooks.js"),
    ])
});

/// Joins ES modules into one classic script, which is all that Chromium injects. They share one scope then,
/// so their top-level names must differ.
pub(super) fn bundle(modules: &[&str]) -> String {
    let mut script = "(() => {'use strict';\n".to_owned();
    let mut importing = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        importing |= line.starts_with("import ");
        if importing {
            importing = !line.ends_with(';');
        } else if !is_comment(line.trim()) {
            script.push_str(line.strip_prefix("export ").unwrap_or(line).trim_start());
            script.push('\n');
        }
    }
    script + "})();"
}

/// Every document parses the bundle anew.
fn is_comment(line: &str) -> bool {
    let is_whole = line.find("*/").is_none_or(|end| end + 2 == line.len());
    line.starts_with("//") || (is_whole && (line.starts_with("/**") || line.starts_with('*')))
}

/// One other character would have Chromium copy and scan the whole script at two bytes for each.
fn in_ascii(script: &str) -> String {
    let mut escaped = String::with_capacity(script.len());
    for unit in script.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x80) => escaped.push(byte.into()),
            _ => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}
