//! Why a command stopped, and the exit status that says so.

use std::{fmt, fmt::Display, path::Path, process::ExitCode};

use relator_algebra::braid::untangle::UntangleError;
use relator_models::{DecodeError, DeviceError, braid::AgentError};

use crate::gpu_trouble;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Something that the user supplied is wrong: status 2.
    Input(String),
    /// Anything else: status 1.
    Other(String),
    /// The reader of our output has what it wanted, as `head` does.
    ClosedPipe,
    /// A signal stopped a run, after its checkpoint: status 128 and the signal's number.
    Signal(i32),
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Failure::Input(message) | Failure::Other(message) => message.trim_end(),
            Failure::ClosedPipe => "the output is closed",
            Failure::Signal(_) => "stopped by a signal, after a checkpoint; the same command resumes the run",
        })
    }
}

impl Failure {
    pub fn input(cause: impl Display) -> Failure {
        Failure::Input(cause.to_string())
    }

    pub fn other(cause: impl Display) -> Failure {
        Failure::Other(cause.to_string())
    }

    pub fn reading(path: &Path, cause: impl Display) -> Failure {
        Failure::Input(format!("cannot read {}: {cause}", path.display()))
    }

    pub fn writing(path: &Path, cause: impl Display) -> Failure {
        Failure::Other(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (label, status) = match self {
            Failure::Input(_) => ("error: ", 2),
            Failure::Other(_) => ("error: ", 1),
            Failure::Signal(signal) => ("", 128 + signal as u8),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        note!("{label}{self}");
        ExitCode::from(status)
    }
}

impl From<DecodeError> for Failure {
    fn from(error: DecodeError) -> Failure {
        match error {
            DecodeError::Letter { .. } | DecodeError::Length { .. } => Failure::input(error),
            DecodeError::Device(error) => error.into(),
        }
    }
}

impl From<DeviceError> for Failure {
    fn from(error: DeviceError) -> Failure {
        let message = error.to_string();
        Failure::Other(gpu_trouble::memory_advice(&message).unwrap_or(message))
    }
}

impl From<UntangleError> for Failure {
    fn from(error: UntangleError) -> Failure {
        if error == UntangleError::TooManyMoves { Failure::other(error) } else { Failure::input(error) }
    }
}

impl From<AgentError> for Failure {
    fn from(error: AgentError) -> Failure {
        match error {
            AgentError::Network(error) => error.into(),
            other => Failure::input(other),
        }
    }
}

impl From<burn::tensor::backend::ExecutionError> for Failure {
    fn from(error: burn::tensor::backend::ExecutionError) -> Failure {
        DeviceError::Backend(error).into()
    }
}
