//! Game loops.
#![no_std]
