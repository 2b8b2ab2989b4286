use helios::spawn::Profile;

fn main() {
    let name = String::from("orc");
    let _ = Profile::at_emitter([0.0, 0.0], move |_| name.clone());
}
