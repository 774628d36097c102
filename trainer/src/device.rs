//! The three backends in this binary: finding a device, and running generic code on it.

use std::{fmt, str::FromStr};

use burn::backend::{self, Flex};
use burn::tensor::DType;
use relator_kernels::Kernels;
use relator_models::wu::Decoding;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::output::{Output, counted};
use crate::{agreement, gpu_trouble, kernel_cache, presets, wu};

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

type Found<T> = std::result::Result<T, String>;

pub fn cpu() -> Device {
    let name = counted(rayon::current_num_threads(), "thread");
    Device { backend: Backend::Cpu, name, software: false, cache_bytes: 128 << 20 }
}

/// A GPU that is there and cannot be used is an error, not a reason to crawl on the CPU.
fn best() -> Found<Device> {
    let Err(cause) = cuda_count() else { return cuda(0) };
    match (wgpu().ok().filter(|device| !device.software), gpu_trouble::expectation()) {
        (Some(device), _) => Ok(device),
        (None, Some(expectation)) => Err(format!("{expectation}, but {cause}")),
        (None, None) => Ok(cpu()),
    }
}

fn gpu_is_built_in() -> Found<()> {
    if cfg!(feature = "gpu") {
        Ok(())
    } else {
        Err("this trainer was built without its `gpu` feature".into())
    }
}

fn cuda_count() -> Found<usize> {
    gpu_is_built_in()?;
    // SAFETY: this only tries to load NVIDIA's own library.
    if !unsafe { cudarc::driver::sys::is_culib_present() } {
        return Err(
            "CUDA is not available: the NVIDIA driver (libcuda) is not installed; install it, or start the \
            container with --gpus all or --nv"
                .into(),
        );
    }
    match cudarc::driver::result::init().and_then(|()| cudarc::driver::result::device::get_count()) {
        Ok(count @ 1..) => Ok(count as usize),
        Ok(_) => {
            Err("CUDA is not available: the driver sees no GPU; check CUDA_VISIBLE_DEVICES and nvidia-smi"
                .into())
        }
        Err(error) => Err(format!("CUDA is not available: the driver says {:?}; check nvidia-smi", error.0)),
    }
}

fn cuda(index: usize) -> Found<Device> {
    use cudarc::driver::result::device;
    let count = cuda_count()?;
    if index >= count {
        return Err(format!("there is no cuda:{index}: the driver sees {count}, counted from 0"));
    }
    // SAFETY: this only tries to load NVIDIA's own library.
    if !unsafe { cudarc::nvrtc::sys::is_culib_present() } {
        return Err(
            "CUDA is not usable: libnvrtc is missing; load the cluster's CUDA module, or install the CUDA \
            toolkit and put its lib64 on LD_LIBRARY_PATH"
                .into(),
        );
    }
    if !cubecl::cuda::install::cuda_path().is_some_and(|path| path.join("include").is_dir()) {
        return Err("CUDA is not usable: its headers are missing; set CUDA_PATH to the CUDA toolkit".into());
    }
    // SAFETY: `handle` comes from the driver.
    let describe = |handle| Ok((device::get_name(handle)?, unsafe { device::total_mem(handle) }?));
    let (name, memory) =
        device::get(index as i32).and_then(describe).map_err(|error| format!("CUDA: {error}"))?;
    Ok(Device { backend: Backend::Cuda(index), name, software: false, cache_bytes: memory as u64 / 12 })
}

fn wgpu() -> Found<Device> {
    use backend::wgpu::graphics::{AutoGraphicsApi, GraphicsApi};
    gpu_is_built_in()?;
    let backends = AutoGraphicsApi::backend().into();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let request = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&request))
        .map_err(|_| format!("wgpu is not available: there is no {} driver", AutoGraphicsApi::backend()))?;
    let (info, buffer_bytes) = (adapter.get_info(), adapter.limits().max_storage_buffer_binding_size);
    let software = info.device_type == wgpu::DeviceType::Cpu;
    Ok(Device {
        backend: Backend::Wgpu,
        name: info.name,
        software,
        cache_bytes: buffer_bytes.min(1 << 30) / 2,
    })
}

/// `trainer devices`.
pub fn list(check: bool, output: &mut Output) -> Result<()> {
    let cudas = (0..cuda_count().unwrap_or(1)).map(|index| ("cuda", cuda(index)));
    let (usual, mut disagreeing) = (presets::resolve::<wu::Settings>("wu-n4", &[])?, Vec::new());
    for (backend, found) in [("cpu", Ok(cpu()))].into_iter().chain(cudas).chain([("wgpu", wgpu())]) {
        let device = match found {
            Ok(device) => device,
            Err(reason) => {
                let answer = json!({ "device": backend, "available": false, "reason": reason });
                output.answer(&answer, || format!("{backend:7} {reason}"))?;
                continue;
            }
        };
        let errors = (check && !device.is_cpu())
            .then(|| agreement::measure(&device, &wu::probe::Probe::new(&usual.model)?))
            .transpose()?;
        let (flag, name) = (device.flag(), &device.name);
        let answer = json!({ "device": flag, "available": true, "name": name, "errors": errors });
        let note = errors.map(|errors| format!("\n        {errors}")).unwrap_or_default();
        output.answer(&answer, || format!("{flag:7} {name}{note}"))?;
        output.flush()?;
        disagreeing.extend(errors.filter(|errors| !errors.acceptable()).map(|_| flag));
    }
    match disagreeing.as_slice() {
        [] => Ok(()),
        flags => Err(Failure::Other(format!("{} and the CPU disagree", flags.join(", ")))),
    }
}
