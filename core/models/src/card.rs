//! A model file: weights, and a card that says what they are and how they were made.

use burn::tensor::DType;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::archive::{self, Arrays, Header};
use crate::{FileError, braid, word, wu};

/// The shape of a network, by area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "area", content = "config", rename_all = "kebab-case")]
pub enum ModelConfig {
    /// A generator of cycles in Wu's formula.
    Wu(wu::Config),
    /// A translator from words to commutators.
    #[cfg(feature = "appendix")]
    WuTranslator(wu::translator::Config),
    /// The same, in a build that cannot run it.
    #[cfg(not(feature = "appendix"))]
    WuTranslator {},
    /// An agent that untangles braids.
    Braid(braid::Config),
    /// An estimator for the word problem.
    Word(word::Config),
}

impl ModelConfig {
    /// The refusal of this model where one for the area `expected` is needed.
    pub fn wrong_area(&self, expected: &'static str) -> FileError {
        let found = match self {
            ModelConfig::Wu(_) => "wu",
            ModelConfig::WuTranslator { .. } => "wu-translator",
            ModelConfig::Braid(_) => "braid",
            ModelConfig::Word(_) => "word",
        };
        FileError::Area { found, expected }
    }

    fn validate(&self) -> Result<(), String> {
        match self {
            ModelConfig::Wu(config) => config.validate(),
            #[cfg(feature = "appendix")]
            ModelConfig::WuTranslator(config) => config.validate(),
            #[cfg(not(feature = "appendix"))]
            ModelConfig::WuTranslator {} => Ok(()),
            ModelConfig::Braid(config) => config.validate(),
            ModelConfig::Word(config) => config.validate(),
        }
    }
}

/// How a model was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// The preset or file that the run started from.
    pub preset: String,
    /// The run's seed.
    pub seed: u64,
    /// Where the training words came from.
    pub data: Vec<String>,
    /// The tokens trained on, up to these weights.
    pub tokens: u64,
    /// The time that took, sampling and scoring included.
    pub seconds: f64,
    /// The device that it ran on.
    pub device: String,
    /// The source commit of the trainer.
    pub commit: String,
    /// The whole resolved configuration.
    pub settings: Value,
    /// The making of the model given as `--init`.
    pub started_from: Option<Box<Training>>,
}

/// The metadata of a model file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The area and the network's shape.
    #[serde(flatten)]
    pub model: ModelConfig,
    /// The group whose words it reads.
    pub group: String,
    /// Every exactly computed feature that the network is given.
    pub exact_inputs: Vec<String>,
    /// How it was made.
    pub training: Training,
    /// The scores of the network alone, by the set of words that they were measured on.
    pub scores: Value,
}

impl Header for Card {
    const KIND: &'static str = "model";
}

/// A model on the host, for any backend.
#[derive(Clone, Debug)]
pub struct Model {
    /// What the file says about itself.
    pub card: Card,
    /// The parameters by name, rounded as [`Model::new`] says.
    pub weights: Arrays,
}

impl Model {
    /// Rounds `weights` to half precision, so that a model behaves the same before and after saving.
    /// Learned rotations keep theirs, because an error in an angle adds up along a periodic word.
    pub fn new(card: Card, weights: Arrays) -> Model {
        let halve = |(name, array): (String, burn::tensor::TensorData)| {
            let precision = if name.ends_with("rotations.logarithms") { DType::F32 } else { DType::F16 };
            (name, array.convert_dtype(precision))
        };
        Model { card, weights: weights.into_iter().map(halve).collect() }
    }

    /// Reads a `.safetensors` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, FileError> {
        let (card, weights) = archive::unpack::<Card>(bytes)?;
        card.model
            .validate()
            .map_err(|cause| FileError::Damaged(format!("in its configuration, {cause}")))?;
        match &card.model {
            #[cfg(not(feature = "appendix"))]
            ModelConfig::Wu(config) if config.is_recurrent() => {
                Err(FileError::NativeOnly("an LSTM generator"))
            }
            #[cfg(not(feature = "appendix"))]
            ModelConfig::WuTranslator {} => Err(FileError::NativeOnly("a translator")),
            _ => Ok(Model { card, weights }),
        }
    }

    /// The `.safetensors` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        archive::pack(&self.card, &self.weights)
    }
}
