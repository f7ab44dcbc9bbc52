pub fn capitalised(word: impl ToString) -> String {
    let mut word = word.to_string();
    if let Some(initial) = word.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    word
}
