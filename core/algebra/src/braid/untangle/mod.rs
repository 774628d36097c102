//! Untangling a trivial braid move by move: the searches, their lower bound, and the words that
//! agents learn from. Whoever finds the moves, [`Untangling::of`] replays them.

mod beam;
mod choices;
mod exact;
mod families;
mod features;
mod held_out;
mod lessons;
mod method;
mod outcome;
mod padded;
mod trail;
mod walls;

pub use beam::{Beam, Offer, by_length, by_walls};
pub use choices::{Choice, SLOTS, choices};
pub use exact::fewest_moves;
pub use families::{Family, Size};
pub use features::{FEATURES, Graph, LINKS};
pub use held_out::split_of;
pub use lessons::{Lesson, Teacher};
pub use method::{Method, UntangleError, untangle};
pub use outcome::{Found, Untangling};
pub use padded::Padded;
pub use walls::{Walls, lower_bound};
