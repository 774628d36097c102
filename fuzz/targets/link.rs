//! A link's braid and its moves, as `word&moves`. Its other words and its group have targets of their own.
#![no_main]

use relator_algebra::{braid::diagram::Film, notation::Alphabet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((word, script)) = text.split_once('&')
        && let Ok(braid) = Alphabet::braid(None, None).with_limit(5000).read_braid(word)
        && let Ok(film) = Film::from_script(&braid, script)
    {
        assert_eq!(Film::from_script(&braid, &film.script()).unwrap().moves(), film.moves());
    }
});
