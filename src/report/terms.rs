//! Explains each term on a page once, where it is first used.

/// A word that a reader may not know.
pub struct Term {
    pub word: &'static str,
    /// Other forms in which it stands in a report.
    pub forms: &'static [&'static str],
    pub meaning: &'static str,
}

impl Term {
    /// A form with capitals, such as END, is not the everyday word.
    fn is_in(&self, text: &str, lowered: &str) -> bool {
        let stands_alone = |text: &str, form: &str| {
            let is_edge = |letter: Option<char>| letter.is_none_or(|letter| !letter.is_alphanumeric());
            text.match_indices(form).any(|(at, _)| {
                let after = text[at + form.len()..].trim_start_matches('s');
                is_edge(text[..at].chars().next_back()) && is_edge(after.chars().next())
            })
        };

        let mut forms = itertools::chain!([&self.word], self.forms);
        forms.any(|form| stands_alone(if form.contains(char::is_uppercase) { text } else { lowered }, form))
    }
}

/// The terms that the page has not yet explained.
pub struct Unexplained<'a>(pub Vec<&'a Term>);

impl<'a> Unexplained<'a> {
    pub fn take_from<S: AsRef<str>>(&mut self, texts: impl IntoIterator<Item = S>) -> Vec<&'a Term> {
        let text: String = texts.into_iter().map(|text| format!("{}\n", text.as_ref())).collect();
        let lowered = text.to_lowercase();
        self.0.extract_if(.., |term| term.is_in(&text, &lowered)).collect()
    }
}
