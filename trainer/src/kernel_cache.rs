//! Keeps compiled CUDA kernels on disk, so that only a first run waits for the compiler.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use cubecl::config::{CubeClRuntimeConfig, RuntimeConfig, cache::CacheConfig};

/// CubeCL's cache is not safe to share among running jobs, so each locks a copy. Further jobs go without.
const COPIES: usize = 16;

/// Turns the cache on for the GPU called `name`. It must be called before the first use of a GPU.
pub fn enable(name: &str) {
    static LOCK: OnceLock<Option<File>> = OnceLock::new();
    LOCK.get_or_init(|| {
        let (folder, lock) = claim(name)?;
        let mut config = CubeClRuntimeConfig::from_current_dir().override_from_env();
        config.compilation.cache.get_or_insert(CacheConfig::File(folder));
        CubeClRuntimeConfig::set(config);
        Some(lock)
    });
}

fn claim(name: &str) -> Option<(PathBuf, File)> {
    let root = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|root| root.is_absolute());
    let root = root.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
    // CubeCL knows a kernel by its name, and not by its source or its target.
    let program = fs::metadata(std::env::current_exe().ok()?).ok()?;
    let built = program.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs();
    let build = format!("{}-{}-{built}", env!("RELATOR_COMMIT"), program.len());
    let gpu = name.replace(|character: char| !character.is_alphanumeric(), "-");
    (0..COPIES).find_map(|copy| {
        let folder = root.join(format!("relator/kernels/{build}/{gpu}/{copy}"));
        fs::create_dir_all(&folder).ok()?;
        let mut lock = File::create(folder.join("lock")).ok()?;
        lock.try_lock().ok()?;
        // CubeCL panics when it cannot write, as under a full quota.
        writeln!(lock, "{}", std::process::id()).and_then(|()| lock.sync_data()).ok()?;
        Some((folder, lock))
    })
}
