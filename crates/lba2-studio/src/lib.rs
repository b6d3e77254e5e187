//! A local web app in which effects and scenes are edited with the result in view.
//!
//! The page, in `web/`, only shows pictures and sends edits. Everything is simulated and drawn here,
//! and the project's files are the only state.
//!
//! ```
//! use std::io::{Read, Write};
//! use lba2_studio::{Opening, Studio};
//!
//! let studio = Studio::bind(Opening::Starter { copy_to: "starter".into() }, 0)?;
//! let host = studio.address().replace("http://", "").replace('/', "");
//! std::thread::spawn(|| studio.serve());
//!
//! let (mut browser, mut page) = (std::net::TcpStream::connect(&host)?, String::new());
//! write!(browser, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
//! browser.read_to_string(&mut page)?;
//! assert!(page.starts_with("HTTP/1.1 200") && page.contains("<html"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod checker;
mod desk;
mod document;
mod guard;
mod history;
mod page;
mod refusal;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use lba2_project::Error;

use self::desk::Desk;
use self::guard::Guard;

/// What a studio shows at first.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Opening {
    /// A project, or a game, which is read-only.
    Path(PathBuf),
    /// The starter, which is read-only until the user asks for a copy.
    Starter {
        /// The folder that the copy will be in.
        copy_to: PathBuf,
    },
}

/// A studio that has its port.
pub struct Studio {
    desk: Arc<Desk>,
    guard: Arc<Guard>,
    listener: TcpListener,
}

impl Studio {
    /// Opens the project and listens on this machine's own address only. Port 0 picks a free one.
    pub fn bind(opening: Opening, port: u16) -> Result<Self, Error> {
        let desk = Desk::open(opening)?;
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            Ok((Arc::new(Guard::new(listener.local_addr()?.port())?), listener))
        };
        let path = format!("port {port}").into();
        let (guard, listener) =
            listen().map_err(|cause| Error::Io { action: "listen on", path, cause })?;
        Ok(Self { desk, guard, listener })
    }

    /// What to open in a browser.
    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.guard.port)
    }

    /// Answers requests until the process ends.
    pub fn serve(self) -> io::Result<()> {
        let app = Router::new()
            .nest("/api", api::routes().with_state(self.desk))
            .merge(page::routes().with_state(self.guard.clone()))
            .layer(middleware::from_fn_with_state(self.guard, guard::admit));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise the end of a picture can wait 40 ms for an acknowledgement.
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await
        })
    }
}
