//! Slow work on a thread of its own, so that the window never waits.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// Dropping it tells the work to stop.
pub(crate) struct Job<T> {
    answer: Receiver<T>,
    _wanted: Arc<()>,
}

impl<T: Default + Send + 'static> Job<T> {
    /// `work` is given a way to ask whether its answer is still wanted.
    pub fn start(work: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send + 'static) -> Self {
        let ((reply, answer), wanted) = (channel(), Arc::new(()));
        let asker = Arc::downgrade(&wanted);
        std::thread::spawn(move || _ = reply.send(work(&mut || asker.strong_count() > 0)));
        Self { answer, _wanted: wanted }
    }

    /// The answer, once it has come. Work that panics answers with the default.
    pub fn poll(&self) -> Option<T> {
        match self.answer.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(T::default()),
        }
    }
}
