//! Must not compile: without the `alloc` feature, a loop needs `#[no_alloc]`.

helios::gameloop! {
    events { extern frame u8[4] }
}

fn main() {}
