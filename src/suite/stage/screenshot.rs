//! The `screenshot` check: taking the picture, comparing it, and writing the file.

use std::time::Duration;

use tokio::task::spawn_blocking;

use super::Stage;
use crate::event::{Attachment, Exhibit};
use crate::file::write_whole;
use crate::page::Evidence;
use crate::spec::{Check, CheckKind, ScreenshotCheck};
use crate::suite::Halt;
use crate::verify::{self, Bitmap, Verdict};

/// Chromium draws no larger picture.
const LONGEST_SIDE: f64 = 16_384.0;
/// A file is written once two pictures in a row agree: so many are taken at most, so far apart.
const TAKES: usize = 20;
const BETWEEN_TAKES: Duration = Duration::from_millis(100);

struct Shot {
    /// Masked.
    bitmap: Bitmap,
    may_show_secret: bool,
}

impl Stage {
    async fn take(&mut self, check: &ScreenshotCheck, evidence: &Evidence) -> Result<Result<Shot, String>, Halt> {
        let (area, masks) = match verify::framing(check, evidence, self.redactor()) {
            Ok((Some([.., width, height]), _)) if width.max(height) > LONGEST_SIDE => {
                return Ok(Err(format!("the element is over the limit of {LONGEST_SIDE} pixels a side")));
            }
            Ok(framing) => framing,
            Err(seen) => return Ok(Err(seen)),
        };
        let picture = self.context.picture(area).await?;
        let may_show_secret = picture.may_show_secret || self.awaits_secret();
        let develop = move || {
            let (mut bitmap, (left, top)) = (Bitmap::decode(&picture.png)?, picture.corner);
            masks.into_iter().for_each(|[x, y, width, height]| bitmap.mask([x - left, y - top, width, height]));
            Ok(Shot { bitmap, may_show_secret })
        };
        spawn_blocking(develop).await.map_err(|error| Halt::error(error.to_string()))
    }

    pub(super) async fn compare(
        &mut self,
        check: &ScreenshotCheck,
        evidence: &Evidence,
    ) -> Result<(Verdict, Option<Exhibit>), Halt> {
        let (take, check) = (self.take(check, evidence).await?, check.clone());
        let compare = move || take.map_or_else(|seen| (Err(seen), None), |take| take.against(&check));
        spawn_blocking(compare).await.map_err(|error| Halt::error(error.to_string()))
    }

    /// Writes the file of each `screenshot` among the checks, unless it holds as it is. Gives a line for each.
    pub(in crate::suite) async fn update_screenshots(&mut self, checks: &[Check]) -> Result<Vec<String>, Halt> {
        let mut written = Vec::new();
        for leaf in checks.iter().flat_map(Check::leaves) {
            let CheckKind::Screenshot(check) = &leaf.kind else { continue };
            let path = check.file.strip_prefix(".").unwrap_or(&check.file);
            let refuse = |why: &str| Halt::failed(None, format!("{} was not written: {why}", path.display()));
            let take = self.steady_take(leaf, check).await?.map_err(|why| refuse(&why))?;
            if take.against(check).0.is_ok() {
                continue;
            }
            if take.may_show_secret {
                return Err(refuse("the page may show a secret"));
            }
            write_whole(path, |file| file.write_all(&take.bitmap.png()))
                .map_err(|error| Halt::error(error.to_string()))?;
            written.push(format!("wrote {}", path.display()));
        }
        Ok(written)
    }

    async fn steady_take(&mut self, leaf: &Check, check: &ScreenshotCheck) -> Result<Result<Shot, String>, Halt> {
        let wanted = crate::page::Wanted { settled: true, ..verify::wanted(std::slice::from_ref(leaf)) };
        let mut last = Err(String::new());
        for number in 1..=TAKES {
            let evidence = self.context.evidence(&wanted).await?;
            match (self.take(check, &evidence).await?, &last) {
                (Ok(take), Ok(Shot { bitmap, .. }))
                    if take.bitmap == *bitmap && (evidence.settled || number == TAKES) =>
                {
                    return Ok(Ok(take));
                }
                (take, _) => last = take,
            }
            tokio::time::sleep(BETWEEN_TAKES).await;
        }
        Ok(last.and_then(|_| Err("the page keeps changing: `mask` what moves".to_owned())))
    }
}

impl Shot {
    fn against(&self, check: &ScreenshotCheck) -> (Verdict, Option<Exhibit>) {
        let file = std::fs::read(&check.file);
        let (observed, difference) = match file.as_deref().map(Bitmap::decode) {
            Ok(Ok(expected)) => match self.bitmap.differs_from(&expected, check.max_diff, !check.mask.is_empty()) {
                Some(differing) => differing,
                None => return (Ok(()), None),
            },
            Ok(Err(why)) => (format!("{} is not a PNG: {why}", check.name), None),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                (format!("there is no file {}: --update-screenshots writes it", check.name), None)
            }
            Err(error) => (format!("cannot read {}: {error}", check.name), None),
        };
        let kept = |name: &str, bitmap: Option<&Bitmap>| {
            bitmap.filter(|_| !self.may_show_secret).map(|bitmap| Attachment::new(name, bitmap.png()))
        };
        let exhibit = Exhibit::Screenshot {
            expected: file.ok().map(|png| Attachment::new("expected.png", png)),
            actual: kept("actual.png", Some(&self.bitmap)),
            difference: kept("difference.png", difference.as_ref()),
        };
        (Err(observed), Some(exhibit))
    }
}
