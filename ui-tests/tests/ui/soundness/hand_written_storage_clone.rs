use helios::prelude::*;

gameloop! {
    resources {
        u8 = {
            #[allow(non_local_definitions)]
            impl Clone for __HeliosStorage {
                fn clone(&self) -> Self {
                    unimplemented!("it could hold the channels of another loop")
                }
            }
            0
        },
    }
    main {}
}

fn main() {
    let _ = GameLoop(Clone::clone(&GameLoop::new().0));
}
