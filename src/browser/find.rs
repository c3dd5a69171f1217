//! Finds a Chromium to start.

use std::path::PathBuf;

use super::{BrowserError, Launch};

/// The shell opens a context in a quarter of the time, but has no window.
const SHELLS: [&str; 3] = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const BROWSERS: [&str; 7] =
    ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome", "microsoft-edge", "msedge"];

const HOW_TO_GET_ONE: &str = "Install one (Debian: `apt install chromium-headless-shell`; macOS and Windows: Google \
    Chrome; anywhere: `npx @puppeteer/browsers install chrome-headless-shell@stable`) and, if it is not on the PATH, \
    name it with --browser or JEV_BROWSER";

pub(super) fn executable(launch: &Launch) -> Result<PathBuf, BrowserError> {
    if let Some(given) = &launch.executable {
        return which::which(given).map_err(|_| {
            let given = given.display();
            BrowserError::Launch(format!(
                "the browser {given} is not an executable file: check --browser and JEV_BROWSER"
            ))
        });
    }
    let shells = if launch.headed { &[][..] } else { &SHELLS[..] };
    let names = shells.iter().chain(&BROWSERS).map(PathBuf::from);
    let found = names.chain(usual_places()).find_map(|candidate| which::which(candidate).ok());
    found.ok_or_else(|| BrowserError::Launch(format!("no Chromium was found. {HOW_TO_GET_ONE}")))
}

fn usual_places() -> Vec<PathBuf> {
    let under = |variables: &[&str], paths: &[&str]| -> Vec<PathBuf> {
        let folders: Vec<PathBuf> = variables.iter().filter_map(std::env::var_os).map(PathBuf::from).collect();
        paths.iter().flat_map(|path| folders.iter().map(move |folder| folder.join(path))).collect()
    };
    if cfg!(windows) {
        let paths = [
            r"Chromium\Application\chrome.exe",
            r"Google\Chrome\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        ];
        under(&["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"], &paths)
    } else if cfg!(target_os = "macos") {
        let paths = [
            "Applications/Chromium.app/Contents/MacOS/Chromium",
            "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        ];
        paths.iter().map(|path| PathBuf::from("/").join(path)).chain(under(&["HOME"], &paths)).collect()
    } else {
        ["/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge"].map(PathBuf::from).to_vec()
    }
}
