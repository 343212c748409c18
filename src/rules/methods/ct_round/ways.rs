//! The ways to fire and act that a tournament enters.

use crate::rules::fight::{Way, Ways};
use crate::rules::setting::UNSET;

pub const WAYS: Ways = Ways {
    keys: &["fire", "extra-fire", "max-actions", "hold"],
    of_shooters: &[
        Way { name: "snap", values: &["snap", "snap", UNSET, "false"] },
        Way { name: "panic", values: &["panic", "panic", UNSET, "false"] },
        Way { name: "aim", values: &["aim", "snap", UNSET, "false"] },
        Way { name: "snap then panic", values: &["snap", "panic", UNSET, "false"] },
        Way { name: "panic then snap", values: &["panic", "snap", UNSET, "false"] },
        Way { name: "snap once", values: &["snap", "snap", "1", "false"] },
        Way { name: "snap twice", values: &["snap", "snap", "2", "false"] },
        Way { name: "panic once", values: &["panic", "panic", "1", "false"] },
        Way { name: "panic twice", values: &["panic", "panic", "2", "false"] },
        Way { name: "hold and snap", values: &["snap", "snap", UNSET, "true"] },
        Way { name: "hold and panic", values: &["panic", "panic", UNSET, "true"] },
        Way { name: "hold and aim", values: &["aim", "snap", UNSET, "true"] },
    ],
    of_strikers: &[
        Way { name: "strike", values: &["snap", "snap", UNSET, "false"] },
        Way { name: "strike once", values: &["snap", "snap", "1", "false"] },
        Way { name: "strike twice", values: &["snap", "snap", "2", "false"] },
        Way { name: "strike three times", values: &["snap", "snap", "3", "false"] },
        Way { name: "hold and strike", values: &["snap", "snap", UNSET, "true"] },
        Way { name: "hold and strike once", values: &["snap", "snap", "1", "true"] },
    ],
};
