use proc_macro2::TokenStream;
impl super::Emitter<'_> {
    pub(super) fn twin(&self, _: &TokenStream) -> (TokenStream, TokenStream) {
        Default::default()
    }
}
