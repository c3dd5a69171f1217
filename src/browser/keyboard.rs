//! The events of one key, on a US keyboard.

use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType};

use crate::page::Key;

const CONTROL: i64 = 2;
const META: i64 = 4;
const SHIFT: i64 = 8;

/// Each key's plain and shifted character, its DOM code and its key code.
const PUNCTUATION: [(char, char, &str, i64); 12] = [
    (' ', ' ', "Space", 32),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

/// A key going down, then up.
pub(super) type Stroke = [DispatchKeyEventParams; 2];

fn stroke(key: &str, code: &str, key_code: i64, text: Option<String>, modifiers: i64) -> Stroke {
    let event = |kind, text| DispatchKeyEventParams {
        key: Some(key.to_owned()),
        code: Some(code.to_owned()),
        windows_virtual_key_code: Some(key_code),
        modifiers: Some(modifiers),
        text,
        ..DispatchKeyEventParams::new(kind)
    };
    let down = if text.is_some() { DispatchKeyEventType::KeyDown } else { DispatchKeyEventType::RawKeyDown };
    [event(down, text), event(DispatchKeyEventType::KeyUp, None)]
}

pub(super) fn named(key: Key) -> Stroke {
    let key_code = match key {
        Key::Space => return character(' '),
        Key::Backspace => 8,
        Key::Tab => 9,
        Key::Enter => 13,
        Key::Escape => 27,
        Key::PageUp => 33,
        Key::PageDown => 34,
        Key::End => 35,
        Key::Home => 36,
        Key::ArrowLeft => 37,
        Key::ArrowUp => 38,
        Key::ArrowRight => 39,
        Key::ArrowDown => 40,
        Key::Delete => 46,
    };
    let name = format!("{key:?}");
    stroke(&name, &name, key_code, (key == Key::Enter).then(|| "\r".to_owned()), 0)
}

/// Whether one key can type it. A line break would submit, and a tab would leave the field.
pub(super) fn has_key(letter: char) -> bool {
    !letter.is_control() && letter.len_utf16() == 1
}

pub(super) fn character(letter: char) -> Stroke {
    let upper = letter.to_ascii_uppercase();
    let punctuation = PUNCTUATION.iter().find(|(plain, shifted, ..)| [*plain, *shifted].contains(&letter));
    let (code, key_code, shifted) = if letter.is_ascii_alphabetic() {
        (format!("Key{upper}"), upper as i64, letter == upper)
    } else if letter.is_ascii_digit() {
        (format!("Digit{letter}"), letter as i64, false)
    } else if let Some(digit) = SHIFTED_DIGITS.find(letter) {
        (format!("Digit{digit}"), '0' as i64 + digit as i64, true)
    } else if let Some(&(plain, _, code, key_code)) = punctuation {
        (code.to_owned(), key_code, letter != plain)
    } else {
        (String::new(), 0, false)
    };
    stroke(&letter.to_string(), &code, key_code, Some(letter.to_string()), if shifted { SHIFT } else { 0 })
}

pub(super) fn select_all() -> Stroke {
    let [down, up] = stroke("a", "KeyA", 65, None, if cfg!(target_os = "macos") { META } else { CONTROL });
    [DispatchKeyEventParams { commands: Some(vec!["selectAll".to_owned()]), ..down }, up]
}
