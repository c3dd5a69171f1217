//! Finds a Chromium to start.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::error::BrowserError;
use super::options::Launch;

/// The shell opens a context in a quarter of the time, but has no window.
const SHELLS: [&str; 3] = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const BROWSERS: [&str; 7] =
    ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome", "microsoft-edge", "msedge"];

/// Where a full browser lies in what Playwright and Puppeteer unpack.
const UNPACKED: [&str; 3] = [
    "chrome",
    "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
    "Chromium.app/Contents/MacOS/Chromium",
];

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
    let downloaded = std::iter::once_with(|| downloads(shells)).flatten();
    let found = names.chain(usual_places()).chain(downloaded).find_map(|candidate| which::which(candidate).ok());
    found.ok_or_else(|| {
        let release = std::fs::read_to_string("/etc/os-release").unwrap_or_default();
        let command = install_command(std::env::consts::OS, &release, launch.headed);
        BrowserError::Launch(format!("no Chromium was found: run `{command}`, or name one in JEV_BROWSER"))
    })
}

/// `release` is the text of `os-release`.
fn install_command(system: &str, release: &str, headed: bool) -> &'static str {
    let values = ["ID=", "ID_LIKE="].into_iter().filter_map(|key| release.lines().find_map(|it| it.strip_prefix(key)));
    let mut families = values.flat_map(|value| value.split([' ', '"', '\''])).chain([system]);
    let packaged = families.find_map(|family| match family {
        // Ubuntu's package is a snap, which no container can run, and Red Hat has none.
        "ubuntu" | "rhel" | "amzn" => Some(None),
        "debian" if headed => Some(Some("sudo apt install chromium")),
        "debian" => Some(Some("sudo apt install chromium-headless-shell")),
        "fedora" => Some(Some("sudo dnf install chromium")),
        "arch" => Some(Some("sudo pacman -S chromium")),
        "alpine" => Some(Some("apk add chromium")),
        "suse" => Some(Some("sudo zypper install chromium")),
        "macos" => Some(Some("brew install --cask google-chrome")),
        "windows" => Some(Some("winget install Google.Chrome")),
        _ => None,
    });
    match packaged.flatten() {
        Some(command) => command,
        None if headed => "npx playwright install chromium",
        None => "npx playwright install --only-shell chromium",
    }
}

/// What Playwright and Puppeteer have downloaded: the shells first, and of each tool's the newest first.
fn downloads(shells: &[&str]) -> Vec<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let home = |path| Some(std::env::home_dir()?.join(path));
    let caches = match std::env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => home("Library/Caches"),
        _ => variable("XDG_CACHE_HOME").or_else(|| home(".cache")),
    };
    let playwright = match variable("PLAYWRIGHT_BROWSERS_PATH") {
        Some(path) if path == Path::new("0") => Some("node_modules/playwright-core/.local-browsers".into()),
        path => path.or_else(|| Some(caches?.join("ms-playwright"))),
    };
    let puppeteer = variable("PUPPETEER_CACHE_DIR").or_else(|| home(".cache/puppeteer"));
    let layouts = [
        (&playwright, "chromium_headless_shell-*/*", shells),
        (&puppeteer, "chrome-headless-shell/*/*", shells),
        (&playwright, "chromium-*/*", &UNPACKED[..]),
        (&puppeteer, "chrome/*/*", &UNPACKED[..]),
    ];
    let mut found = Vec::new();
    for (cache, layout, names) in layouts {
        let Some(cache) = cache.as_deref().and_then(Path::to_str) else { continue };
        let pattern = format!("{}/{layout}", glob::Pattern::escape(cache));
        let mut folders: Vec<_> = glob::glob(&pattern).into_iter().flatten().flatten().collect();
        folders.sort_by_cached_key(|folder| Reverse(version(folder)));
        found.extend(folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))));
    }
    found
}

/// The numbers of `chromium-1200/chrome-linux64` or `linux-143.0.7499.4/chrome-linux64`.
fn version(unpacked: &Path) -> Option<Vec<u64>> {
    let (_, version) = unpacked.parent()?.file_name()?.to_str()?.rsplit_once('-')?;
    version.split('.').map(|number| number.parse().ok()).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_is_told_its_own_way_to_a_browser() {
        for (system, release, headed, command) in [
            ("linux", "VERSION_ID=\"12\"\nID=debian", false, "sudo apt install chromium-headless-shell"),
            ("linux", "ID=debian", true, "sudo apt install chromium"),
            ("linux", "ID_LIKE=debian\nID=ubuntu", false, "npx playwright install --only-shell chromium"),
            ("linux", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"", true, "npx playwright install chromium"),
            ("linux", "ID=manjaro\nID_LIKE=arch", false, "sudo pacman -S chromium"),
            ("linux", "", false, "npx playwright install --only-shell chromium"),
            ("macos", "", false, "brew install --cask google-chrome"),
            ("windows", "", false, "winget install Google.Chrome"),
        ] {
            assert_eq!(install_command(system, release, headed), command, "{system} {release}");
        }
    }
}
