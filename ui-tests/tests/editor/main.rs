//! Edits `game.rs` in a real rust-analyzer. `.ci/editor` installs one, and runs this.
//!
//! In each case, `$` is the cursor.

mod server;

use std::env;
use std::path::Path;

use serde_json::{Value, json};
use server::Server;

const GAME: &str = include_str!("game.rs");

/// A piece of the game, what it is half changed to, and a word that must be offered there.
const COMPLETIONS: &[(&str, &str, &str)] = &[
    // Systems and conditions.
    ("Grid, collide", "Grid, coll$", "collide"),
    ("Grid, collide", "Grid, $, collide", "tally"),
    ("World::draw }", "World::draw, $ }", "steer"),
    ("Grid, collide", "Gr$, collide", "Grid"),
    ("{ Grid::rebuild }", "{ Grid::$ }", "rebuild"),
    ("{ Grid::rebuild }", "{ Grid::reb$ }", "rebuild"),
    ("{ Grid::rebuild }", "{ $ }", "steer"),
    ("steer if is_armed", "steer if $", "is_armed"),
    ("pass if is_armed &&", "pass if is_$ &&", "is_armed"),
    ("!every(Duration::from_secs(1))", "!$", "every"),
    ("=> [play]", "=> [pl$]", "play"),
    ("=> hurt", "=> $", "hurt"),
    ("0, steer }", "0, ste$ }", "steer"),
    // Order.
    ("collide after steer", "collide $", "after"),
    ("collide after steer", "collide bef$", "before"),
    ("collide after steer", "collide after $", "aim"),
    ("collide after steer", "collide after st$", "steer"),
    ("[aim, Grid]", "[Grid, a$]", "aim"),
    // States.
    ("main(Mode::Running)", "main(Mode::$)", "Paused"),
    ("main(Mode::Running)", "main(Mode::Running | Mode::P$)", "Paused"),
    ("main(Mode::Running)", "main($)", "Mode"),
    ("enter(Mode::Running)", "enter(Mode::$)", "Running"),
    ("in Mode::Running", "in Mode::$", "Paused"),
    ("#[hold(Hit)]", "#[reset(Mode::$)]", "Paused"),
    // Types.
    ("stream Hit[LIMIT, grow] in Mode::Running", "stream $", "Hit"),
    ("immediate Sound[4] => [play]", "immediate So$", "Sound"),
    ("extern Damage[4] => hurt", "extern Da$", "Damage"),
    ("{ Score, grid", "{ Sc$, grid", "Score"),
    ("#[hold(Hit)]", "#[hold($)]", "Hit"),
    ("pace = Sim", "pace = $", "Sim"),
    ("canvas: &mut Canvas)", "canvas: &mut Ca$)", "Canvas"),
    // Words.
    ("    commands {", "    man$\n    commands {", "managers"),
    ("    commands {", "    $\n    commands {", "startup"),
    ("    #[unplaced", "    $\n    #[unplaced", "states"),
    ("steer } }\n", "steer } }\n    $\n", "post"),
    ("        immediate", "        $\n        immediate", "frame"),
    ("=> [play],", "=> [play], str$", "stream"),
    ("extern Damage[4]", "extern Damage[4, $]", "grow"),
    ("LIMIT, grow", "LIMIT, ho$", "hold"),
    ("| ApplyStates", "| $", "FlushCommands"),
    ("(PassEvents | ApplyStates)", "(Str$)", "Structural"),
    ("        World::step", "        $\n        World::step", "parallel"),
    ("        World::step", "        com$\n        World::step", "commit"),
    ("post {", "post $ {", "fixed"),
    ("pace = Sim", "$", "max_steps"),
    ("#[hold(Hit)]", "#[re$]", "reset"),
    ("#[hold(Hit)]", "#[allow($)]", "lost_events"),
    // Expressions.
    ("score.points += 1", "score.$", "points"),
    ("score.points += 1", "{ score.po$ }", "points"),
    ("total.points = 0", "total.$", "points"),
    ("Grid(cell)", "Grid(ce$)", "cell"),
    ("Radius(grid.0)", "Radius(grid.$)", "rebuild"),
    ("[LIMIT, grow]", "[LI$]", "LIMIT"),
    // The use of a plugin.
    ("physics::Physics<64>(cell) as World;", "physics::$", "Physics"),
    ("World::step", "Wo$", "World"),
    ("World::step", "World::$", "step"),
    ("World::draw", "World::dr$", "draw"),
    ("#[unplaced(debug)]", "#[unplaced($)]", "debug"),
    // Inside a plugin.
    ("        stage draw", "        sta$\n        stage draw", "stage"),
    ("state Mode", "$", "event"),
    ("state Mode", "state Mo$", "Mode"),
    ("step fixed", "step $", "fixed"),
    ("stream Contact[MAX]", "stream Co$", "Contact"),
    ("[MAX]", "[M$]", "MAX"),
    ("pull: strength", "pull: str$", "strength"),
    ("!Mode::Paused", "!Mode::$", "Running"),
    ("detect after fall", "det$", "detect"),
    ("gravity.pull += 1.0", "gravity.$", "pull"),
    ("{ outline }", "{ $ }", "outline"),
    ("{ outline }", "{ pa$ }", "pass"),
    // Beside a declaration.
    ("game.resource::<Score>().points", "game.$", "resource_mut"),
    ("game.resource::<Score>().points", "game.resource::<Score>().$", "points"),
];

