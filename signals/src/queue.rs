//! Deferred delivery.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use crate::emission::Emission;
use crate::receiver::NoReceiver;

/// Holds emits until a moment of the game's choosing, such as the end of a physics step.
///
/// It takes emits from any signals that have the receiver `R`, whatever their arguments, and
/// delivers them in the order they were pushed. Once it has grown to its working size, it
/// allocates nothing.
///
/// ```
/// use acron_signals::{EmitQueue, Signal};
///
/// type Log = Vec<String>;
/// let (mut hit, mut died) = (Signal::<u32, Log>::new(), Signal::<(), Log>::new());
/// hit.connect(|log: &mut Log, damage| log.push(format!("hit for {damage}")));
/// died.connect(|log: &mut Log| log.push("died".into()));
///
/// let mut queue = EmitQueue::new();
/// queue.push(hit.prepare(7));
/// queue.push(died.prepare(()));
///
/// let mut log = Log::new();
/// queue.flush_to(&mut log);
/// assert_eq!(log, ["hit for 7", "died"]);
/// ```
pub struct EmitQueue<R: ?Sized = ()> {
    /// A [`TypedQueue`] for each argument type, so that no emit needs a box of its own.
    typed: Vec<Box<dyn Any + Send + Sync>>,
    /// For each emit, the function that delivers the front of its `TypedQueue`.
    order: VecDeque<fn(&mut dyn QueueAccess<R>)>,
    /// A flush is under way. If a callback clears or replaces the queue, the flush finds this false
    /// and ends, so what was pushed since waits for the next.
    flushing: bool,
}

type TypedQueue<A, R> = VecDeque<Emission<A, R>>;

impl<R: ?Sized> EmitQueue<R> {
    /// An empty queue, which has allocated nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            typed: Vec::new(),
            order: VecDeque::new(),
            flushing: false,
        }
    }

    /// How many emits are waiting.
    #[must_use]
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether no emits are waiting.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Discards the waiting emits.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Delivers the waiting emits in order: [`flush_to`](Self::flush_to) with no receiver.
    pub fn flush(&mut self)
    where
        (): NoReceiver<R>,
    {
        self.flush_to(().lend());
    }

    /// Delivers the waiting emits in order, and lends `receiver` to their callbacks.
    ///
    /// If a callback panics, the emits after that one stay in the queue.
    pub fn flush_to(&mut self, receiver: &mut R) {
        flush(&mut Separate(self, receiver));
    }

    /// [`flush_to`](Self::flush_to) for a queue that is part of the receiver, where `queue` finds it.
    ///
    /// Emits that the callbacks push wait for the next flush, so a flush always ends. If a callback
    /// flushes too, the outer flush goes on for as many emits as it began with, at most.
    ///
    /// ```
    /// use acron_signals::{EmitQueue, Signal};
    ///
    /// #[derive(Default)]
    /// struct Game {
    ///     scored: Signal<u32, Game>,
    ///     later: EmitQueue<Game>,
    ///     score: u32,
    /// }
    ///
    /// let mut game = Game::default();
    /// game.scored.connect(|game: &mut Game, points| game.score += points);
    /// game.later.push(game.scored.prepare(5));
    ///
    /// EmitQueue::flush_in(&mut game, |game| &mut game.later);
    /// assert_eq!(game.score, 5);
    /// ```
    pub fn flush_in(owner: &mut R, queue: impl FnMut(&mut R) -> &mut Self) {
        flush(&mut Owned(owner, queue));
    }
}

impl<R: ?Sized + 'static> EmitQueue<R> {
    /// Adds an emit from [`Signal::prepare`](crate::Signal::prepare) to the back.
    pub fn push<A: Send + Sync + 'static>(&mut self, emission: Emission<A, R>) {
        match self.typed_queue() {
            Some(typed_queue) => typed_queue.push_back(emission),
            None => self.typed.push(Box::new(TypedQueue::from([emission]))),
        }
        self.order.push_back(|access| {
            if let Some(emission) = access
                .queue()
                .typed_queue::<A>()
                .and_then(TypedQueue::pop_front)
            {
                emission.deliver(access.receiver());
            }
        });
    }

    fn typed_queue<A: 'static>(&mut self) -> Option<&mut TypedQueue<A, R>> {
        self.typed
            .iter_mut()
            .find_map(|typed_queue| typed_queue.downcast_mut())
    }
}

impl<R: ?Sized> Default for EmitQueue<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: ?Sized> fmt::Debug for EmitQueue<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmitQueue")
            .field("len", &self.len())
            .finish()
    }
}

fn flush<R: ?Sized>(access: &mut dyn QueueAccess<R>) {
    let is_nested = core::mem::replace(&mut access.queue().flushing, true);
    for _ in 0..access.queue().len() {
        let queue = access.queue();
        if !queue.flushing {
            return;
        }
        // A callback may have flushed the queue.
        let Some(deliver) = queue.order.pop_front() else {
            break;
        };
        deliver(access);
    }
    access.queue().flushing &= is_nested;
}

/// Lends the queue and the receiver in turn, since one may be inside the other.
trait QueueAccess<R: ?Sized> {
    fn queue(&mut self) -> &mut EmitQueue<R>;
    fn receiver(&mut self) -> &mut R;
}

struct Separate<'a, R: ?Sized>(&'a mut EmitQueue<R>, &'a mut R);

impl<R: ?Sized> QueueAccess<R> for Separate<'_, R> {
    fn queue(&mut self) -> &mut EmitQueue<R> {
        self.0
    }

    fn receiver(&mut self) -> &mut R {
        self.1
    }
}

struct Owned<'a, R: ?Sized, F>(&'a mut R, F);

impl<R: ?Sized, F: FnMut(&mut R) -> &mut EmitQueue<R>> QueueAccess<R> for Owned<'_, R, F> {
    fn queue(&mut self) -> &mut EmitQueue<R> {
        self.1(self.0)
    }

    fn receiver(&mut self) -> &mut R {
        self.0
    }
}
