//! Messages on standard error.

/// `eprintln!`, but a closed pipe or a full disk loses the message and not the run.
macro_rules! note {
    ($($message:tt)*) => {{
        use std::io::Write;
        let _ = std::io::stderr().write_all((format!($($message)*) + "\n").as_bytes());
    }};
}