/// A place, and the only line that it leads to.
const DEFINITIONS: &[(&str, &str)] = &[
    ("aim: $steer", "fn steer"),
    ("after $steer", "fn steer"),
    ("0, $steer", "fn steer"),
    ("[$aim", "aim: steer"),
    ("if $is_armed,", "fn is_armed"),
    ("$Grid, collide", "pub struct Grid"),
    ("Grid::$rebuild", "fn rebuild"),
    ("{ $Score, grid", "pub struct Score"),
    ("stream $Hit", "pub struct Hit"),
    ("[$LIMIT", "const LIMIT"),
    ("main(Mode::$Running", "    Running,"),
    ("Grid($cell", "fn new(cell"),
    ("physics::$Physics", "pub plugin Physics"),
    ("World::$step", "stage step"),
    ("{ $detect", "fn detect"),
    ("{ $Gravity =", "pub struct Gravity"),
    ("&mut $Game", "pub struct Game"),
];

/// A place, and its docs.
const HOVERS: &[(&str, &str)] = &[
    ("{ $Score, grid", "The points so far."),
    ("{ $Gravity =", "How hard things fall."),
    ("$stream Hit", "Each reader gets it once"),
    ("game.$update", "Runs one frame"),
];

/// A place. Each word like it must be renamed.
const RENAMES: &[&str] = &[
    "fn $steer",
    "after $steer",
    "fn $fall(",
    "$aim:",
    "struct $Hit",
    "struct $Grid",
    "$Paused,",
    "stage $step",
    "new($cell",
    "struct $Game",
];

