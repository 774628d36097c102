//! `trainer devices`.

use serde_json::json;

use super::finding::{cpu, cuda, cuda_count, wgpu};
use crate::failure::{Failure, Result};
use crate::{agreement, output::Output, presets, wu};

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
            .then(|| {
                agreement::require_kernels(&device)?;
                agreement::measure(&device, &wu::probe::Probe::new(&usual.model)?)
            })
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
