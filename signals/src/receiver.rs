//! A bound that exists for its error message.

/// Holds only where `R` is `()`. A method in an `impl` for `()` alone would be "not found" on any
/// other receiver, with no word of the call to use. `R` is a parameter so that it is still inferred.
#[diagnostic::on_unimplemented(
    message = "the callbacks need a `&mut {R}`, and this call has none to lend them",
    label = "needs a receiver",
    note = "use `signal.emit_to(&mut receiver, args)`, or `queue.flush_to(&mut receiver)`",
    note = "inside the receiver, use `self.signal.prepare(args).deliver(self)`, or `EmitQueue::flush_in(self, |it| &mut it.queue)`"
)]
pub trait NoReceiver<R: ?Sized> {
    fn lend(&mut self) -> &mut R;
}

impl NoReceiver<()> for () {
    #[inline]
    fn lend(&mut self) -> &mut () {
        self
    }
}
