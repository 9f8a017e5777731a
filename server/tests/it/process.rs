//! The built binary as a child process.

use shaddock_bots::Site;
use std::{path::Path, process::Stdio};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

pub const FREE_PORTS: [&str; 4] = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"];

pub fn shaddock(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaddock"));
    command.current_dir(folder).env_clear().stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

pub async fn serve(command: &mut Command) -> (Child, Site) {
    let (mut child, mut line) = (command.args(FREE_PORTS).spawn().unwrap(), String::new());
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).await.unwrap();
    if line.is_empty() {
        panic!("the server did not start: {:?}", child.wait_with_output().await);
    }
    let site = Site::new(line.split_whitespace().last().unwrap()).unwrap();
    (child, site)
}

pub async fn terminate(server: &Child) {
    Command::new("sh").arg("-c").arg(format!("kill {}", server.id().unwrap())).status().await.unwrap();
}
