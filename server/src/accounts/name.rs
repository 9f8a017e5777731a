use caseless::Caseless;
use shaddock_protocol::Refusal;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

const MAX_CHARACTERS: usize = 32;

/// The name of an account or a character: short, visible and on one line.
pub struct Name(String);

impl Name {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let name = Name(text.trim().nfc().take(MAX_CHARACTERS + 1).collect());
        let is_control = |c: char| {
            use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
            matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator) && !is_invisible(c)
        };
        if name.0.chars().any(is_control) {
            Err(Refusal::new("a name cannot hold control characters"))
        } else if name.0.chars().count() > MAX_CHARACTERS || name.key().chars().all(is_combining_mark) {
            Err(Refusal::new(format!("a name has 1 to {MAX_CHARACTERS} characters")))
        } else {
            Ok(name)
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in letter case, Unicode form or spacing.
    pub fn key(&self) -> String {
        let visible = self.0.chars().filter(|&c| !is_invisible(c));
        let folded: String = visible.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect();
        folded.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Joiners, variation selectors and fillers. Emoji and several scripts need them, but they tell no two names apart.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
        || matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}')
        || matches!(c, '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}')
}
