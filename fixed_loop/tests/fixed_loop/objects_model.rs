//! Random registrations and removals, inside steps and outside, against a plain list.

use acron_fixed_loop::{Context, GameLoop, Handle, LoopObject};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::cases;

#[derive(Clone, Debug)]
enum Deed {
    Nothing,
    Register,
    Unregister(Index),
}

#[derive(Default)]
struct World {
    /// Every handle ever issued, by the object's number.
    handles: Vec<Handle<Numbered>>,
    /// The model: the numbers that are registered, in order.
    alive: Vec<usize>,
    /// Those of them that are still to run in this step.
    to_run: Vec<usize>,
    deeds: Vec<Deed>,
}

impl World {
    fn add(&mut self, register: impl FnOnce(Numbered) -> Handle<Numbered>) {
        self.alive.push(self.handles.len());
        self.handles.push(register(Numbered(self.handles.len())));
    }

    /// Gives a handle, stale or not, and whether its object was there.
    fn remove(&mut self, choice: &Index) -> (Handle<Numbered>, bool) {
        let number = choice.index(self.handles.len());
        let was_alive = self.alive.contains(&number);
        self.alive.retain(|&other| other != number);
        self.to_run.retain(|&other| other != number);
        (self.handles[number], was_alive)
    }
}

struct Numbered(usize);

impl LoopObject<World> for Numbered {
    fn physics_process(&mut self, world: &mut World, ctx: &mut Context<World>, _: f32) {
        assert_eq!(world.to_run.remove(0), self.0);
        assert_eq!(ctx.handle(), world.handles[self.0]);
        match world.deeds.pop().unwrap_or(Deed::Nothing) {
            Deed::Nothing => {}
            Deed::Register => world.add(|object| ctx.register(object)),
            Deed::Unregister(choice) => {
                let (handle, was_alive) = world.remove(&choice);
                assert_eq!(ctx.unregister(handle), was_alive);
            }
        }
        for (number, &handle) in world.handles.iter().enumerate() {
            let alive = world.alive.contains(&number);
            assert_eq!(ctx.contains(handle), alive);
            assert_eq!(
                ctx.get_mut(handle).map(|other| other.0),
                (alive && number != self.0).then_some(number)
            );
        }
    }
}

fn any_deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        Just(Deed::Nothing),
        Just(Deed::Register),
        any::<Index>().prop_map(Deed::Unregister)
    ]
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn objects_run_and_are_found_as_a_plain_list_says(
        outside in prop::collection::vec(any_deed(), 1..40),
        inside in prop::collection::vec(any_deed(), 0..60),
    ) {
        let mut game = GameLoop::new(World::default());
        let mut world = World { deeds: inside, ..World::default() };
        for deed in [Deed::Register, Deed::Register, Deed::Register].iter().chain(&outside) {
            match deed {
                Deed::Register => world.add(|object| game.register(object)),
                Deed::Unregister(choice) => {
                    let (handle, was_alive) = world.remove(choice);
                    prop_assert_eq!(game.unregister(handle).is_some(), was_alive);
                }
                Deed::Nothing => {
                    world.to_run = world.alive.clone();
                    *game.state_mut() = world;
                    game.step(1);
                    world = std::mem::take(game.state_mut());
                    prop_assert!(world.to_run.is_empty());
                }
            }
            let found = world.handles.iter().filter_map(|&handle| Some(game.get_mut(handle)?.0));
            prop_assert_eq!(&found.collect::<Vec<_>>(), &world.alive);
            prop_assert_eq!(&game.objects::<Numbered>().map(|(_, object)| object.0).collect::<Vec<_>>(), &world.alive);
            prop_assert_eq!(game.object_count(), world.alive.len());
        }
    }
}
