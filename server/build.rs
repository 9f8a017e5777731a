//! Builds the web client for embedding, unless `SHADDOCK_WEB_DIST` names a folder that holds it already.

use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

/// What `npm run build` reads, relative to the workspace.
const SOURCES: [&str; 2] = ["web-client", "protocol/proto"];
const NOT_SOURCES: [&str; 5] = ["node_modules", "dist", "gen", "e2e", "test-results"];

fn main() -> ExitCode {
    embed().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn embed() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=SHADDOCK_WEB_DIST");
    println!("cargo::rerun-if-changed=../migrations");
    // Only a release build copies files in; a debug build reads them from disk as it runs.
    let copies = env::var("PROFILE")? == "release";
    if copies {
        println!("cargo::rerun-if-changed=../config/game");
    }
    let dist = match env::var_os("SHADDOCK_WEB_DIST") {
        Some(folder) => {
            let folder = Path::new("..").join(folder).canonicalize().map_err(|e| format!("SHADDOCK_WEB_DIST: {e}"))?;
            if copies {
                println!("cargo::rerun-if-changed={}", folder.display());
            }
            folder
        }
        None => build_client(&PathBuf::from(env::var("OUT_DIR")?))?,
    };
    println!("cargo::rustc-env=SHADDOCK_EMBEDDED_CLIENT={}", dist.display());
    Ok(())
}

/// Works on a copy, because a build script must leave the checkout alone.
fn build_client(out: &Path) -> Result<PathBuf, Box<dyn Error>> {
    for source in SOURCES {
        mirror(&Path::new("..").join(source), &out.join(source))?;
    }
    let client = out.join("web-client");
    let (lock, installed) = (fs::read(client.join("package-lock.json"))?, out.join("installed-lock.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(&client, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(&client, &["run", "build"])?;
    Ok(client.join("dist"))
}

fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let is_source = |entry: &fs::DirEntry| !NOT_SOURCES.iter().any(|name| entry.file_name() == *name);
    for old in fs::read_dir(to)?.flatten().filter(is_source).filter(|old| !from.join(old.file_name()).exists()) {
        if old.path().is_dir() { fs::remove_dir_all(old.path()) } else { fs::remove_file(old.path()) }?;
    }
    for entry in fs::read_dir(from)?.flatten().filter(is_source) {
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            mirror(&source, &copy)?;
        } else {
            println!("cargo::rerun-if-changed={}", source.display());
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

fn npm(folder: &Path, args: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(args).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(format!("`npm {}` failed ({status}); the web client needs Node 20.19 or newer", args.join(" ")))
        }
        Err(error) => Err(format!("cannot run npm ({error}); install Node 20.19 or newer, or set SHADDOCK_WEB_DIST")),
    }
}
