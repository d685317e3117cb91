//! Rebuilds every revision of some `.gemlhistory` files, then adds revisions to a copy of each in
//! memory and rebuilds them all again. It writes no file.
//!
//! Usage: `cargo run --example verify_history -- FILE_OR_FOLDER...`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, io};

use tenon_pack_geml::history::{HistoryError, Sidecar, record};

fn main() -> ExitCode {
    let mut files = Vec::new();
    for path in env::args_os().skip(1).map(PathBuf::from) {
        if let Err(error) = collect(&path, &mut files) {
            eprintln!("{}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    }
    if files.is_empty() {
        eprintln!("no sidecar found; usage: verify_history FILE_OR_FOLDER...");
        return ExitCode::FAILURE;
    }
    files.sort();
    let (mut revisions, mut failed) = (0, 0);
    for file in &files {
        match check(file) {
            Ok(count) => revisions += count,
            Err(error) => {
                eprintln!("{}: {error}", file.display());
                failed += 1;
            }
        }
    }
    println!("{revisions} revisions match in {} sidecars; {failed} failed", files.len() - failed);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() || path.extension().is_some_and(|end| end == "gemlhistory") {
            collect(&path, files)?;
        }
    }
    Ok(())
}

fn rebuild(text: &str) -> Result<Vec<String>, HistoryError> {
    let sidecar = Sidecar::parse(text)?;
    sidecar.verify()?;
    sidecar.versions().collect()
}

/// Gives the number of revisions in the file.
fn check(file: &Path) -> Result<usize, Box<dyn Error>> {
    let mut sidecar = fs::read_to_string(file)?;
    let mut expected = rebuild(&sidecar)?;
    let count = expected.len();

    let newest = &expected[0];
    let mut edits = vec![
        format!("{newest}\nA new paragraph.\n"),
        newest.replace("the", "THE"),
        newest.split_inclusive('\n').step_by(2).collect(),
    ];
    edits.extend(expected.iter().rev().cloned());
    let mut times = Vec::new();
    for text in edits {
        let start = Instant::now();
        let recorded = record(Some(&sidecar), "copy.geml", &text, "check", SystemTime::now())?;
        if let Some(longer) = recorded.sidecar {
            times.push(start.elapsed());
            sidecar = longer;
            expected.insert(0, text);
        }
    }
    if rebuild(&sidecar)? != expected {
        return Err("the revisions differ after adding to a copy".into());
    }
    times.sort();
    let median = times.get(times.len() / 2).unwrap_or(&Duration::ZERO);
    println!(
        "{}: {count} revisions, and {} added to a copy (median {median:.1?})",
        file.display(),
        times.len()
    );
    Ok(count)
}
