struct Secret;

helios::plugin! {
    pub plugin Vault;
    resources { Secret = Secret }
}

fn main() {}