#[test]
#[ignore = "it needs the rust-analyzer that `.ci/editor` installs"]
fn a_declaration_feels_like_rust() {
    let toolchain = env::var_os("EDITOR_TOOLCHAIN").expect("run `.ci/editor`");
    let server = &mut Server::open(Path::new(&toolchain), GAME);
    let mut faults: Vec<_> = errors(server, GAME)
        .iter()
        .map(|error| format!("the game is right, yet: {error}"))
        .collect();
    faults.extend(
        COMPLETIONS
            .iter()
            .filter_map(|&(piece, typed, word)| completion(server, piece, typed, word)),
    );
    faults.extend(DEFINITIONS.iter().filter_map(|&(place, line)| definition(server, place, line)));
    faults.extend(HOVERS.iter().filter_map(|&(place, docs)| hover(server, place, docs)));
    faults.extend(mistake(server));
    faults.extend(RENAMES.iter().filter_map(|place| rename(server, place)));
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

fn edited(piece: &str, replacement: &str) -> String {
    assert_eq!(GAME.matches(piece).count(), 1, "{piece:?} must be in the game once");
    GAME.replace(piece, replacement)
}

fn at(place: &str) -> String {
    edited(&place.replace('$', ""), place)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The line and the column where a range starts.
fn start(located: &Value) -> (usize, usize) {
    let number = |name| usize::try_from(located["range"]["start"][name].as_u64().unwrap()).unwrap();
    (number("line"), number("character"))
}

/// Warnings too.
fn errors(server: &mut Server, text: &str) -> Vec<Value> {
    const WARNING: u64 = 2;
    let report = server.ask("diagnostic", text, json!({}));
    list(&report["items"])
        .iter()
        .filter(|item| item["severity"].as_u64() <= Some(WARNING))
        .cloned()
        .collect()
}

fn mistake(server: &mut Server) -> Option<String> {
    let text = edited("| ApplyStates", "| Apply");
    let line = text.lines().position(|line| line.contains("| Apply")).unwrap();
    let found = errors(server, &text);
    let is_in_place =
        |error: &Value| start(error).0 == line && error["range"]["end"]["line"] == line;
    (!matches!(&found[..], [only] if is_in_place(only)))
        .then(|| format!("a wrong flag gives {}", json!(found)))
}

/// The word must be put in as it is, with no call after it.
fn completion(server: &mut Server, piece: &str, typed: &str, word: &str) -> Option<String> {
    let reply = server.ask("completion", &edited(piece, typed), json!({}));
    let offers: Vec<_> = list(&reply["items"])
        .iter()
        .filter_map(|item| item["textEdit"]["newText"].as_str())
        .collect();
    let is_method = typed.contains(".$");
    let is_offered = offers.iter().any(|offer| match offer.strip_prefix(word) {
        Some(rest) => ["", "::", "$0"].contains(&rest) || is_method && rest.starts_with('('),
        None => false,
    });
    (!is_offered)
        .then(|| format!("{typed:?} offers no `{word}`, but {:?}", &offers[..offers.len().min(12)]))
}

fn definition(server: &mut Server, place: &str, line: &str) -> Option<String> {
    let reply = server.ask("definition", &at(place), json!({}));
    let lines: Vec<_> = list(&reply)
        .iter()
        .map(|target| GAME.lines().nth(start(target).0).unwrap_or_default())
        .collect();
    (!matches!(lines[..], [only] if only.contains(line)))
        .then(|| format!("{place:?} leads to {reply}"))
}

fn hover(server: &mut Server, place: &str, docs: &str) -> Option<String> {
    const SCREENFUL: usize = 600;
    let reply = server.ask("hover", &at(place), json!({}));
    let text = reply["contents"]["value"].as_str().unwrap_or_default();
    (!text.contains(docs) || text.len() > SCREENFUL)
        .then(|| format!("{place:?} shows {} characters: {text:.300}", text.len()))
}

fn rename(server: &mut Server, place: &str) -> Option<String> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let name = place.split_once('$').unwrap().1.split(|c| !is_in_word(c)).next().unwrap();
    let code = GAME.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("//"));
    let expected: Vec<_> = code
        .flat_map(|(row, line)| {
            let is_whole = move |column: usize| {
                !line[..column].ends_with(is_in_word)
                    && !line[column + name.len()..].starts_with(is_in_word)
            };
            line.match_indices(name)
                .filter(move |(column, _)| is_whole(*column))
                .map(move |(column, _)| (row, column))
        })
        .collect();
    let reply = server.ask("rename", &at(place), json!({ "newName": format!("{name}2") }));
    let mut renamed: Vec<_> = list(&reply["documentChanges"])
        .iter()
        .flat_map(|file| list(&file["edits"]))
        .map(start)
        .collect();
    renamed.sort_unstable();
    (renamed != expected)
        .then(|| format!("{place:?} renames {renamed:?}, not {expected:?}: {}", reply["message"]))
}
