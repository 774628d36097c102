//! `--group`: a name, a presentation, a Coxeter matrix, or a file that holds one.

use std::path::Path;

use relator_algebra::word::Group;

use crate::failure::{Failure, Result};
use crate::{files, input};

#[derive(clap::Args)]
pub struct GroupArg {
    /// bs12, artin101, a presentation such as '<a,b | b a b^-1 = a^2>', a Coxeter matrix such as
    /// '[[1,3],[3,1]]', or a file that holds a presentation or a matrix
    #[arg(long, short)]
    group: String,
}

impl GroupArg {
    pub fn read(&self) -> Result<Group> {
        read_group(&self.group)
    }
}

/// The group that `text` spells, or else the one in the file that it names.
pub fn read_group(text: &str) -> Result<Group> {
    Group::read(text).or_else(|error| {
        let path = Path::new(text);
        let is_file_name = !text.contains(['<', '⟨', '|', '[', ' ']) && text.contains(['/', '.']);
        if !(is_file_name || text == "-" || path.exists()) {
            return Err(Failure::Input(format!("in the group, {}", input::point_at(text, &error))));
        }
        let text = files::read_text(path)?;
        Group::read(&text).map_err(|error| {
            Failure::Input(format!("{}, {}", path.display(), input::point_at(&text, &error)))
        })
    })
}
