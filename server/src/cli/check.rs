use super::Outcome;
use clap::Args;
use shaddock::content::Game;
use std::path::PathBuf;

/// Checks a content folder, and reports every fault with its file and line
#[derive(Args)]
pub struct Options {
    /// The content folder
    dir: PathBuf,
}

pub fn run(Options { dir }: Options) -> Outcome {
    let content = Game::load(Some(&dir))?.content;
    let (areas, roles, items) = (content.areas.len(), content.roles.len(), content.items.kinds.len());
    println!("{}: no faults (areas: {areas}, roles: {roles}, items: {items})", dir.display());
    Ok(())
}
