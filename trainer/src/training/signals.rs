//! SIGINT and SIGTERM, held back until the run has a checkpoint.

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

/// `timeout` and `srun` deliver one signal twice. A person who insists is slower.
const ECHO: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Mode {
    /// Signals end the process, as usual.
    Off,
    Waiting,
    Caught(i32, Instant),
}

static MODE: Mutex<Mode> = Mutex::new(Mode::Off);

fn mode() -> std::sync::MutexGuard<'static, Mode> {
    MODE.lock().expect("nothing panics while it holds the mode")
}

fn receive(signal: i32) {
    let mut mode = mode();
    match *mode {
        Mode::Waiting => {
            *mode = Mode::Caught(signal, Instant::now());
            note!("\nstopping at the end of this round, with a checkpoint; another Ctrl-C stops at once");
        }
        Mode::Caught(_, first) if signal != SIGINT || first.elapsed() < ECHO => {}
        Mode::Off | Mode::Caught(..) => drop(emulate_default_handler(signal)),
    }
}

/// Holds signals back from now until [`release`].
pub fn hold() {
    static LISTENER: Once = Once::new();
    *mode() = Mode::Waiting;
    LISTENER.call_once(|| match Signals::new([SIGINT, SIGTERM]) {
        Ok(mut signals) => drop(std::thread::spawn(move || signals.forever().for_each(receive))),
        Err(error) => note!("note: a signal will stop this run without a checkpoint: {error}"),
    });
}

/// Whether a signal is being held back.
pub fn caught() -> bool {
    matches!(*mode(), Mode::Caught(..))
}

/// The signal that was held back, which the caller must now obey. If there is none, signals act as usual again.
pub fn release() -> Option<i32> {
    let mut mode = mode();
    if let Mode::Caught(signal, _) = *mode {
        return Some(signal);
    }
    *mode = Mode::Off;
    None
}
