//! The `lightlab` command.

fn main() -> std::process::ExitCode {
    lightlab::run_command_line(std::env::args_os()).into()
}
