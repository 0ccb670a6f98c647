//! A key that has been pressed, as shortcuts know it on any system and any keyboard layout.

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{Key, Modifiers};

const IS_A_MAC: bool = cfg!(target_os = "macos");

/// How the key that is held for shortcuts is written on this system.
pub const COMMAND_KEY: &str = if IS_A_MAC { "⌘" } else { "Ctrl+" };

/// Spells out shortcuts for the user, replacing each `^` with Ctrl, or with Cmd on a Mac.
pub fn shortcut_label(written: &str) -> String {
    written.replace('^', COMMAND_KEY)
}

/// A key that has just been pressed.
#[derive(Clone, Debug)]
pub struct KeyPress<'a> {
    pub key: Key<&'a str>,
    pub modifiers: Modifiers,
    /// The Latin letter or the digit by which shortcuts know this key, on any keyboard layout.
    latin_key: Option<char>,
    /// The text that the key would type.
    text: Option<&'a str>,
    /// Whether one of the fields inside this widget has the caret.
    pub is_in_a_field: bool,
}

impl<'a> KeyPress<'a> {
    pub(super) fn new(
        key: &'a Key,
        position: Physical,
        modifiers: Modifiers,
        text: Option<&'a str>,
    ) -> Self {
        Self {
            key: key.as_ref(),
            modifiers,
            latin_key: latin_key(key, position, modifiers),
            text,
            is_in_a_field: false,
        }
    }

    /// The letter or digit, in lower case, if it was pressed with Ctrl (or Cmd on a Mac).
    pub fn with_ctrl(&self) -> Option<char> {
        // AltGr, which types characters on many keyboards, is reported as Ctrl and Alt together.
        let is_a_shortcut = self.modifiers.command() && !self.modifiers.alt();
        self.latin_key
            .filter(|_| is_a_shortcut)
            .map(|key| key.to_ascii_lowercase())
    }

    /// The character that the key types, in lower case, unless Ctrl is held. A letter of another
    /// alphabet counts as the Latin one on the same key.
    pub fn letter(&self) -> Option<char> {
        let typed = self.text?.chars().next()?;
        let is_plain = !typed.is_control() && !self.modifiers.command();
        let is_of_another_alphabet = typed.is_alphabetic() && !typed.is_ascii();
        let letter = match self.latin_key {
            Some(latin) if is_of_another_alphabet && latin.is_ascii_alphabetic() => latin,
            _ => typed,
        };
        is_plain.then(|| letter.to_ascii_lowercase())
    }

    /// The key's name, if it is one such as Enter that types no character.
    pub fn named(&self) -> Option<Named> {
        if let Key::Named(name) = self.key {
            Some(name)
        } else {
            None
        }
    }

    /// Whether it is the key that deletes whatever is selected.
    pub fn is_delete(&self) -> bool {
        self.is_delete_on(IS_A_MAC)
    }

    /// The key that a Mac calls delete is Backspace. In a field it needs Cmd, so that rubbing out
    /// one letter too many deletes nothing else.
    fn is_delete_on(&self, is_a_mac: bool) -> bool {
        match self.named() {
            Some(Named::Delete) => true,
            Some(Named::Backspace) => is_a_mac && (!self.is_in_a_field || self.modifiers.command()),
            _ => false,
        }
    }

    pub fn is_ctrl_enter(&self) -> bool {
        self.named() == Some(Named::Enter) && self.modifiers.command()
    }

    /// How many rows the key moves down a list, or up if negative. Home and End give the extremes.
    pub fn row_step(&self) -> Option<isize> {
        match self.named()? {
            Named::ArrowUp => Some(-1),
            Named::ArrowDown => Some(1),
            Named::PageUp => Some(-15),
            Named::PageDown => Some(15),
            Named::Home if !self.is_in_a_field => Some(isize::MIN),
            Named::End if !self.is_in_a_field => Some(isize::MAX),
            _ => None,
        }
    }
}

/// The Latin letter or the digit by which shortcuts know a key. It goes by the key's position where
/// it must, since a French keyboard's digits need Shift, and a Russian one has no Latin letters.
fn latin_key(key: &Key, position: Physical, modifiers: Modifiers) -> Option<char> {
    // French and Czech keyboards have the keys for the text's size among the digits.
    let latin = key.to_latin(position);
    if matches!(latin, Some('-' | '+' | '=')) && !modifiers.shift() {
        return latin;
    }

    match position {
        Physical::Code(Code::Digit0) => Some('0'),
        Physical::Code(Code::Digit1) => Some('1'),
        Physical::Code(Code::Digit2) => Some('2'),
        Physical::Code(Code::Digit3) => Some('3'),
        Physical::Code(Code::Digit4) => Some('4'),
        Physical::Code(Code::Digit5) => Some('5'),
        Physical::Code(Code::Digit6) => Some('6'),
        Physical::Code(Code::Digit7) => Some('7'),
        Physical::Code(Code::Digit8) => Some('8'),
        Physical::Code(Code::Digit9) => Some('9'),
        _ => latin,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses the key at a position, which types this text on the layout in use.
    fn press(text: &str, position: Code, modifiers: Modifiers) -> [Option<char>; 2] {
        let key = Key::Character(text.into());
        let press = KeyPress::new(&key, Physical::Code(position), modifiers, Some(text));
        [press.with_ctrl(), press.letter()]
    }

    #[test]
    fn shortcuts_work_on_french_russian_and_greek_keyboards() {
        for (text, position, meaning) in [
            ("é", Code::Digit2, '2'),
            ("_", Code::Digit8, '8'),
            ("-", Code::Digit6, '-'),
            ("z", Code::KeyW, 'z'),
            ("я", Code::KeyZ, 'z'),
            ("ν", Code::KeyN, 'n'),
        ] {
            assert_eq!(
                press(text, position, Modifiers::COMMAND),
                [Some(meaning), None]
            );
        }
        let with_shift = Modifiers::COMMAND | Modifiers::SHIFT;
        assert_eq!(press("-", Code::Digit6, with_shift), [Some('6'), None]);
    }

    #[test]
    fn a_letter_of_another_alphabet_counts_as_the_latin_one_on_its_key() {
        for (text, position, meaning) in [
            ("т", Code::KeyN, 'n'),
            ("Φ", Code::KeyF, 'f'),
            ("a", Code::KeyQ, 'a'),
            (",", Code::Slash, ','),
        ] {
            assert_eq!(
                press(text, position, Modifiers::empty()),
                [None, Some(meaning)]
            );
        }
    }

    #[test]
    fn backspace_deletes_on_a_mac_but_in_a_field_only_with_the_command_key() {
        let key = Key::Named(Named::Backspace);
        let deletes = |modifiers, is_in_a_field, is_a_mac| {
            let press = KeyPress::new(&key, Physical::Code(Code::Backspace), modifiers, None);
            KeyPress {
                is_in_a_field,
                ..press
            }
            .is_delete_on(is_a_mac)
        };
        assert!(
            deletes(Modifiers::empty(), false, true) && deletes(Modifiers::COMMAND, true, true)
        );
        assert!(
            !deletes(Modifiers::empty(), true, true) && !deletes(Modifiers::empty(), false, false)
        );
    }
}
