//! What can go wrong with a file or with decoding, in words for the person who supplied it.

/// Why bytes are not a usable model or checkpoint. Each message continues "the file …".
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// Shorter than its header says.
    #[error("is cut off or has bytes added: its size is not the one that its header gives")]
    CutOff,
    /// Some other format altogether.
    #[error("is not a Relator model: it is not in the safetensors format ({0})")]
    NotSafetensors(String),
    /// Safetensors from another program.
    #[error("is a safetensors file from another program: it has no `relator` metadata")]
    Foreign,
    /// From a later release.
    #[error("has format version {0}, and this Relator reads version {max}: upgrade Relator", max = crate::archive::FORMAT)]
    Version(u32),
    /// A checkpoint where a model is wanted, or the reverse.
    #[error("is a {found}, not a {expected}")]
    Kind {
        /// What the file is.
        found: String,
        /// What was asked for.
        expected: &'static str,
    },
    /// A model for another job.
    #[error("is a model for `{found}`, not for `{expected}`")]
    Area {
        /// The model's area.
        found: &'static str,
        /// The command's.
        expected: &'static str,
    },
    /// A model whose network this build leaves out.
    #[error("is {0}, which runs in `trainer` and not on the page")]
    NativeOnly(&'static str),
    /// Ours, but inconsistent.
    #[error("is damaged: {0}")]
    Damaged(String),
}

/// Why a network could not be run on a prompt.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// A letter that the model has no token for.
    #[error("the prefix uses generator {found}, but this model is for n = {n}")]
    Letter {
        /// The largest generator in the prefix.
        found: usize,
        /// The model's n.
        n: usize,
    },
    /// A prefix that leaves no room to write.
    #[error("the prefix has {found} letters, but this model writes words of at most {limit}")]
    Length {
        /// The letters in the reduced prefix.
        found: usize,
        /// The longest word.
        limit: usize,
    },
    /// The output could not be read.
    #[error(transparent)]
    Device(#[from] DeviceError),
}

/// Why a network's output could not be read.
#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    /// The weights overflow.
    #[error("the network's output is not a finite number")]
    NotFinite,
    /// The backend failed.
    #[error("the device failed: {0}")]
    Backend(#[from] burn::tensor::backend::ExecutionError),
}
