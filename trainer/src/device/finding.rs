//! Asking the drivers what is there, and saying why a device cannot be used.

use super::{Backend, Device};
use crate::{gpu_trouble, output::counted};

type Found<T> = std::result::Result<T, String>;

pub fn cpu() -> Device {
    let name = counted(rayon::current_num_threads(), "thread");
    Device { backend: Backend::Cpu, name, software: false, cache_bytes: 128 << 20 }
}

/// A GPU that is there and cannot be used is an error, not a reason to crawl on the CPU.
pub fn best() -> Found<Device> {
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

pub fn cuda_count() -> Found<usize> {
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

pub fn cuda(index: usize) -> Found<Device> {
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

pub fn wgpu() -> Found<Device> {
    use burn::backend::wgpu::graphics::{AutoGraphicsApi, GraphicsApi};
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
