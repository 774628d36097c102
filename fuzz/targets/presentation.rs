//! A group reads back from the text that goes on a model's card, and an error points into the text.
#![no_main]

use relator_algebra::word::Group;

libfuzzer_sys::fuzz_target!(|text: &str| match Group::read(text) {
    Ok(group) => assert_eq!(Group::read(group.text()).unwrap().relators(), group.relators()),
    Err(error) => assert!(text.get(error.span).is_some()),
});
