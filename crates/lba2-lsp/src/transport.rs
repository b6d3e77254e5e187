//! Messages over a stream. Unlike the library's transport, it outlives a bad one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::{iter, thread};

use crossbeam_channel::{Receiver, unbounded};
use lsp_server::{ErrorCode, Message};
use serde_json::json;

/// Several times the largest text that a project may hold.
const MAX_MESSAGE: u64 = 128 << 20;
const MAX_HEADER: u64 = 1 << 10;

/// What a frame holds. Nothing can be read after the outer error.
pub(crate) type Frame = io::Result<serde_json::Result<Message>>;

/// Reads on a thread of its own, so that an editor never waits to write.
pub(crate) fn listen(input: impl Read + Send + 'static) -> Receiver<Frame> {
    let (sender, frames) = unbounded();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        for body in iter::from_fn(|| read_body(&mut input).transpose()) {
            let is_last = body.is_err();
            if sender.send(body.map(|body| serde_json::from_slice(&body))).is_err() || is_last {
                break;
            }
        }
    });
    frames
}

fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(MAX_HEADER).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or_else(|| io::Error::other("a message has no Content-Length"))?;
    if length > MAX_MESSAGE {
        let limit = MAX_MESSAGE >> 20;
        return Err(io::Error::other(format!("a message is past the limit of {limit} MiB")));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(body))
}

/// Answers a frame that holds no message. The answer has no id, which the library cannot say.
pub(crate) fn refuse(cause: &serde_json::Error, output: &mut impl Write) -> io::Result<()> {
    let code = if cause.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": cause.to_string() });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_past_the_limit_is_refused_unread() {
        let header = format!("Content-Length: {}\r\n\r\n", MAX_MESSAGE + 1);
        let frames = Vec::from_iter(listen(io::Cursor::new(header).chain(io::repeat(b' '))));
        let [Err(error)] = &frames[..] else { panic!("{frames:?}") };
        assert_eq!(error.to_string(), "a message is past the limit of 128 MiB");
    }
}
