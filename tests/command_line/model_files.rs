//! Model files that are cut off, foreign, damaged or from the future.

use std::fs;

use relator_models::{Model, ModelConfig, shipped};

use crate::{Ran, run_in};

fn open(bytes: &[u8]) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("m.safetensors"), bytes).unwrap();
    run_in(&dir, "wu generate --n 3 --count 1 --model m.safetensors")
}

fn good() -> &'static [u8] {
    shipped::file("wu-n3").unwrap()
}

fn safetensors(header: &str, data: &[u8]) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

#[test]
fn the_shipped_models_keep_to_their_size() {
    assert!(shipped::MODELS.iter().all(|(_, bytes)| bytes.len() <= 3_000_000));
    assert!(shipped::MODELS.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= 16_000_000);
    for &(name, bytes) in shipped::MODELS {
        assert_eq!(Model::from_bytes(bytes).unwrap().card.training.preset, name);
    }
}

#[test]
fn a_cut_off_file_is_named_as_such() {
    open(good()).ok();
    for length in [100, good().len() / 2, good().len() - 1] {
        open(&good()[..length]).fails(2, "m.safetensors is cut off");
    }
}

#[test]
fn a_foreign_file_is_named_as_such() {
    for bytes in [&b""[..], b"<!doctype html><title>404</title>"] {
        open(bytes).fails(2, "m.safetensors is not a Relator model");
    }
    let header = r#"{"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}"#;
    open(&safetensors(header, &[0; 4])).fails(2, "from another program");
    let header = r#"{"w":{"dtype":"F32","shape":[1000000000000],"data_offsets":[0,4000000000000]}}"#;
    open(&safetensors(header, &[0; 4])).fails(2, "cut off");
    open(&safetensors(r#"{"__metadata__":{"relator":"{\"format\":2}"}}"#, &[])).fails(2, "upgrade Relator");
}

#[test]
fn damage_is_found() {
    let mut flipped = good().to_vec();
    flipped[good().len() / 2] ^= 1;
    open(&flipped).fails(2, "checksum");

    let edited = |edit: fn(&mut Model)| {
        let mut model = Model::from_bytes(good()).unwrap();
        edit(&mut model);
        open(&model.to_bytes())
    };
    edited(|model| drop(model.weights.pop_first())).fails(2, "is missing");
    let widened = edited(|model| {
        let ModelConfig::Wu(config) = &mut model.card.model else { panic!("not a generator") };
        (config.width, config.heads, config.layers) = (2048, 64, 64);
    });
    widened.fails(2, "has shape");
}
