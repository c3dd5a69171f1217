//! What the inspector and the recorder do alike: serve a page, and begin afresh whenever it asks for that.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::board::Board;
use super::server::{Inbox, Receipt, Restart, Server};
use crate::draft::Studio;
use crate::suite::{Signal, Venue};
use crate::view::Document;

/// The work behind one page.
pub(super) trait Desk {
    type Command: DeserializeOwned + Send + 'static;

    fn board(&self) -> Board;

    /// It is kept apart from the work, so that it can be closed after that was dropped.
    fn take_venue(&mut self) -> Option<Arc<Venue>>;

    /// Shows that it is starting.
    fn begin(&mut self, restart: Option<Restart>);

    /// Opens a page and carries out commands on it. `receipt` is that of the restart.
    async fn work(&mut self, inbox: &mut Inbox<Self::Command>, receipt: Option<Receipt>);
}

/// Goes on until a signal comes or the server fails, and then closes the studio.
pub(super) async fn serve(
    mut desk: impl Desk,
    page: &'static Document<'static>,
    server: Server,
    studio: &Studio,
) -> Result<io::Result<()>, Signal> {
    let serving = server.serve(page, desk.board(), async |mut inbox, mut restarts| {
        let (mut restart, mut receipt) = (None, None);
        loop {
            desk.begin(restart);
            close(&mut desk).await;
            (restart, receipt) = tokio::select! {
                Some(asked) = restarts.recv() => Some(asked).unzip(),
                () = desk.work(&mut inbox, receipt) => return,
            };
            inbox.clear();
        }
    });
    let served = studio.interrupt.or(serving).await;
    close(&mut desk).await;
    studio.close().await;
    served
}

async fn close(desk: &mut impl Desk) {
    if let Some(venue) = desk.take_venue() {
        venue.close().await;
    }
}
