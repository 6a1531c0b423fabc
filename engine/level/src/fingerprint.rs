//! The 64-bit FNV-1a hash, which unlike the standard library's is the same in every release.

const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x100_0000_01b3;

pub fn fingerprint(text: &str) -> u64 {
    fingerprint_bytes(text.bytes())
}

pub fn fingerprint_bytes(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let mut hash = OFFSET_BASIS;
    for byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}
