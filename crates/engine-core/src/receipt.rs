//! Whether a frame's uploads reached the GPU. They are copies on its encoder, so they are lost if that is dropped.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
};

use crate::{Gpu, GpuId, Lock};

/// Proof that what one frame recorded still stands. Keep the [receipt](crate::Frame::receipt) of the last frame that
/// wrote to a buffer, and fill the buffer anew once that is no longer good. The default is good nowhere.
#[derive(Clone, Debug, Default)]
pub struct Receipt(Option<(Arc<Ticket>, u64)>);

impl Receipt {
    /// Whether its frame was on `gpu`, and has been submitted or still can be. No other frame's failure matters.
    pub fn is_good(&self, gpu: &Gpu) -> bool {
        self.0.as_ref().is_some_and(|(ticket, number)| {
            ticket.gpu == gpu.id() && (!ticket.is_abandoned.load(SeqCst) || *number < ticket.finished.load(SeqCst))
        })
    }
}

/// Frames use one after another, so that a steady frame allocates none. The first to be abandoned is its last.
#[derive(Debug)]
struct Ticket {
    gpu: GpuId,
    finished: AtomicU64,
    is_abandoned: AtomicBool,
}

/// The tickets that no frame is using.
#[derive(Clone, Default)]
pub(crate) struct Tickets(Arc<Lock<Vec<Arc<Ticket>>>>);

impl Tickets {
    /// A receipt that goes bad if `encoder` is dropped instead of submitted.
    pub(crate) fn issue(&self, gpu: GpuId, encoder: &wgpu::CommandEncoder) -> Receipt {
        let new = || Arc::new(Ticket { gpu, finished: AtomicU64::new(0), is_abandoned: AtomicBool::new(false) });
        let ticket = self.0.lock().pop().unwrap_or_else(new);
        let receipt = Receipt(Some((Arc::clone(&ticket), ticket.finished.load(SeqCst))));
        let mut watch = Watch(Some(ticket), self.clone());
        encoder.on_submitted_work_done(move || watch.finish());
        receipt
    }
}

/// wgpu drops a callback that it will never call.
struct Watch(Option<Arc<Ticket>>, Tickets);

impl Watch {
    fn finish(&mut self) {
        if let Some(ticket) = self.0.take() {
            ticket.finished.fetch_add(1, SeqCst);
            self.1.0.lock().push(ticket);
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(ticket) = &self.0 {
            ticket.is_abandoned.store(true, SeqCst);
        }
    }
}
