//! Times `tchisla` beside other solvers, or beside another build of itself. See `docs/performance.md`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use tchisla_tests::build_programs;
use wait4::Wait4;

#[derive(Parser)]
struct Arguments {
    /// The binary of Eyizoha/TchislaSolver
    #[arg(long)]
    eyizoha: Option<PathBuf>,
    /// The binary of xuanyan0x7c7/tchisla-solver
    #[arg(long)]
    xuanyan: Option<PathBuf>,
    /// Another build of tchisla, such as an earlier release
    #[arg(long)]
    other: Option<PathBuf>,
    /// Time this build rather than making one
    #[arg(long)]
    ours: Option<PathBuf>,
    /// Draw the puzzles with this seed instead of reading fixtures/speed-sample.txt
    #[arg(long)]
    seed: Option<u64>,
    /// How many puzzles to draw for each digit
    #[arg(long, default_value = "4")]
    each: usize,
    /// The lowest target to draw
    #[arg(long, default_value = "2001")]
    from: u64,
    /// The highest target to draw
    #[arg(long, default_value = "10000")]
    to: u64,
    /// Seconds after which a peer is stopped; it is charged that long
    #[arg(long, default_value = "20")]
    cap: u64,
    /// Instead of single puzzles, time `tchisla solve` with these arguments; may be repeated
    #[arg(long, allow_hyphen_values = true)]
    solve: Vec<String>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Timing {
    seconds: f64,
    megabytes: f64,
    finished: bool,
    output: String,
}

fn time(program: &Path, arguments: &[&str], cap: Duration) -> Timing {
    let start = Instant::now();
    let mut child = Command::new(program)
        .args(arguments)
        .stdout(Stdio::piped())
        .spawn()
        .expect("the program starts");
    let (mut stdout, (sender, receiver)) =
        (child.stdout.take().unwrap(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut output = String::new();
        stdout.read_to_string(&mut output).map(|_| sender.send(output))
    });
    let output = receiver.recv_timeout(cap);
    if output.is_err() {
        child.kill().unwrap();
    }
    let megabytes = child.wait4().unwrap().rusage.maxrss as f64 / 1e6;
    Timing {
        seconds: start.elapsed().as_secs_f64(),
        megabytes,
        finished: output.is_ok(),
        output: output.unwrap_or_default(),
    }
}

/// Whether the peer is quicker. One run of a millisecond or two says little, so a close call is
/// decided by the median of many.
fn is_quicker(timings: [&Timing; 2], rerun: impl Fn(usize) -> Timing) -> bool {
    let [ours, theirs] = timings.map(|timing| timing.seconds);
    let wins = || (0..51).filter(|_| rerun(0).seconds > rerun(1).seconds).count();
    theirs < 2.0 * ours && wins() > 25
}

fn summarise(name: &str, timings: &[Timing], ours: &[Timing]) {
    let total = |timings: &[Timing]| timings.iter().map(|timing| timing.seconds).sum::<f64>();
    let mut seconds: Vec<f64> = timings.iter().map(|timing| timing.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    println!(
        "{name:8} total {:.3} s ({:.1} times ours), median {:.3} s, worst {:.3} s and {:.0} MB, {} stopped",
        total(timings),
        total(timings) / total(ours),
        seconds[seconds.len() / 2],
        seconds[seconds.len() - 1],
        timings.iter().map(|timing| timing.megabytes).fold(0.0, f64::max),
        timings.iter().filter(|timing| !timing.finished).count(),
    );
}

/// Times one command of ours, and of the other build.
fn compare_command(words: &str, ours: &Path, other: Option<&Path>) {
    let command: Vec<&str> = ["solve"].into_iter().chain(words.split_whitespace()).collect();
    let ours = time(ours, &command, Duration::MAX);
    let unproven = ours.output.matches("unproven").count();
    print!("{words}: {:.3} s, {:.0} MB, {unproven} unproven", ours.seconds, ours.megabytes);
    if let Some(other) = other.map(|other| time(other, &command, Duration::MAX)) {
        let ratio = other.seconds / ours.seconds;
        print!("; other {:.3} s, {:.0} MB ({ratio:.2} times ours)", other.seconds, other.megabytes);
    }
    println!();
}

fn main() {
    let arguments = Arguments::parse();
    let tchisla = arguments.ours.clone().unwrap_or_else(|| build_programs().join("tchisla"));
    if !arguments.solve.is_empty() {
        let other = arguments.other.as_deref();
        return arguments.solve.iter().for_each(|words| compare_command(words, &tchisla, other));
    }
    let puzzles: Vec<String> = match arguments.seed.map(fastrand::Rng::with_seed) {
        None => std::fs::read_to_string("../fixtures/speed-sample.txt")
            .unwrap()
            .lines()
            .map(String::from)
            .collect(),
        Some(mut random) => {
            let digits = (1..=9).flat_map(|digit| std::iter::repeat_n(digit, arguments.each));
            digits
                .map(|digit| format!("{}#{digit}", random.u64(arguments.from..=arguments.to)))
                .collect()
        }
    };
    let (cap, no_cap) = (Duration::from_secs(arguments.cap), Duration::MAX);
    let peers = [
        ("Eyizoha", &arguments.eyizoha),
        ("xuanyan", &arguments.xuanyan),
        ("other", &arguments.other),
    ];
    let peers = peers.into_iter().filter_map(|(name, path)| Some((name, path.as_deref()?)));
    let solvers: Vec<_> = [("tchisla", &*tchisla)].into_iter().chain(peers).collect();
    let mut timings: Vec<Vec<Timing>> = solvers.iter().map(|_| Vec::new()).collect();
    let mut losses = Vec::new();
    for puzzle in &puzzles {
        let (target, digit) = puzzle.split_once('#').unwrap();
        let run = |solver: usize| match solvers[solver] {
            ("tchisla" | "other", path) => time(path, &["solve", puzzle], no_cap),
            ("Eyizoha", path) => time(path, &[target, digit], cap),
            (_, path) => time(path, &[puzzle], cap),
        };
        let row: Vec<Timing> = (0..solvers.len()).map(run).collect();
        for peer in (1..solvers.len()).filter(|&peer| solvers[peer].0 != "other") {
            if is_quicker([&row[0], &row[peer]], |side| run(side * peer)) {
                losses.push(format!("{} on {puzzle}", solvers[peer].0));
            }
        }
        let columns: String =
            row.iter().map(|timing| format!("{:10.1} ms", timing.seconds * 1e3)).collect();
        print!("{columns}  {}", row[0].output);
        timings.iter_mut().zip(row).for_each(|(all, timing)| all.push(timing));
    }
    let ours = &timings[0];
    solvers.iter().zip(&timings).for_each(|((name, _), theirs)| summarise(name, theirs, ours));
    println!("quicker than ours: {losses:?}");
    println!(
        "{} of our answers are unproven",
        ours.iter().filter(|timing| timing.output.contains("unproven")).count()
    );
}
