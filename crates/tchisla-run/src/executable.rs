//! Whether a command can start, found out without starting it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Why the first word of a command names nothing that can be executed, if so.
pub(crate) fn obstacle(word: &str) -> Option<String> {
    let (path, is_bare) = (Path::new(word), !word.contains(std::path::is_separator));
    match which::which(word) {
        Ok(found) if cfg!(unix) => script_obstacle(&found),
        Ok(_) => None,
        Err(_) if path.is_dir() => Some("it is a folder".into()),
        Err(_) if path.exists() && is_bare => Some(format!("it is not on the PATH; try ./{word}")),
        Err(_) if path.exists() => Some("it is not executable; try chmod +x".into()),
        Err(_) if is_bare => Some("it is not on the PATH".into()),
        Err(_) => Some("there is no such file".into()),
    }
}

/// A text file needs a first line that names an interpreter which is there.
fn script_obstacle(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let Some(line) = start.split('\n').next()?.strip_prefix("#!") else {
        let is_text = !start.contains('\0');
        return is_text.then(|| "it has no #! line; put its interpreter before it".into());
    };
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    let through_env = words.next().filter(|word| first.ends_with("/env") && !word.starts_with('-'));
    let missing =
        [first].into_iter().chain(through_env).find(|word| which::which(word).is_err())?;
    Some(match missing.ends_with('\r') {
        true => "its #! line has a Windows line ending".into(),
        false => format!("its interpreter `{missing}` is not there"),
    })
}
