//! What must not compile, but has no snapshot among the compile-error tests: those have no builder,
//! stop before `run` is checked, and must not quote the standard library.
//!
//! Each case is a pair of doctests that differ in one place, so the second can fail only there.

macro_rules! refused {
    ($($name:ident: $before:literal [$sound:literal => $unsound:literal] $after:literal;)*) => {$(
        #[doc = refused!(@test "" $before $sound $after)]
        #[doc = refused!(@test "compile_fail" $before $unsound $after)]
        mod $name {}
    )*};
    (@test $flags:literal $($code:literal)*) => {
        concat!("```", $flags, "\nuse helios::{dynamic::*, prelude::*};\n", $($code,)* "\n```")
    };
}

refused! {
    system_borrows_for_ever:
        "let _: System = System::new(|_: &" ["" => "'static"] " mut u8| {});";
    closure_keeps_its_parameter:
        "let mut kept = Vec::new();
         let _: System = System::new(move |byte: &u8| kept.push(" ["*" => ""] "byte));";
    closure_borrows_a_local:
        "let byte = 0_u8; let _: System = System::new(" ["move" => ""] " || assert_eq!(byte, 0));";
    condition_borrows_for_ever:
        "let _ = Condition::new(|_: EventReader<'" ["_" => "static"] ", u8>| true);";
    listener_keeps_its_event:
        "let _ = Event::<u8>::immediate(1).listener(|_: &" ["" => "'static"] " u8| {});";
    handler_keeps_its_receiver:
        "let _ = Command::<u8>::new(1, |_: &" ["" => "'static"] " mut u32, _: u8| {});";
    error_borrows_a_resource:
        "fn fail(text: &String) -> Result<(), &" ["'static" => ""] " str> { Err(\"\") }
         let _ = Loop::fallible_builder::<&'static str>().startup(fail);";
    lent_value_borrows:
        "let text = String::new();
         Loop::builder().lend::<[&str]>().build().unwrap().start_with(&[" ["\"\"" => "&*text"] "][..]);";
    parallel_closure_is_not_send:
        "let shared = std::" ["sync::Arc" => "rc::Rc"] "::new(0);
         let _: System = System::parallel(move || drop(shared.clone()));";
    parallel_parameter_is_not_sync:
        "let _: System = System::parallel(|_: &" ["mut" => ""] " std::cell::Cell<u8>| {});";
    second_signature_for_one_condition:
        "struct Two; "
        ["unsafe" => ""] " impl helios::__private::Signature<(Two,)> for &mut Two {
             type Output = bool;
             fn call(self, _: (Two,)) -> bool { true }
         }";
    drop_for_the_generated_storage:
        "gameloop! { resources { u8 = { struct Other; impl Drop for "
        ["Other" => "__HeliosStorage"] " { fn drop(&mut self) {} } 0 } } }";
    function_pointer_in_a_declaration:
        "fn item() {} const pointer: fn() = item;
         gameloop! { main { pass { " ["item" => "pointer"] " } } }";
    run_takes_one_resource_twice:
        "gameloop! { resources { u8 } }
         GameLoop::new().run(|_: &u8, _: (&" ["" => "mut"] " u8,)| {});";
    twins_run_takes_one_resource_twice:
        "gameloop! { #[dynamic(Twin)] struct Game; resources { u8 } }
         Twin::new().run(|_: &u8, _: (&" ["" => "mut"] " u8,)| {});";
}
