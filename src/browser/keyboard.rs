//! The events of one key, on a US keyboard.

use chromiumoxide::cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType};

use crate::page::{Chord, Key, Modifier, Modifiers, PUNCTUATION};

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
        Key::Character(letter) => return character(letter),
        Key::Backspace => 8,
        Key::Tab => 9,
        Key::Enter => 13,
        Key::Modifier(Modifier::Shift) => 16,
        Key::Modifier(Modifier::Control) => 17,
        Key::Modifier(Modifier::Alt) => 18,
        Key::CapsLock => 20,
        Key::Escape => 27,
        Key::PageUp => 33,
        Key::PageDown => 34,
        Key::End => 35,
        Key::Home => 36,
        Key::ArrowLeft => 37,
        Key::ArrowUp => 38,
        Key::ArrowRight => 39,
        Key::ArrowDown => 40,
        Key::Insert => 45,
        Key::Delete => 46,
        Key::Modifier(Modifier::Meta) => 91,
        Key::ContextMenu => 93,
        Key::Function(number) => 111 + i64::from(number),
    };
    let name = key.to_string();
    let code = if matches!(key, Key::Modifier(_)) { format!("{name}Left") } else { name.clone() };
    stroke(&name, &code, key_code, (key == Key::Enter).then(|| "\r".to_owned()), 0)
}

/// The events that put the modifiers down, and those that let them up.
pub(super) fn holding(modifiers: Modifiers) -> (Vec<DispatchKeyEventParams>, Vec<DispatchKeyEventParams>) {
    let (mut held, mut downs, mut ups) = (Modifiers::default(), Vec::new(), Vec::new());
    for modifier in modifiers.iter() {
        let [down, up] = named(Key::Modifier(modifier));
        ups.insert(0, DispatchKeyEventParams { modifiers: Some(held.bits()), ..up });
        held = held.with(modifier);
        downs.push(DispatchKeyEventParams { modifiers: Some(held.bits()), ..down });
    }
    (downs, ups)
}

/// As on a keyboard, a letter is a capital only under Shift, and a shortcut types nothing.
pub(super) fn chord(Chord { modifiers, key }: Chord) -> Vec<DispatchKeyEventParams> {
    let key = match key {
        Key::Character(letter) if modifiers.has(Modifier::Shift) => Key::Character(shifted(letter)),
        Key::Character(letter) if !modifiers.is_empty() => Key::Character(letter.to_ascii_lowercase()),
        _ => key,
    };
    let is_shortcut = modifiers.iter().any(|modifier| modifier != Modifier::Shift);
    let pressed = named(key).map(|event| {
        let event = DispatchKeyEventParams { modifiers: event.modifiers.map(|own| own | modifiers.bits()), ..event };
        match event.text.is_some() && is_shortcut {
            true => DispatchKeyEventParams { r#type: DispatchKeyEventType::RawKeyDown, text: None, ..event },
            false => event,
        }
    });
    let (down, up) = holding(modifiers);
    [down, pressed.into(), up].concat()
}

fn shifted(letter: char) -> char {
    let mark = PUNCTUATION.iter().find(|(plain, ..)| *plain == letter).map(|(_, shifted, ..)| *shifted);
    let digit = letter.to_digit(10).and_then(|digit| SHIFTED_DIGITS.chars().nth(digit as usize));
    mark.or(digit).unwrap_or(letter.to_ascii_uppercase())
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
    stroke(
        &letter.to_string(),
        &code,
        key_code,
        Some(letter.to_string()),
        if shifted { Modifier::Shift as i64 } else { 0 },
    )
}

pub(super) fn select_all() -> Stroke {
    let [down, up] = stroke("a", "KeyA", 65, None, Modifier::PRIMARY as i64);
    [DispatchKeyEventParams { commands: Some(vec!["selectAll".to_owned()]), ..down }, up]
}
