/// A `for` loop that a `const fn` may use: over a range of `usize`, or over a slice by reference.
macro_rules! each {
    ($index:ident in $start:expr, $end:expr => $body:block) => {{
        let mut next: usize = $start;
        let end: usize = $end;
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
    ($item:pat in $slice:expr => $body:block) => {{
        let mut rest = $slice;
        while let [first, tail @ ..] = rest {
            let $item = first;
            rest = tail;
            $body
        }
    }};
}

pub(crate) use each;
