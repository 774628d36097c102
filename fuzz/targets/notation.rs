//! In every alphabet, a word reads back from its spelling, and an error points into the text.
#![no_main]

use relator_algebra::{notation::Alphabet, wu::Rank};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let group = Alphabet::group(&["a", "b", "tau", "s1", "s12"]).unwrap();
    for alphabet in [Alphabet::wu(Rank::new(4).unwrap()), Alphabet::braid(None, None), group] {
        let alphabet = alphabet.with_limit(2000);
        match alphabet.read(text) {
            Ok(word) => assert_eq!(alphabet.read(&alphabet.spell(&word)), Ok(word)),
            Err(error) => assert!(text.get(error.span).is_some()),
        }
        assert!(alphabet.read_equation(text).err().is_none_or(|error| text.get(error.span).is_some()));
    }
});
