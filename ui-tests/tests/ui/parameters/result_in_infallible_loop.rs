use helios::prelude::*;

fn save() -> Result<(), String> {
    Ok(())
}

gameloop! {
    main { pass { save } }
}

fn main() {}
