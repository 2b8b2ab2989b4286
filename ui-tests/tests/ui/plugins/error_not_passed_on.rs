use helios::prelude::*;

helios::plugin! {
    plugin Parsing;
    fn update() -> Result<(), std::fmt::Error>;
    stage step { pass { || Err(std::fmt::Error) } }
}

gameloop! {
    use Parsing;
    main { Parsing::step }
}

fn main() {}
