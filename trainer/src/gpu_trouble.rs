//! A GPU that should be there and is not, and one that has run out of memory.

use std::{env, fs, panic, path::Path, process};

const NVIDIA: &str = "0x10de";
const DISPLAY_CLASS: &str = "0x03";

/// How CubeCL, CUDA and wgpu say it, in lower case and without spaces or underscores.
const OUT_OF_MEMORY: [&str; 3] = ["outofmemory", "can'tallocatebuffer", "buffertoobig"];
const LESS_MEMORY: &str = "the GPU ran out of memory. To train, lower the batch with --set (batch_rows for wu, \
    imitation.batch_rows for braid, batch for word, batch_words for a translator) and choose a new --out. Otherwise stop other jobs on this GPU, \
    choose another with --device cuda:N, or use --device cpu";

/// Why the user expects a GPU, if they do.
pub fn expectation() -> Option<String> {
    let variable = |name: &str| Some((name.to_owned(), env::var(name).ok()?));
    let names_some = |value: &str| !["", "-1", "NoDevFiles"].contains(&value.trim());
    if let Some((name, value)) =
        ["CUDA_VISIBLE_DEVICES", "SLURM_STEP_GPUS", "SLURM_JOB_GPUS"].into_iter().find_map(variable)
    {
        return names_some(&value).then(|| format!("this job was given a GPU ({name}={value})"));
    }
    // The GPUs of a cluster's node belong to the jobs that asked for them.
    if env::var_os("SLURM_JOB_ID").is_some() {
        return None;
    }
    let has_device_file = (0..16).any(|index| Path::new(&format!("/dev/nvidia{index}")).exists());
    (has_device_file || has_driverless_card()).then(|| "this machine has an NVIDIA GPU".into())
}

fn has_driverless_card() -> bool {
    fs::read_dir("/sys/bus/pci/devices").into_iter().flatten().flatten().any(|card| {
        let card = card.path();
        let begins =
            |file, start| fs::read_to_string(card.join(file)).is_ok_and(|text| text.starts_with(start));
        begins("vendor", NVIDIA) && begins("class", DISPLAY_CLASS) && !card.join("driver").exists()
    })
}

/// What to do, if `message` says that a GPU is out of memory.
pub fn memory_advice(message: &str) -> Option<String> {
    let squeezed = message.to_lowercase().replace([' ', '_'], "");
    let is_about_memory = OUT_OF_MEMORY.iter().any(|phrase| squeezed.contains(phrase));
    is_about_memory.then(|| format!("{LESS_MEMORY}\ncause: {}", message.lines().next().unwrap_or_default()))
}

/// The backends panic when an allocation fails, often on a thread of their own. This ends the process
/// with advice instead.
pub fn explain_memory_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str().and_then(memory_advice) {
        Some(advice) => {
            note!("error: {advice}");
            process::exit(1)
        }
        None => usual(panic),
    }));
}
