//! `fracas new`

use std::io::Write;
use std::path::PathBuf;

use super::terminal::print;
use crate::command::command_line;
use crate::error::{Error, Place, Result};
use crate::scenario::read::shipped;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. It gets the ending .toml
    #[arg(default_value = "scenario.toml")]
    file: PathBuf,
    /// Start from a built-in scenario
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

pub fn run(Args { file, from }: &Args) -> Result<()> {
    let unknown = |name: &str| {
        Place::named(format!("--from {name}")).unknown(
            "scenario",
            name,
            shipped::ALL.iter().map(|(name, _)| name),
        )
    };

    let text = from.as_deref().map_or(Ok(shipped::TEMPLATE), |name| {
        shipped::find(name).map(|(_, text)| text).ok_or_else(|| unknown(name))
    })?;

    let path = if file.extension().is_some_and(|ending| ending == "toml") {
        file.clone()
    } else {
        file.with_added_extension("toml")
    };

    let name = path.display();
    let cannot = |error| {
        Error::io(
            format!("cannot write {}: {error}", path.display()),
            "check that its folder is there and has room",
        )
    };

    let mut created = std::fs::File::create_new(&path).map_err(|error| match error.kind() {
        std::io::ErrorKind::AlreadyExists => {
            Error::input(format!("{name} already exists, and is left as it is"), "give another name")
        }
        _ => cannot(error),
    })?;

    created.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path))).map_err(cannot)?;
    print(format!(
        "Wrote {name}. Edit it, and then:\n  {}\n",
        command_line(["run".to_string(), name.to_string()])
    ))
}
