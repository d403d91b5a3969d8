//! The `agentltl` program.

fn main() -> std::process::ExitCode {
    agentltl::App::new().run()
}
