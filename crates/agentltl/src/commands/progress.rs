//! How far a replay has got, on standard error.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

/// Progress is shown after every so many bytes.
const STRIDE: usize = 16 << 20;

pub(super) struct Progress {
    /// In a terminal one line is kept up to date. Elsewhere only a long replay says anything.
    shown: bool,
    file: usize,
    total: usize,
    bytes: usize,
}

impl Progress {
    pub fn of_files(total: usize) -> Self {
        Self { shown: io::stderr().is_terminal(), file: 0, total, bytes: 0 }
    }

    /// Counts the next file, and its bytes as they are read.
    pub fn watch(&mut self, inner: Box<dyn BufRead>) -> impl BufRead {
        self.file += 1;
        if self.shown {
            self.show();
        }
        BufReader::with_capacity(1 << 18, Watched { inner, progress: self })
    }

    fn show(&self) {
        let (start, end) = if self.shown { ("\r", "") } else { ("", "\n") };
        let _ = write!(
            io::stderr(),
            "{start}transcript {} of {}, {} MB read{end}",
            self.file,
            self.total,
            self.bytes / 1_000_000
        );
    }

    pub fn finish(&self) {
        if self.shown && self.file > 0 {
            let _ = writeln!(io::stderr());
        }
    }
}

struct Watched<'a> {
    inner: Box<dyn BufRead>,
    progress: &'a mut Progress,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.progress.bytes += length;
        if self.progress.bytes % STRIDE < length {
            self.progress.show();
        }
        Ok(length)
    }
}
