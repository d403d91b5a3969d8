//! `agentltl hook`: one event in, one reply out, whatever goes wrong.
//!
//! An agent lets a call through when its hook crashes or hangs. So before a call any trouble is a
//! refusal that names the cause, and at other events it is only a warning.

use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::time::Duration;

use agentltl_coding::harness::{BadPayload, Decision, Harness, Moment, Reply};
use agentltl_coding::{Installation, Session};

/// The largest payload.
const MAX_PAYLOAD: u64 = 128 << 20;

/// Past this size, work that is not linear could keep a hook busy, so a timer watches it.
const WATCHED_PAYLOAD: usize = 16 << 10;

const DEADLINE: Duration = Duration::from_secs(agentltl_setup::TIMEOUT_SECONDS * 2 / 3);

pub(crate) fn run(harness: &'static dyn Harness, all: &[&'static dyn Harness]) -> ExitCode {
    // The message of a panic may quote the call, and with it a secret.
    std::panic::set_hook(Box::new(|info| {
        let _ =
            info.location().map(|place| writeln!(std::io::stderr(), "agentltl failed at {place}"));
    }));
    let mut payload = Vec::with_capacity(4096);
    let read = std::io::stdin().lock().take(MAX_PAYLOAD + 1).read_to_end(&mut payload);
    let decoded = match read {
        Ok(length) if length as u64 > MAX_PAYLOAD => {
            Err(format!("it is larger than {} MiB", MAX_PAYLOAD >> 20))
        }
        Ok(_) => catch_unwind(AssertUnwindSafe(|| harness.decode(&payload)))
            .map_err(|_| "reading it failed".into()),
        Err(error) => Err(error.to_string()),
    };
    let hook =
        match decoded.unwrap_or_else(|cause| Err(BadPayload { moment: Moment::Before, cause })) {
            Ok(hook) => hook,
            Err(bad) => return send(harness, bad.moment, &trouble(bad.moment, &bad.to_string())),
        };
    let moment = hook.event.moment();
    if payload.len() > WATCHED_PAYLOAD {
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(DEADLINE);
            let cause = format!(
                "judging it took more than {} seconds; split it into smaller calls",
                DEADLINE.as_secs()
            );
            send(harness, moment, &trouble(moment, &cause));
            std::process::exit(0);
        });
    }
    drop(payload);
    let answer = || Session::new(&Installation::from_environment(all), harness, &hook).answer();
    let reply = catch_unwind(AssertUnwindSafe(answer));
    send(
        harness,
        moment,
        &reply
            .unwrap_or_else(|_| trouble(moment, "it met an error of its own; please report this")),
    )
}

fn trouble(moment: Moment, cause: &str) -> Reply {
    match moment {
        Moment::Before => {
            let reason = format!(
                "AgentLTL refused this call because it could not check it: {cause}. Tell the user; `agentltl doctor` may help."
            );
            Reply { decision: Decision::Deny(reason), ..Reply::default() }
        }
        _ => Reply {
            notice: Some(format!("AgentLTL skipped an event: {cause}.")),
            ..Reply::default()
        },
    }
}

fn send(harness: &dyn Harness, moment: Moment, reply: &Reply) -> ExitCode {
    let output = harness.encode(moment, reply);
    // With nobody left to read, there is nobody to tell either.
    let _ = std::io::stderr().write_all(output.stderr.as_bytes());
    let mut stdout = std::io::stdout().lock();
    let _ = stdout.write_all(output.stdout.as_bytes()).and_then(|()| stdout.flush());
    ExitCode::from(output.code)
}
