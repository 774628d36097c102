//! The generators that come with Relator, each made by `trainer train` from the preset of its name.

use relator_algebra::wu::Rank;

macro_rules! models {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../weights/", $name, ".safetensors")))),*]
    };
}

/// Each model's name and file.
pub static MODELS: [(&str, &[u8]); 5] =
    models!["wu-n3", "wu-n4", "wu-n5", "wu-n3-nontrivial", "wu-n4-nontrivial"];

/// The name of the model that serves `n`, if one is shipped.
pub fn name_for(n: Rank, nontrivial: bool) -> String {
    format!("wu-n{n}{}", if nontrivial { "-nontrivial" } else { "" })
}

/// The file of the model with this name.
pub fn file(name: &str) -> Option<&'static [u8]> {
    MODELS.iter().find(|(shipped, _)| *shipped == name).map(|(_, bytes)| *bytes)
}
