//! A loop over a list of records, each of which says where its round reads and writes.

use super::executable::Executable;
use super::graph::{Fixed, Graph, Node};
use super::x86::Memory;
use super::{allocate, fill_fixed};
use crate::kernel::Words;
use crate::lanes::one_at_a_time;

const FIELDS: usize = 16;

/// Indices of words.
pub type Record = [u32; FIELDS];

/// For each record it fetches and puts words at the places of its graph, whose outputs, if any, together are 8 words.
pub struct ListRoutine {
    code: Executable,
    /// The most words that it touches from an index.
    span: usize,
    /// The fields that index the array that it writes.
    written_fields: Vec<usize>,
    lanes: usize,
    fixed: Vec<Fixed>,
    slots: usize,
}

impl ListRoutine {
    pub fn new(graph: &Graph) -> Option<Self> {
        let (lanes, mut span, mut written_fields) = (graph.lanes(), 0, Vec::new());
        assert!(graph.outputs.len() * lanes <= 8 && graph.overruns.is_empty());
        let fetched = graph.nodes.iter().filter_map(|node| match *node {
            Node::Fetch(place) => Some((place, lanes)),
            Node::Spread(place) => Some((place, 1)),
            Node::Previous(_) => unreachable!("records are not in a row"),
            _ => None,
        });
        for (place, words) in fetched.chain(graph.puts.iter().map(|&(_, place)| (place, lanes))) {
            assert!(place.field < FIELDS && place.offset < 1 << 27);
            span = span.max(place.offset + words);
            written_fields
                .extend((place.is_written && !written_fields.contains(&place.field)).then_some(place.field));
        }
        let outputs =
            graph.outputs.iter().zip(0..).map(|(&value, at)| (value, Memory::Stream(0, at * lanes)));
        let puts = graph.puts.iter().map(|&(value, place)| (value, Memory::Listed(place)));
        let stores: Vec<_> = outputs.chain(puts).collect();
        let (code, slots) = allocate::write_loop(graph, 4, &stores, (8 / lanes) as i8)?;
        Some(Self {
            code: Executable::new(&code)?,
            span,
            written_fields,
            lanes,
            fixed: graph.fixed.clone(),
            slots,
        })
    }

    /// The first word of `written` has the index `start`. Every index must have as many words after it in `read` as any has need of.
    /// It is quickest inside a [`crate::kernel::Job`].
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn run(
        &self,
        records: &[Record],
        read: &[u64],
        (start, written): (usize, &mut [u64]),
        outputs: &mut [[u64; 8]],
        memory: &mut Words,
    ) {
        if records.is_empty() {
            return;
        }
        let mut highest = [0; FIELDS];
        for record in records {
            highest = std::array::from_fn(|field| highest[field].max(record[field]));
            one_at_a_time();
        }
        let highest = highest.into_iter().fold(0, u32::max) as usize;
        let is_written = |index: usize| index >= start && index - start + self.span <= written.len();
        let all_written = |&field: &usize| records.iter().all(|record| is_written(record[field] as usize));
        assert!(highest + self.span <= read.len());
        assert!(start == 0 && is_written(highest) || self.written_fields.iter().all(all_written));
        let slots = memory.at_least(self.lanes * self.slots);
        fill_fixed(slots, self.lanes, &self.fixed, &[]);
        let addresses = [
            outputs[..records.len()].as_mut_ptr().expose_provenance(),
            records.as_ptr().expose_provenance(),
            read.as_ptr().expose_provenance(),
            written.as_mut_ptr().expose_provenance().wrapping_sub(8 * start),
        ]
        .map(|address| address as u64);
        // SAFETY: the code touches its slots, 8 words of the records and of the outputs in each round, and the span from each
        // index, which was just found to be inside the two arrays.
        unsafe { self.code.call_loop(slots.as_mut_ptr(), addresses.as_ptr(), 0..8 * records.len()) };
    }
}
