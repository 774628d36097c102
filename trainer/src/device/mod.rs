//! The three backends in this binary: choosing a device, and running generic code on it.

mod finding;
mod listing;

use std::{fmt, str::FromStr};

use burn::backend::{self, Flex};
use burn::tensor::DType;
use relator_kernels::Kernels;
use relator_models::wu::Decoding;
use serde::{Deserialize, Serialize};

pub use finding::cpu;
pub use listing::list;

use crate::failure::{Failure, Result};
use crate::{agreement, gpu_trouble, kernel_cache};
use finding::{best, cuda, wgpu};

/// The value of `--device`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Auto,
    Cpu,
    Cuda(usize),
    Wgpu,
}

impl FromStr for Choice {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Choice, Self::Err> {
        match text {
            "auto" => Ok(Choice::Auto),
            "cpu" => Ok(Choice::Cpu),
            "cuda" => Ok(Choice::Cuda(0)),
            "wgpu" => Ok(Choice::Wgpu),
            _ => (text.strip_prefix("cuda:").and_then(|index| index.parse().ok()).map(Choice::Cuda))
                .ok_or("choose from auto, cpu, cuda, cuda:N and wgpu"),
        }
    }
}

/// The `precision` setting: how the rows between layers are held in training. Weights are always `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    #[default]
    F32,
    Bf16,
}

#[derive(clap::Args)]
pub struct DeviceArg {
    /// Where networks run: auto, cpu, cuda, cuda:N or wgpu
    #[arg(long, default_value = "auto")]
    device: Choice,
}

impl From<Choice> for DeviceArg {
    fn from(device: Choice) -> DeviceArg {
        DeviceArg { device }
    }
}

impl DeviceArg {
    /// Finds the device and says which it is. `auto` takes a GPU if there is one.
    pub fn open(&self) -> Result<Device> {
        self.open_for(usize::MAX)
    }

    /// The same, but `auto` leaves a few `words` to the CPU, which is done before a GPU has compiled.
    pub fn open_for(&self, words: usize) -> Result<Device> {
        let device = match self.device {
            Choice::Auto if words < 2000 => Ok(cpu()),
            Choice::Auto => best(),
            Choice::Cpu => Ok(cpu()),
            Choice::Cuda(index) => cuda(index),
            Choice::Wgpu => wgpu(),
        };
        let device = device.map_err(|cause| {
            format!("{cause}. `trainer devices` lists what is here, and --device cpu needs no GPU")
        });
        let device = device.map_err(Failure::Other)?;
        if !device.is_cpu() {
            gpu_trouble::explain_memory_panics();
        }
        note!("device: {device}");
        if let Backend::Cuda(_) = device.backend {
            kernel_cache::enable(&device.name);
        }
        if !device.is_cpu() && !device.software {
            agreement::require_kernels(&device)?;
        }
        Ok(device)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Backend {
    Cpu,
    Cuda(usize),
    Wgpu,
}

/// A device that was found to be there.
#[derive(Clone, Debug)]
pub struct Device {
    backend: Backend,
    name: String,
    /// A graphics driver that runs on the CPU.
    software: bool,
    cache_bytes: u64,
}

/// Work that is generic over the backend.
pub trait Job {
    type Output;

    fn run<B: Kernels>(self, device: B::Device) -> Self::Output;
}

impl Device {
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match self.backend {
            #[cfg(feature = "gpu")]
            Backend::Cuda(index) => job.run::<backend::Cuda>(backend::cuda::CudaDevice::new(index)),
            #[cfg(feature = "gpu")]
            Backend::Wgpu => job.run::<backend::Wgpu>(Default::default()),
            _ => job.run::<Flex>(Default::default()),
        }
    }

    pub fn is_cpu(&self) -> bool {
        self.backend == Backend::Cpu
    }

    /// The precision to train in: the one that is `asked` for, if this device has it.
    pub fn precision(&self, asked: Precision) -> DType {
        struct HasBf16;

        impl Job for HasBf16 {
            type Output = bool;

            fn run<B: Kernels>(self, device: B::Device) -> bool {
                B::has_bf16(&device)
            }
        }

        match asked {
            Precision::Bf16 if self.run(HasBf16) => return DType::BF16,
            Precision::Bf16 => note!("note: {self} has no bf16, so it trains in f32"),
            Precision::F32 => {}
        }
        DType::F32
    }

    /// The paper's sampling, with as many words side by side as suit this device.
    pub fn decoding(&self, seed: u64) -> Decoding {
        // On a CPU, more would push their keys and values out of the processor's cache.
        let streams = if self.is_cpu() || self.software { 12 } else { 8192 };
        Decoding { seed, streams, cache_bytes: self.cache_bytes, ..Decoding::default() }
    }

    fn flag(&self) -> String {
        match self.backend {
            Backend::Cpu => "cpu".into(),
            Backend::Cuda(index) => format!("cuda:{index}"),
            Backend::Wgpu => "wgpu".into(),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", self.flag(), self.name)
    }
}
