//! The game that `docs/walkthrough.md` builds, line for line.

#[cfg(test)]
mod tests;

use acron_fixed_loop::{GameLoop, Interpolated};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The centre of a square, in a world of 100 by 100 with y down.
type Position = Interpolated<[f32; 2]>;

#[derive(Clone)]
struct World {
    waves: Sequence<Wave>,
    score: u32,
    reload: Timer,
    ship: Position,
    shots: Vec<Position>,
    rocks: Vec<Position>,
}

fn new_world() -> Result<World> {
    Ok(World {
        waves: waves()?,
        score: 0,
        reload: Timer::new(0.25)?,
        ship: Position::new([50.0, 92.0]),
        shots: Vec::new(),
        rocks: vec![Position::new([50.0, 0.0])],
    })
}

struct Game {
    world: World,
    input: InputMap<Act>,
}

fn new_game() -> Result<GameLoop<Game>> {
    let world = new_world()?;
    let input = controls()?;
    let mut game = GameLoop::new(Game { world, input }).with_input(|game| &mut game.input);
    game.register_fn(|game, _, dt| {
        fly(&mut game.world.rocks, 20.0 * dt);
        fly(&mut game.world.shots, -90.0 * dt);
    });
    game.register_fn(|game, _, dt| steer(game, dt));
    game.register_fn(|game, _, dt| shoot(game, dt));
    let mut destroyed = Signal::new();
    destroyed.connect(|world: &mut World, points| world.score += points);
    game.register_fn(move |game, _, _| hit_rocks(&mut game.world, &mut destroyed));
    game.register_fn(|game, _, dt| spawn_rocks(&mut game.world, dt));
    game.register_fn(|game, ctx, _| {
        if is_over(&game.world) {
            ctx.freeze(f32::INFINITY);
        }
    });
    game.register_fn(|game, _, _| game.input.check(hash(&game.world)));
    game.state_mut().input.record();
    Ok(game)
}

fn fly(bodies: &mut Vec<Position>, distance: f32) {
    bodies.retain_mut(|body| {
        let [x, y] = *body.current();
        body.push([x, y + distance]);
        (0.0..100.0).contains(&y)
    });
}

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use std::sync::Arc;
use std::time::Duration;
use winit::event::Event;
use winit::window::Window;

struct Screen {
    quit: bool,
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
}

impl App for Screen {
    type State = Game;
    type Error = Box<dyn std::error::Error>;

    fn event(&mut self, game: &mut GameLoop<Game>, _: &mut Host, event: &Event<()>) -> Result {
        game.state_mut().input.handle(event);
        Ok(())
    }

    fn update(&mut self, game: &mut GameLoop<Game>, _: &mut Host, _: Duration) -> Result {
        run_menu(game, &mut self.quit)
    }

    fn draw(&mut self, game: &mut GameLoop<Game>, host: &mut Host, _: Frame) -> Result {
        let (width, height): (u32, u32) = host.window().inner_size().into();
        self.surface.resize(width.try_into()?, height.try_into()?)?;
        let mut pixels = self.surface.buffer_mut()?;
        pixels.fill(0x101820);
        let mut square = |[x, y]: [f32; 2], radius: f32, color: u32| {
            let span = |centre: f32, size: u32| {
                let pixel = |at: f32| (at.clamp(0.0, 100.0) / 100.0 * size as f32) as usize;
                pixel(centre - radius)..pixel(centre + radius)
            };
            for row in span(y, height) {
                pixels[row * width as usize..][span(x, width)].fill(color);
            }
        };
        let (alpha, world) = (game.alpha(), &game.state().world);
        square(world.ship.at(alpha), 3.0, 0x40c0ff);
        for shot in &world.shots {
            square(shot.at(alpha), 1.0, 0xffe060);
        }
        for rock in &world.rocks {
            square(rock.at(alpha), 4.0, 0xb08060);
        }
        for mark in 0..world.score / 10 {
            square([2.0 + 2.0 * mark as f32, 2.0], 0.5, 0xffffff);
        }
        if game.is_paused() {
            let radius = |chosen| if chosen { 8.0 } else { 4.0 };
            square([50.0, 40.0], radius(!self.quit), 0x40d060);
            square([50.0, 60.0], radius(self.quit), 0xe04040);
        }
        host.window().pre_present_notify();
        Ok(pixels.present()?)
    }

    fn exit(self, mut game: GameLoop<Game>, outcome: Result) -> Result {
        if std::env::args().any(|arg| arg == "record") {
            std::fs::write("rocks.tape", game.state_mut().input.take_tape().to_bytes())?;
        }
        outcome
    }
}

