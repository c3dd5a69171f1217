//! Keys and chords, by Playwright's names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The `Debug` name of a key without a value is its DOM name, but for `Space`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
pub(crate) enum Key {
    Enter,
    Escape,
    Tab,
    Space,
    Backspace,
    Delete,
    ArrowUp,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    Home,
    End,
    PageUp,
    PageDown,
    #[serde(skip)]
    Insert,
    #[serde(skip)]
    ContextMenu,
    #[serde(skip)]
    CapsLock,
    #[serde(skip)]
    Modifier(Modifier),
    #[serde(skip)]
    Function(u8),
    #[serde(skip)]
    Character(char),
}

/// Each is its bit in the browser's protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Modifier {
    Alt = 1,
    Control = 2,
    Meta = 4,
    Shift = 8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Modifiers(u8);

/// A key, pressed while modifiers are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
}

/// Each punctuation key's plain and shifted character, its DOM code and its key code.
pub(crate) const PUNCTUATION: [(char, char, &str, i64); 12] = [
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

impl Key {
    /// Those that are always on offer.
    pub(crate) const COMMON: [Self; 14] = [
        Self::Enter,
        Self::Escape,
        Self::Tab,
        Self::Space,
        Self::Backspace,
        Self::Delete,
        Self::ArrowUp,
        Self::ArrowDown,
        Self::ArrowLeft,
        Self::ArrowRight,
        Self::Home,
        Self::End,
        Self::PageUp,
        Self::PageDown,
    ];

    fn named(name: &str) -> Option<Self> {
        let single = |text: &str| text.parse::<char>().ok().filter(|letter| !letter.is_control());
        if let Some(letter) = single(name) {
            return Some(if letter == ' ' { Self::Space } else { Self::Character(letter) });
        }
        let name = name.to_ascii_lowercase();
        let mut named = Self::COMMON.into_iter().chain([Self::Insert, Self::ContextMenu, Self::CapsLock]);
        let coded = || {
            let letter = name.strip_prefix("key").and_then(single).filter(char::is_ascii_alphabetic);
            let digit = name.strip_prefix("digit").and_then(single).filter(char::is_ascii_digit);
            let mark = PUNCTUATION.iter().find(|(_, _, code, _)| code.eq_ignore_ascii_case(&name));
            letter.or(digit).or(mark.map(|(plain, ..)| *plain)).map(Self::Character)
        };
        let function = || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number));
        (named.find(|key| key.to_string().eq_ignore_ascii_case(&name)))
            .or_else(|| (name == "esc").then_some(Self::Escape))
            .or_else(|| Modifier::named(&name).map(Self::Modifier))
            .or_else(|| function().map(Self::Function))
            .or_else(coded)
    }
}

impl Modifier {
    const ALL: [Self; 4] = [Self::Control, Self::Alt, Self::Shift, Self::Meta];
    /// The one that this system's shortcuts use.
    pub(crate) const PRIMARY: Self = if cfg!(target_os = "macos") { Self::Meta } else { Self::Control };

    fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().trim_end_matches("left").trim_end_matches("right") {
            "control" | "ctrl" => Self::Control,
            "alt" => Self::Alt,
            "shift" => Self::Shift,
            "meta" | "cmd" => Self::Meta,
            "controlormeta" => Self::PRIMARY,
            _ => return None,
        })
    }
}

impl Modifiers {
    pub(crate) fn with(self, modifier: Modifier) -> Self {
        Self(self.0 | modifier as u8)
    }

    pub(crate) fn has(self, modifier: Modifier) -> bool {
        self.0 & modifier as u8 != 0
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = Modifier> {
        Modifier::ALL.into_iter().filter(move |modifier| self.has(*modifier))
    }

    pub(crate) fn bits(self) -> i64 {
        self.0.into()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Chord {
    pub(crate) const ENTER: Self = Self::of(Key::Enter);
    pub(crate) const ESCAPE: Self = Self::of(Key::Escape);

    pub(crate) const fn of(key: Key) -> Self {
        Self { modifiers: Modifiers(0), key }
    }
}

impl FromStr for Modifiers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split('+').map(str::trim).try_fold(Self::default(), |held, name| {
            let unknown = || format!("`{name}` is not a modifier: they are Control, Alt, Shift and Meta");
            Modifier::named(name).map(|modifier| held.with(modifier)).ok_or_else(unknown)
        })
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The last character is part of the key, even if it is a plus.
        let last = text.char_indices().next_back().map_or(0, |(at, _)| at);
        let (modifiers, name) = match text[..last].rfind('+') {
            Some(plus) => (text[..plus].parse()?, &text[plus + 1..]),
            None => (Modifiers::default(), text),
        };
        let name = if name == " " { name } else { name.trim() };
        let unknown = || format!("`{name}` is not a key: write such as Enter, ArrowDown, F2, ? or Control+K");
        Ok(Self { modifiers, key: Key::named(name).ok_or_else(unknown)? })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Modifier(modifier) => write!(f, "{modifier:?}"),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Character(letter) => write!(f, "{letter}"),
            named => write!(f, "{named:?}"),
        }
    }
}

impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|modifier| format!("{modifier:?}")).collect::<Vec<_>>().join("+"))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.modifiers, if self.modifiers.is_empty() { "" } else { "+" }, self.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_is_read_in_each_spelling_and_written_in_one() {
        let read = |text: &str| text.parse::<Chord>().map(|chord| chord.to_string());
        for (written, meant) in [
            ("enter", "Enter"),
            ("+", "+"),
            ("Ctrl++", "Control++"),
            ("Shift + Cmd + KeyK", "Shift+Meta+k"),
            ("f2", "F2"),
            (" ", "Space"),
            ("Slash", "/"),
            ("Shift", "Shift"),
        ] {
            assert_eq!(read(written).as_deref(), Ok(meant));
            assert_eq!(read(meant).as_deref(), Ok(meant));
        }
        for wrong in ["", "Control+", "A+B", "Entr", "F13"] {
            assert!(read(wrong).is_err(), "{wrong}");
        }
    }
}
