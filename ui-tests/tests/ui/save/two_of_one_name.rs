use helios::prelude::*;

mod audio {
    pub type Settings = u8;
}
mod video {
    pub type Settings = u16;
}

gameloop! {
    #[save]
    struct Game;
    resources { audio::Settings, video::Settings }
}

fn main() {
    Game::new().save(std::io::sink()).unwrap();
}
