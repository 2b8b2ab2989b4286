use helios::__private::{Needs, Param, Source};

struct Forged;

impl<L, X, K> Param<'_, L, X, K> for Forged {
    type Item = Self;

    const NEEDS: &'static Needs = &Needs::All(&[]);

    fn fetch<S: Source<L, X>>(_: &mut S) -> Self {
        Self
    }
}

fn main() {}
