//! A monospaced font of straight strokes, as on a vector display.

use glam::Vec2;

/// Glyphs lie on a grid four wide and six tall, with a gap of two between them.
const HEIGHT: f32 = 6.0;
const ADVANCE: f32 = 6.0;
const GAP: f32 = 2.0;

/// The width of a text that is one unit tall.
pub fn width(text: &str) -> f32 {
    (text.chars().count() as f32 * ADVANCE - GAP) / HEIGHT
}

/// The strokes of a text that is one unit tall, with its top left corner at the origin.
pub fn strokes(text: &str) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
    text.chars().enumerate().flat_map(|(column, character)| {
        glyph(character).split_whitespace().map(move |stroke| {
            stroke.as_bytes().as_chunks().0.iter().map(move |[x, y]| {
                let left = column as f32 * ADVANCE;
                Vec2::new(left + f32::from(x - b'0'), f32::from(y - b'0')) / HEIGHT
            })
        })
    })
}

/// Each word is a stroke, and each pair of digits a point of it: across, then down.
fn glyph(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        ' ' => "",
        'A' => "060110304146 0343",
        'B' => "033344453606003041423303",
        'C' => "4130100105163645",
        'D' => "06003041453606",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "41301001051636454323",
        'H' => "0006 4046 0343",
        'I' => "1030 2026 1636",
        'J' => "4045361605",
        'K' => "0006 401346 0313",
        'L' => "000646",
        'M' => "0600234046",
        'N' => "06004640",
        'O' => "100105163645413010",
        'P' => "06003041423303",
        'Q' => "100105163645413010 2446",
        'R' => "06003041423303 2346",
        'S' => "413010010213334445361605",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "002640",
        'W' => "0006234640",
        'X' => "0046 4006",
        'Y' => "002340 2326",
        'Z' => "00400646",
        '0' => "100105163645413010 3214",
        '1' => "112026 1636",
        '2' => "0110304142050646",
        '3' => "011030414233 13334445361605",
        '4' => "36300444",
        '5' => "400002324345361605",
        '6' => "30100105163645443303",
        '7' => "004016",
        '8' => "13020110304142331304051636454433",
        '9' => "16364541301001021343",
        '.' => "2526",
        ',' => "2517",
        ':' => "2122 2425",
        '!' => "2023 2526",
        '-' => "1333",
        '+' => "0343 2125",
        '=' => "0242 0444",
        '_' => "0646",
        '/' => "4006",
        '<' => "311335",
        '>' => "113315",
        '[' | '(' => "30101636",
        ']' | ')' => "10303616",
        '`' | '\'' | '"' => "2021",
        _ => "01103041422324 2526",
    }
}
