//! The command line. Each verb has a file with its arguments and its `run`.

mod bench;
mod bot;
mod claims;
mod compare;
mod console;
mod drawing;
mod export;
mod init;
mod lights;
mod merge;
#[cfg(feature = "report")]
mod plot;
#[cfg(feature = "report")]
mod report;
mod reproduce;
mod run;
mod signals;
mod status;

use crate::core::{Error, Result, Stop, invalid, thread_pool};
use crate::formats::range;
use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use std::process::ExitCode;
use std::time::Duration;

/// Exhaustive, citable answers for Lightbot and Lights Out
#[derive(Parser)]
#[command(
    name = "lightlab",
    version,
    propagate_version = true,
    after_help = "Example:\n  lightlab reproduce\n\nExit codes: 0 answered, 1 a failed check or an unfinished run, 2 bad usage or input."
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
    /// Worker threads [default: one per core]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Show no progress and no notes; results and errors remain
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Verb {
    Reproduce(reproduce::Args),
    Run(run::Args),
    Status(status::Args),
    Merge(merge::Args),
    Export(export::Args),
    #[cfg(feature = "report")]
    Plot(plot::Args),
    #[cfg(feature = "report")]
    Report(report::Args),
    Compare(compare::Args),
    Claims(claims::Args),
    Bot(bot::Args),
    Lights(lights::Args),
    Init(init::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  lightlab completions bash > lightlab.bash")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Bench(bench::Args),
}

/// Runs the command in this process's arguments. It is the binary's entry, and not part of the library's API.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let mut console = Console::new(cli.quiet);
    let pool = thread_pool(cli.threads.map_or(0, Into::into));
    let outcome = pool.and_then(|pool| pool.install(|| dispatch(cli.verb, &mut console)));
    let flushed = console.finish();
    let Err(error) = outcome.and(flushed) else { return ExitCode::SUCCESS };
    console::to_stderr(format!("error: {error}"));
    ExitCode::from(if matches!(error, Error::Input(_)) { 2 } else { 1 })
}

fn dispatch(verb: Verb, console: &mut Console) -> Result<()> {
    match verb {
        Verb::Reproduce(args) => args.run(console),
        Verb::Run(args) => args.run(console),
        Verb::Status(args) => args.run(console),
        Verb::Merge(args) => args.run(console),
        Verb::Export(args) => args.run(console),
        #[cfg(feature = "report")]
        Verb::Plot(args) => args.run(console),
        #[cfg(feature = "report")]
        Verb::Report(args) => args.run(console),
        Verb::Compare(args) => args.run(console),
        Verb::Claims(args) => args.run(console),
        Verb::Bot(args) => args.run(console),
        Verb::Lights(args) => args.run(console),
        Verb::Init(args) => args.run(console),
        Verb::Bench(args) => args.run(console),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lightlab", &mut script);
            console.bytes(&script);
            Ok(())
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    range::seconds(text.trim().parse().map_err(|_| invalid!("give a number of seconds, such as 90 or 0.5"))?)
}

#[derive(clap::Args)]
struct TimeLimit {
    /// Give up after this long, and report the bounds proved so far
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    /// Starts the clock.
    fn start(&self) -> Stop {
        Stop::never().or_after(self.time_limit)
    }
}

#[derive(clap::Args)]
struct Partial {
    /// Take the finished rows of a run that is unfinished, or still going
    #[arg(long)]
    partial: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command) {
        for verb in command.get_subcommands().filter(|verb| !verb.is_hide_set()) {
            let help = verb.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> =
                help.lines().filter_map(|line| line.find("lightlab ").map(|start| &line[start..])).collect();
            assert!(!examples.is_empty(), "{} has no example", verb.get_name());
            for example in examples {
                let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
            check_examples(verb);
        }
    }

    #[test]
    fn every_verb_has_examples_that_parse() {
        check_examples(&Cli::command());
    }
}
