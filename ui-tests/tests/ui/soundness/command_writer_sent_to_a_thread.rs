use helios::prelude::*;
use helios_ui_tests::*;

fn give_to_a_thread(_: impl Send) {}

fn attack(damage: CommandWriter<Damage>) {
    give_to_a_thread(damage);
}

fn main() {}
