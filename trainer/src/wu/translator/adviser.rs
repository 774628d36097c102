//! The translator's part in `wu factor`.

use std::path::Path;

use burn::backend::Flex;
use relator_algebra::wu::{FactorMethod, Factoring};
use relator_models::wu::translator::Translator;

use crate::{failure::Result, files};

/// A translator on the CPU, which is done with a word before a GPU has compiled.
pub struct Adviser(Translator<Flex>);

impl Adviser {
    pub fn open(path: &Path) -> Result<Adviser> {
        let translator = Translator::load(&files::open_model(path)?, &Default::default());
        translator.map(Adviser).map_err(|error| files::unusable(path, error))
    }

    /// Offers its translation of the word, if it can read that.
    pub fn advise(&self, factoring: &mut Factoring) -> Result<()> {
        let words = Vec::from_iter(Some(factoring.reduced()).filter(|word| self.0.config.reads(word)));
        for translation in pollster::block_on(self.0.translate(&words))? {
            if let Some(expression) = &translation.expression {
                factoring.offer(expression, FactorMethod::Translator);
            }
        }
        Ok(())
    }
}
