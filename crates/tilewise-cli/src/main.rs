use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(tilewise_cli::run(std::env::args_os().collect()))
}
