//! Compiles `proto/` into message types with a JSON form, the route table and the route reference.

mod json_form;
mod reference;
mod routes;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let mut compiler = protox::Compiler::new(["proto"])?;
    compiler.include_source_info(true).include_imports(true).open_file("shaddock/routes.proto")?;
    let pool = compiler.descriptor_pool();

    let mut config = prost_build::Config::new();
    json_form::derive(&pool, &mut config)?;
    config.compile_fds(compiler.file_descriptor_set())?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let routes = routes::read(&pool)?;
    fs::write(out.join("routes.rs"), routes::table(&pool, &routes)?)?;
    fs::write(out.join("routes.md"), reference::markdown(&pool, &routes)?)?;
    Ok(())
}
