//! A server and two clients, each a process of its own.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use renet::ClientId;

pub fn run() -> Result<()> {
    let mut server = Process::start("server --clients 2")?;
    let port = server.read_line()?;
    let client = |flags| Process::start(&format!("client --port {port} {flags}"));
    let first = client("--id 1 --fps 144 --seconds 6")?;
    std::thread::sleep(Duration::from_secs(2));
    let second = client("--id 2 --fps 30 --seconds 5")?;

    let sent: [u64; 2] = [first.finish()?.parse()?, second.finish()?.parse()?];
    let seen: BTreeMap<ClientId, u64> = serde_json::from_str(&server.finish()?)?;
    for (id, sent) in (1..).zip(sent) {
        let seen = seen.get(&id).copied().unwrap_or(0);
        println!("client {id} made {sent} presses, and the server saw {seen}");
        ensure!(
            sent > 0 && seen == sent,
            "the counts of client {id} are wrong"
        );
    }
    Ok(())
}

/// This program in another mode. Dropping it ends it, so a failure leaves nothing running.
struct Process {
    flags: String,
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(flags: &str) -> Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .args(flags.split(' '))
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it was piped"));
        Ok(Self {
            flags: flags.into(),
            child,
            output,
        })
    }

    fn read_line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        ensure!(!line.is_empty(), "`{}` ended with no result", self.flags);
        Ok(line.trim().into())
    }

    /// Waits for it to end, and gives its last line.
    fn finish(mut self) -> Result<String> {
        let line = self.read_line()?;
        let status = self.child.wait()?;
        ensure!(status.success(), "`{}` failed: {status}", self.flags);
        Ok(line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
