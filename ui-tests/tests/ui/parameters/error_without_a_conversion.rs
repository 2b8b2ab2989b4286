use helios::prelude::*;

struct DiskFull;

fn save() -> Result<(), DiskFull> {
    Err(DiskFull)
}

gameloop! {
    fn update() -> Result<(), String>;
    main { pass { save } }
}

fn main() {}
