//! `fracas completions` and `fracas man`

use super::terminal::print;
use crate::error::{Error, Result};

pub fn completions(mut cli: clap::Command, shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "fracas", &mut script);
    print(script)
}

/// One page, with a section for each command.
pub fn man_page(cli: clap::Command) -> Result<()> {
    let mut page = Vec::new();
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let failed = |error| Error::io(format!("cannot make the man page: {error}"), "");
    clap_mangen::Man::new(cli.clone()).render(&mut page).map_err(failed)?;

    for command in cli.get_subcommands() {
        let mut section = Vec::new();
        let man = clap_mangen::Man::new(command.clone());
        man.render_synopsis_section(&mut section)
            .and_then(|()| man.render_options_section(&mut section))
            .map_err(failed)?;

        let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
        page.extend(format!(".SH \"FRACAS {}\"\n{section}", command.get_name().to_uppercase()).bytes());
    }

    print(page)
}
