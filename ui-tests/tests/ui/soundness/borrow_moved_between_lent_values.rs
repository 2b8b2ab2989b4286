use helios::prelude::*;

fn keep<'a>(short: &Option<&'a str>, long: &mut Vec<&'a str>) {
    long.extend(*short);
}

gameloop! {
    fn update(short: &Option<&str>, long: &mut Vec<&str>);
    main { pass { keep } }
}

fn main() {}
