use helios::prelude::*;
use helios_ui_tests::*;

type Writer = EventWriter<'static, Hit>;

fn keep(writer: Writer, kept: &mut Option<Writer>) {
    *kept = Some(writer);
}

gameloop! {
    resources { Option<Writer> }
    events { extern frame Hit[8] }
    main { pass { keep } }
}

fn main() {}
