//! .
fn main(){}