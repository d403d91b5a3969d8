//! The scripted model and the trace checker, as a plugin's author runs them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

fn post(address: &str, path: &str, body: &Value) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let body = body.to_string();
    write!(stream, "POST {path} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_script_is_played_and_its_trace_checked() {
    let folder = tempfile::tempdir().unwrap();
    let script = json!([{"cue": "Go", "steps": [{"run": "make"}, {"say": "Built."}]}]);
    fs::write(folder.path().join("script.json"), script.to_string()).unwrap();
    let mut model = Command::new(env!("CARGO_BIN_EXE_scripted-model"));
    let mut model =
        model.arg("script.json").current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(model.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.trim_start_matches("http://");

    let (cue, tools) = (json!({"role": "user", "content": "Go on"}), json!([{"name": "Bash"}]));
    let result = json!({"role": "tool", "tool_call_id": "call_0_0", "content": "refused"});
    let answers = [
        post(address, "/v1/messages?beta=true", &json!({"tools": tools, "messages": [cue]})),
        post(address, "/v1/responses", &json!({"tools": tools, "input": [cue], "stream": true})),
        post(
            address,
            "/v1/chat/completions",
            &json!({"tools": tools, "messages": [cue, {"role": "assistant"}, result]}),
        ),
        post(address, "/v1/messages", &json!({"messages": [cue]})),
    ];
    model.kill().unwrap();
    model.wait().unwrap();
    let expected =
        [r#""input":{"command":"make"}"#, "event: response.completed", "Built.", "Done."];
    for (answer, expected) in answers.iter().zip(expected) {
        assert!(answer.contains(expected), "{answer}");
    }

    let check = |expectations: &[&str]| {
        let mut checker = Command::new(env!("CARGO_BIN_EXE_check-trace"));
        let ran =
            checker.arg("trace.jsonl").args(expectations).current_dir(&folder).output().unwrap();
        (ran.status.code(), String::from_utf8(ran.stdout).unwrap().lines().count())
    };
    assert_eq!(
        check(&["--told=Go on", "--never-told=Built", "--result=0.0=refused"]),
        (Some(0), 0)
    );
    assert_eq!(
        check(&["--told=Built", "--never-told=Go", "--result=0.0=ok", "--result=0.1=a"]),
        (Some(1), 4)
    );
}
