//! Messages over standard input and output. Unlike the library's transport, it outlives a bad one.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use crossbeam_channel::{Sender, unbounded};
use lsp_server::{Connection, ErrorCode, Message};
use serde_json::json;

use crate::{Error, serve};

/// Several times the largest text that a project may hold.
const MAX_MESSAGE: u64 = 128 << 20;
const MAX_HEADER: u64 = 1 << 10;

/// Serves the editor that started this process, until it says to exit.
pub fn serve_stdio() -> Result<(), Error> {
    let ((to_server, receiver), (sender, replies)) = (unbounded(), unbounded::<Message>());
    let (report, failure) = unbounded();
    // The failure is there to be read by the time that the server sees its input end.
    thread::spawn(move || forward(&to_server).map_err(|cause| report.send(cause)));
    let writer =
        thread::spawn(move || replies.iter().try_for_each(|it| it.write(&mut io::stdout().lock())));
    let outcome = serve(Connection { sender, receiver });
    _ = writer.join();
    outcome.map_err(|error| failure.try_recv().map_or(error, Error::Input))
}

fn forward(server: &Sender<Message>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    while let Some(body) = read_frame(&mut input)? {
        match serde_json::from_slice(&body) {
            Ok(message) => _ = server.send(message),
            Err(cause) => refuse(&cause)?,
        }
    }
    Ok(())
}

fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(MAX_HEADER).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE);
            }
            Some(_) => {}
            None => break,
        }
    }
    let cause = || format!("a message needs a Content-Length of at most {MAX_MESSAGE}");
    let mut body = Vec::new();
    input.take(length.ok_or_else(|| io::Error::other(cause()))?).read_to_end(&mut body)?;
    Ok(Some(body))
}

/// The answer has no id, which the library's messages cannot say.
fn refuse(cause: &serde_json::Error) -> io::Result<()> {
    let code = if cause.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": cause.to_string() });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
