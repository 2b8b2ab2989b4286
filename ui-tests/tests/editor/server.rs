//! Talks to rust-analyzer about one file, in the Language Server Protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};

/// Only a server that hangs comes near it.
const PATIENCE: Duration = Duration::from_secs(500);

pub struct Server {
    process: Child,
    messages: Receiver<Value>,
    uri: String,
    /// Numbers both the requests and the versions of the file.
    count: u64,
}

impl Server {
    /// Opens `text` as the library of a package that depends on helios, and waits until that has loaded.
    pub fn open(toolchain: &Path, text: &str) -> Self {
        let (package, project) = (
            Path::new(env!("CARGO_MANIFEST_DIR")),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor"),
        );
        let helios = json!(package.parent().unwrap().join("helios"));
        let manifest = format!(
            "[workspace]\n[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\nhelios.path = {helios}\n"
        );
        fs::create_dir_all(project.join("src")).unwrap();
        fs::write(project.join("Cargo.toml"), manifest).unwrap();
        fs::write(project.join("src/lib.rs"), text).unwrap();
        fs::copy(package.join("../Cargo.lock"), project.join("Cargo.lock")).unwrap();

        let (tools, path) = (toolchain.join("bin"), env::var_os("PATH").unwrap());
        let command = |program: &str| {
            let mut command = Command::new(tools.join(program));
            command
                .current_dir(&project)
                .env_remove("CARGO")
                .env("CARGO_TARGET_DIR", project.join("target"));
            command.env_remove("LD_LIBRARY_PATH");
            command.env(
                "PATH",
                env::join_paths([tools.clone()].into_iter().chain(env::split_paths(&path)))
                    .unwrap(),
            );
            command
        };
        assert!(
            command("cargo").args(["check", "--quiet", "--offline"]).status().unwrap().success()
        );
        let mut process =
            command("rust-analyzer").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || while read(&mut output).is_some_and(|it| sender.send(it).is_ok()) {});

        let root = format!("file://{}", project.display());
        let mut server = Self { process, messages, uri: format!("{root}/src/lib.rs"), count: 0 };
        let capabilities = json!({
            "experimental": { "serverStatusNotification": true },
            "textDocument": { "completion": { "completionItem": { "snippetSupport": true } }, "diagnostic": {} },
        });
        let options = json!({ "checkOnSave": false, "cachePriming": { "enable": false }, "cargo": { "extraArgs": ["--offline"] } });
        server.request("initialize", &json!({ "rootUri": root, "capabilities": capabilities, "initializationOptions": options }));
        server.notify("initialized", json!({}));
        let document =
            json!({ "uri": server.uri, "languageId": "rust", "version": 0, "text": text });
        server.notify("textDocument/didOpen", json!({ "textDocument": document }));
        server.wait_for(|message| message["params"]["quiescent"] == true);
        server
    }

    /// Replaces the file with `text`, and asks about the place of its `$`, if it has one.
    pub fn ask(&mut self, method: &str, text: &str, mut params: Value) -> Value {
        self.count += 1;
        let document = json!({ "uri": self.uri, "version": self.count });
        let changes = json!([{ "text": text.replace('$', "") }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        if let Some((before, _)) = text.split_once('$') {
            let column = before.rsplit('\n').next().unwrap().len();
            params["position"] =
                json!({ "line": before.matches('\n').count(), "character": column });
        }
        params["textDocument"] = json!({ "uri": self.uri });
        self.request(&format!("textDocument/{method}"), &params)
    }

    /// The result, or else the error.
    fn request(&mut self, method: &str, params: &Value) -> Value {
        const CONTENT_MODIFIED: i64 = -32801;
        const SERVER_CANCELLED: i64 = -32802;
        loop {
            self.count += 1;
            let id = self.count;
            self.send(json!({ "id": id, "method": method, "params": params }));
            let mut reply =
                self.wait_for(|message| message["id"] == id && message["method"].is_null());
            match reply["error"]["code"].as_i64() {
                Some(CONTENT_MODIFIED | SERVER_CANCELLED) => {}
                Some(_) => return reply["error"].take(),
                None => return reply["result"].take(),
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let (body, input) = (message.to_string(), self.process.stdin.as_mut().unwrap());
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let next =
            || self.messages.recv_timeout(PATIENCE).expect("rust-analyzer has ended, or hangs");
        std::iter::repeat_with(next).find(is_wanted).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ended = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn read(output: &mut BufReader<impl Read>) -> Option<Value> {
    let headers: Vec<_> =
        output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = headers.iter().find_map(|line| line.strip_prefix("Content-Length: "))?;
    let mut body = vec![0; length.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
