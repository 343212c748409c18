//! All that the web page asks of the library. The page has the forms and the workers, and no rule or sentence.
//!
//! What crosses over is JSON, and its types for TypeScript are made from those here.

mod answer;
mod bring;
mod crew;
mod desk;
mod form;
mod messages;
mod origin;
pub mod page;
mod pending;
mod setup;
#[cfg(test)]
mod typescript;

pub use answer::{Answer, diff, files, stored};
pub use bring::bring;
pub use crew::{Browser, fight};
pub use desk::{catalogue, change, outline, portable};
pub use messages::Refusal;
pub use pending::PendingAnswer;
pub use setup::{Bundle, Setup};