fn main() -> Result {
    let size = winit::dpi::LogicalSize::new(480, 480);
    let attributes = Window::default_attributes()
        .with_title("Rocks")
        .with_inner_size(size);
    Runner::new(attributes, new_game()?).run(async |window, _| {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Screen {
            quit: false,
            surface: softbuffer::Surface::new(&context, window)?,
        })
    })
}

use acron_input_map::{InputMap, actions};

actions! { enum Act { Left, Right, Steer, Fire, Pause, Choose, Confirm } }

fn controls() -> Result<InputMap<Act>> {
    let controls = InputMap::builder()
        .held(Act::Left, &["A", "Left"])
        .held(Act::Right, &["D", "Right"])
        .axis(Act::Steer, [Act::Left, Act::Right])
        .held(Act::Fire, &["Space"])
        .edges(Act::Pause, &["Esc"])
        .edges(Act::Choose, &["Up", "Down"])
        .edges(Act::Confirm, &["Enter"]);
    Ok(controls.build()?)
}

fn steer(Game { world, input }: &mut Game, dt: f32) {
    let [x, y] = *world.ship.current();
    let speed = 60.0 * input.state().axis(Act::Steer);
    world.ship.push([(x + speed * dt).clamp(3.0, 97.0), y]);
}

use acron_timers::Timer;

fn shoot(Game { world, input }: &mut Game, dt: f32) {
    world.reload.tick(dt);
    if world.reload.is_stopped() && input.state().is_active(Act::Fire) {
        world.shots.push(Position::new(*world.ship.current()));
        world.reload.start();
    }
}

use acron_signals::Signal;

fn hit_rocks(world: &mut World, destroyed: &mut Signal<u32, World>) {
    while let Some((shot, rock)) = find_hit(world) {
        world.shots.remove(shot);
        world.rocks.remove(rock);
        destroyed.emit_to(world, 10);
    }
}

fn find_hit(world: &World) -> Option<(usize, usize)> {
    let mut shots = world.shots.iter().enumerate();
    shots.find_map(|(index, shot)| Some((index, rock_at(world, shot)?)))
}

fn rock_at(world: &World, body: &Position) -> Option<usize> {
    let [x, y] = *body.current();
    let touches = |[u, v]: &[f32; 2]| (x - u).abs() < 5.0 && (y - v).abs() < 5.0;
    world.rocks.iter().position(|rock| touches(rock.current()))
}

use acron_timers::Sequence;

#[derive(Clone, PartialEq)]
enum Wave {
    Rock(f32),
    Cleared,
}

fn waves() -> Result<Sequence<Wave>> {
    let script = Sequence::builder()
        .wait_for(Wave::Cleared)
        .wait(1.0)
        .times(3, |part| part.emit(Wave::Rock(25.0)).wait(0.6))
        .times(3, |part| part.emit(Wave::Rock(75.0)).wait(0.6))
        .repeat();
    Ok(script.build()?)
}

fn spawn_rocks(world: &mut World, dt: f32) {
    for event in world.waves.tick(dt) {
        if let Wave::Rock(x) = event {
            world.rocks.push(Position::new([x, 0.0]));
        }
    }
    if world.rocks.is_empty() {
        world.waves.cue(Wave::Cleared);
    }
}

fn run_menu(game: &mut GameLoop<Game>, quit: &mut bool) -> Result {
    let frame = game.state_mut().input.take_frame();
    let confirm = frame.just_pressed(Act::Confirm);
    if game.is_paused() {
        *quit ^= frame.just_pressed(Act::Choose);
        if confirm && *quit {
            game.stop();
        } else if confirm || frame.just_pressed(Act::Pause) {
            game.resume();
        }
    } else if frame.just_pressed(Act::Pause) {
        *quit = false;
        game.pause();
    } else if confirm && is_over(&game.state().world) {
        restart(game)?;
    }
    Ok(())
}

fn is_over(world: &World) -> bool {
    rock_at(world, &world.ship).is_some()
}

fn restart(game: &mut GameLoop<Game>) -> Result {
    game.state_mut().world = new_world()?;
    game.restart();
    game.state_mut().input.record();
    Ok(())
}

fn hash(world: &World) -> u64 {
    let bodies = world.shots.iter().chain(&world.rocks).chain([&world.ship]);
    let numbers = bodies.flat_map(|body| body.current().map(f32::to_bits));
    let mix = |hash: u64, number| (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
    numbers.chain([world.score]).fold(1, mix)
}

#[test]
fn the_recorded_game_plays_as_it_did() -> Result {
    let tape = acron_input_map::Tape::from_bytes(include_bytes!("rocks.tape"))?;
    let mut game = new_game()?;
    game.state_mut().input.play(tape)?;
    while game.state().input.is_playing() {
        game.step(1);
    }
    assert_eq!(game.state().input.first_desync(), None);
    Ok(())
}
