//! The spans of the `tracing` feature, read back from the trace that `tracing-chrome` writes.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;

use helios::prelude::*;
use serde_json::Value;
use tracing_chrome::ChromeLayerBuilder;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, Default, State)]
enum Mode {
    #[default]
    Playing,
    Paused,
}

struct Bang;
struct Shoot;

impl Shoot {
    #[expect(clippy::unused_self, reason = "a handler takes its command")]
    fn execute(self, mut bangs: EventWriter<Bang>) {
        bangs.push(Bang);
    }
}

#[derive(Default)]
struct Physics(u32);

impl Physics {
    fn update(&mut self) {
        self.0 += 1;
    }
}

fn load() {}
fn show_menu() {}
fn draw() {}
fn rumble(_: &Bang) {}

fn is_armed() -> bool {
    true
}

fn aim(mut shots: CommandWriter<Shoot>) {
    shots.push(Shoot);
}

fn light() {}

helios::plugin! {
    plugin Lighting;
    stage step { pass { light if is_armed } }
}

helios::plugin! {
    plugin Scene;
    use Lighting;
    stage show { Lighting::step pass { draw } }
}

gameloop! {
    use Scene as Stage;
    events { immediate Bang[1] => [rumble] }
    commands { Shoot[1] }
    startup { load }

    pre {
        pass(Mode::Paused) { show_menu }
        pass(Mode::Playing) { aim if is_armed }
    }
    main fixed(hz = 100) { pass { Physics } }
    phase render { pass { draw } Stage::show }
}

/// The target and name of each span that `work` opens, and each event, indented by its depth.
fn outline(work: impl FnOnce()) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("spans.json");
    let (layer, guard) =
        ChromeLayerBuilder::new().include_args(true).writer(File::create(&path).unwrap()).build();
    tracing_subscriber::registry().with(layer).init();
    work();
    drop(guard);

    let events: Vec<Value> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let (mut outline, mut indent) = (String::new(), 0);
    for event in events {
        let field = |name| event[name].as_str().unwrap();
        match field("ph") {
            "B" => {
                writeln!(outline, "{:indent$}{} {}", "", field("cat"), field("name")).unwrap();
                indent += 2;
                assert_eq!(
                    event["args"].as_object().map_or(0, serde_json::Map::len),
                    0,
                    "Tracy would name the span by these"
                );
            }
            "i" => {
                let (number, mark) = (&event["args"]["number"], &event["args"]["tracy.frame_mark"]);
                writeln!(outline, "{:indent$}{}: number {number}, mark {mark}", "", field("name"))
                    .unwrap();
            }
            "E" => indent -= 2,
            _ => {}
        }
    }
    assert_eq!(indent, 0, "every span is closed");
    outline
}

const STARTUP: &str = "\
helios::frame startup
  helios::system load
  helios::flush flush
  helios::flush flush
";

const FRAME_OF_TWO_STEPS: &str = "\
helios::frame frame
  helios::phase pre
    helios::pass pre pass 2
      helios::system is_armed
      helios::system aim
    helios::flush flush
      helios::system Shoot::execute
      helios::system rumble
  helios::phase main
    helios::pass main pass 1
      helios::system Physics
    helios::flush flush
    helios::pass main pass 1
      helios::system Physics
    helios::flush flush
  helios::phase render
    helios::pass render pass 1
      helios::system draw
    helios::pass render pass 2
      helios::system Lighting::is_armed
      helios::system Lighting::light
    helios::pass render pass 3
      helios::system Stage::draw
    helios::flush flush
";

#[test]
fn each_frame_phase_pass_system_and_flush_has_a_span_under_its_name_and_its_plugins() {
    let mut game = GameLoop::new();
    let outline = outline(|| (0..2).for_each(|_| game.update(Duration::from_millis(20))));
    let frame =
        |number| format!("{FRAME_OF_TWO_STEPS}  frame end: number \"{number}\", mark \"true\"\n");
    assert_eq!(outline, [STARTUP.into(), frame(0), frame(1)].concat());
}
