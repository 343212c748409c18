//! From what users write (scenarios, stat blocks, charts and flags) to checked, fully resolved cases.
//! It takes text and bytes, and asks its caller for any file that a scenario names.

pub mod cases;
pub mod characters;
pub mod gear;
pub mod keys;
pub mod qualities;
pub mod read;
pub mod tactics;
pub mod write;

pub use cases::edit::Edit;
pub use cases::given::Given;
pub use cases::request::{Request, ScenarioText, shown_path};
pub use cases::vary::{Vary, label as value_label, too_many};
pub use cases::{Planned, Scenario, Variant};
pub use gear::Gear;
pub use keys::figure::Figure;
pub use qualities::check_numbers;
pub use write::rewrite::Rewritten;
