helios::__private::expand_gameloop! { [impostor] [] main {} }

fn main() {}
