use helios::prelude::*;

fn shorten<'w, 'a>(writer: EventWriter<'w, &'static str>) -> EventWriter<'w, &'a str> {
    writer
}

fn main() {}
