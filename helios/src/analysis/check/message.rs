use crate::util::each;

const CAPACITY: usize = 4096;

/// Text built in a constant, where there is no `String`. What does not fit is cut off.
pub(crate) struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    pub(crate) const EMPTY: Self = Self { bytes: [0; CAPACITY], len: 0 };

    pub(crate) const fn push(&mut self, text: &str) {
        each!(byte in text.as_bytes() => { self.push_byte(*byte) });
    }

    pub(crate) const fn push_byte(&mut self, byte: u8) {
        if self.len < CAPACITY {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }

    pub(crate) const fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push_byte(b"0123456789"[number % 10]);
    }

    pub(crate) const fn as_str(&self) -> &str {
        let mut bytes = self.bytes.split_at(self.len).0;
        loop {
            match str::from_utf8(bytes) {
                Ok(text) => return text,
                Err(cut) => bytes = bytes.split_at(cut.valid_up_to()).0,
            }
        }
    }
}
