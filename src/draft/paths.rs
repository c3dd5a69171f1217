//! The paths in a task file, which are relative to its folder.

use std::path::{Component, Path, PathBuf};

use crate::spec::{Node, yaml};

/// Absolute, with the links of the part that exists followed.
pub(crate) fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(if path.as_os_str().is_empty() { Path::new(".") } else { path });
    let mut real = PathBuf::new();
    for part in absolute.as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

/// The way from a folder to a path, with `/` between its parts.
pub(super) fn relative(folder: &Path, path: &Path) -> String {
    let (folder, path) = (real(folder), real(path));
    let shared = folder.components().zip(path.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return path.display().to_string();
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    let parts: Vec<_> =
        up.chain(path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

/// Whether the scalar that these keys lead to is a path.
pub(crate) fn is_path(keys: &[String]) -> bool {
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    let is_data =
        |key: &&str| ["vars", "cases", "inputs", "with", "json", "form", "headers", "attribute"].contains(key);
    !keys.iter().any(is_data)
        && matches!(
            keys[..],
            ["serve" | "needs" | "storage_state"] | ["files", _] | [.., "use"] | [.., "mock" | "screenshot", "file"]
        )
}

/// Rewrites the paths of a task, or of a part of one, that moves from one folder to another.
pub(super) fn rebase(node: &mut Node, from: &Path, to: &Path) {
    if real(from) == real(to) {
        return;
    }
    yaml::visit(node, &mut |keys, path| {
        if is_path(keys) && !Path::new(path).is_absolute() && !path.starts_with("${") {
            *path = relative(to, &from.join(path.replace('\\', "/")));
        }
    });
}
