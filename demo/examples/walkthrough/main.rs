//! The game that `docs/walkthrough.md` builds, line for line.

#[cfg(test)]
mod tests;

use acron_fixed_loop::{GameLoop, Interpolated};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The centre of a square, in a world of 100 by 100 with y down.
type Position = Interpolated<[f32; 2]>;

struct Game {
    input: InputMap<Act>,
    ship: Position,
    shots: Vec<Position>,
    rocks: Vec<Position>,
    score: u32,
    quit_chosen: bool,
}

fn new_game() -> Result<GameLoop<Game>> {
    let mut game = GameLoop::new(Game {
        input: controls()?,
        ship: Position::new([50.0, 92.0]),
        shots: Vec::new(),
        rocks: vec![Position::new([50.0, 0.0])],
        score: 0,
        quit_chosen: false,
    });
    game.register_fn(|game, _, dt| {
        fly(&mut game.rocks, 20.0 * dt);
        fly(&mut game.shots, -90.0 * dt);
    });
    game = game.with_input(|game| &mut game.input);
    add_steering(&mut game);
    add_gun(&mut game)?;
    let mut destroyed = Signal::new();
    destroyed.connect(|game: &mut Game, points| game.score += points);
    add_hits(&mut game, destroyed);
    add_waves(&mut game)?;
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

struct Screen(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl App for Screen {
    type State = Game;
    type Error = Box<dyn std::error::Error>;

    fn event(&mut self, game: &mut GameLoop<Game>, _: &mut Host, event: &Event<()>) -> Result {
        game.state_mut().input.handle(event);
        Ok(())
    }

    fn update(&mut self, game: &mut GameLoop<Game>, _: &mut Host, _: Duration) -> Result {
        run_menu(game);
        Ok(())
    }

    fn draw(&mut self, game: &mut GameLoop<Game>, host: &mut Host, _: Frame) -> Result {
        let (width, height): (u32, u32) = host.window().inner_size().into();
        self.0.resize(width.try_into()?, height.try_into()?)?;
        let mut pixels = self.0.buffer_mut()?;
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
        let paused = game.is_paused();
        let (alpha, game) = (game.alpha(), game.state());
        square(game.ship.at(alpha), 3.0, 0x40c0ff);
        for shot in &game.shots {
            square(shot.at(alpha), 1.0, 0xffe060);
        }
        for rock in &game.rocks {
            square(rock.at(alpha), 4.0, 0xb08060);
        }
        for mark in 0..game.score / 10 {
            square([2.0 + 2.0 * mark as f32, 2.0], 0.5, 0xffffff);
        }
        if paused {
            let radius = |chosen| if chosen { 8.0 } else { 4.0 };
            square([50.0, 40.0], radius(!game.quit_chosen), 0x40d060);
            square([50.0, 60.0], radius(game.quit_chosen), 0xe04040);
        }
        host.window().pre_present_notify();
        Ok(pixels.present()?)
    }
}

fn main() -> Result {
    let size = winit::dpi::LogicalSize::new(480, 480);
    let attributes = Window::default_attributes()
        .with_title("Rocks")
        .with_inner_size(size);
    Runner::new(attributes, new_game()?).run(async |window, _| {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Screen(softbuffer::Surface::new(&context, window)?))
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

fn add_steering(game: &mut GameLoop<Game>) {
    game.register_fn(|game, _, dt| {
        let [x, y] = *game.ship.current();
        let speed = 60.0 * game.input.state().axis(Act::Steer);
        game.ship.push([(x + speed * dt).clamp(3.0, 97.0), y]);
    });
}

use acron_timers::Timer;

fn add_gun(game: &mut GameLoop<Game>) -> Result {
    let mut reload = Timer::new(0.25)?;
    game.register_fn(move |game, _, dt| {
        reload.tick(dt);
        if reload.is_stopped() && game.input.state().is_active(Act::Fire) {
            game.shots.push(Position::new(*game.ship.current()));
            reload.start();
        }
    });
    Ok(())
}

use acron_signals::Signal;

fn add_hits(game: &mut GameLoop<Game>, mut destroyed: Signal<u32, Game>) {
    game.register_fn(move |game, _, _| {
        while let Some((shot, rock)) = find_hit(game) {
            game.shots.remove(shot);
            game.rocks.remove(rock);
            destroyed.emit_to(game, 10);
        }
    });
}

fn find_hit(game: &Game) -> Option<(usize, usize)> {
    game.shots.iter().enumerate().find_map(|(index, shot)| {
        let [x, y] = *shot.current();
        let touches = |[u, v]: &[f32; 2]| (x - u).abs() < 5.0 && (y - v).abs() < 5.0;
        let rock = game.rocks.iter().position(|rock| touches(rock.current()))?;
        Some((index, rock))
    })
}

use acron_timers::Sequence;

#[derive(Clone, PartialEq)]
enum Wave {
    Rock(f32),
    Cleared,
}

fn add_waves(game: &mut GameLoop<Game>) -> Result {
    let mut script = Sequence::builder()
        .wait_for(Wave::Cleared)
        .wait(1.0)
        .times(3, |part| part.emit(Wave::Rock(25.0)).wait(0.6))
        .times(3, |part| part.emit(Wave::Rock(75.0)).wait(0.6))
        .repeat()
        .build()?;
    game.register_fn(move |game, _, dt| {
        for event in script.tick(dt) {
            if let Wave::Rock(x) = event {
                game.rocks.push(Position::new([x, 0.0]));
            }
        }
        if game.rocks.is_empty() {
            script.cue(Wave::Cleared);
        }
    });
    Ok(())
}

fn run_menu(game: &mut GameLoop<Game>) {
    let frame = game.state_mut().input.take_frame();
    if !game.is_paused() {
        if frame.just_pressed(Act::Pause) {
            game.state_mut().quit_chosen = false;
            game.pause();
        }
        return;
    }
    game.state_mut().quit_chosen ^= frame.just_pressed(Act::Choose);
    if frame.just_pressed(Act::Confirm) && game.state().quit_chosen {
        game.stop();
    } else if frame.just_pressed(Act::Confirm) || frame.just_pressed(Act::Pause) {
        game.resume();
    }
}
