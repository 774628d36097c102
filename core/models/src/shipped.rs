//! The models that come with Relator, each made by `trainer train` from the preset of its name.

macro_rules! models {
    ($($name:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../weights/", $name, ".safetensors")))),*]
    };
}

/// Each model's name and file.
pub static MODELS: &[(&str, &[u8])] = models![
    // Generators of cycles.
    "wu-n3",
    "wu-n4",
    "wu-n5",
    "wu-n3-nontrivial",
    "wu-n4-nontrivial",
    // Agents that untangle braids.
    "braid",
    "braid-paper",
    "braid-paper-20",
    // Estimators for the word problem.
    "word-bs12-embedding",
    "word-bs12-length",
    "word-bs12-attack",
    "word-artin101-embedding",
    "word-artin101-length",
    "word-artin101-attack",
];

/// The file of the model with this name.
pub fn file(name: &str) -> Option<&'static [u8]> {
    MODELS.iter().find(|(shipped, _)| *shipped == name).map(|(_, bytes)| *bytes)
}
