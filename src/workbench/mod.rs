//! All that the web page asks of the library. The page has the forms and the workers, and no rule or sentence.
//!
//! What crosses over is JSON, which `web/src/core/types.ts` describes from the other side.

mod answer;
mod bring;
mod crew;
mod desk;
mod form;
mod messages;
pub mod page;
mod pending;
mod setup;

pub use answer::{Answer, diff, files, stored};
pub use bring::bring;
pub use crew::{Browser, fight};
pub use desk::{catalogue, change, outline};
pub use messages::Refusal;
pub use pending::PendingAnswer;
pub use setup::{Bundle, Setup};
