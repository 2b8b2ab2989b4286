use helios::prelude::*;

fn keep(words: &[&'static str], kept: &mut Vec<&'static str>) {
    kept.extend(words);
}

gameloop! {
    fn update(words: &[&str]);
    resources { Vec<&'static str> }
    main { pass { keep } }
}

fn main() {}
