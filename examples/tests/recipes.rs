//! The manual's samples cannot depend on winit, so that one is an excerpt of an example.

#[test]
fn the_recipe_for_winit_is_from_the_example() {
    let trimmed = |text: &'static str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let (_, block) = include_str!("../../docs/recipes.md").split_once("```text").unwrap();
    let (excerpt, _) = block.split_once("```").unwrap();
    assert!(excerpt.contains("self.game.update("));
    assert!(trimmed(include_str!("../examples/window.rs")).contains(&trimmed(excerpt)));
}
