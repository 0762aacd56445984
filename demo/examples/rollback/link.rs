//! All the glue that ggrs needs.

use std::net::SocketAddr;

use acron_input_map::Snapshot;
use ggrs::GgrsRequest;

use crate::duel::Duel;

#[derive(Debug)]
pub struct Config;

impl ggrs::Config for Config {
    type Input = Snapshot;
    type InputPredictor = KeepWhatIsHeld;
    type State = Duel;
    type Address = SocketAddr;
}

/// Repeating the last snapshot would repeat its presses too.
#[derive(Debug)]
pub struct KeepWhatIsHeld;

impl ggrs::InputPredictor<Snapshot> for KeepWhatIsHeld {
    fn predict(previous: Snapshot) -> Snapshot {
        previous.predicted()
    }
}

pub fn handle_request(request: GgrsRequest<Config>, duel: &mut Duel, dt: f32) {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(duel.clone()), Some(duel.checksum().into()))
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            *duel = cell.load().expect("ggrs loads only what it saved")
        }
        GgrsRequest::AdvanceFrame { inputs } => {
            duel.step(inputs.into_iter().map(|(snapshot, _)| snapshot), dt)
        }
    }
}
