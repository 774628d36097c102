//! The header and metadata of a model file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(relator_models::Model::from_bytes(bytes)));
