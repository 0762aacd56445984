//! What the simulation needs of a client and a server, so that it can play two ways of writing them.

use std::time::Duration;

use acron_fixed_loop::Stepper;
use acron_input_map::InputMap;
use anyhow::Result;
use renet::{ClientId, RenetClient, RenetServer};

use crate::client::{Client, Frame};
use crate::game::{Act, Played};
use crate::server::Server;

pub trait ClientSide: Sized {
    fn new(net: &mut RenetClient, input: &InputMap<Act>) -> Result<Self>;

    fn frame(
        &mut self,
        frame_time: Duration,
        net: &mut RenetClient,
        input: &mut InputMap<Act>,
    ) -> Result<Option<Frame>>;
}

pub trait ServerSide: Sized {
    fn new(steps: u64) -> Result<Self>;

    fn stepper(&self) -> &Stepper;

    fn frame(&mut self, time: Duration, net: &mut RenetServer) -> Result<Vec<(ClientId, Played)>>;
}

impl ClientSide for Client {
    fn new(net: &mut RenetClient, input: &InputMap<Act>) -> Result<Self> {
        Client::new(net, input)
    }

    fn frame(
        &mut self,
        frame_time: Duration,
        net: &mut RenetClient,
        input: &mut InputMap<Act>,
    ) -> Result<Option<Frame>> {
        Client::frame(self, frame_time, net, input)
    }
}

impl ServerSide for Server {
    fn new(steps: u64) -> Result<Self> {
        Server::new(steps)
    }

    fn stepper(&self) -> &Stepper {
        Server::stepper(self)
    }

    fn frame(&mut self, time: Duration, net: &mut RenetServer) -> Result<Vec<(ClientId, Played)>> {
        Server::frame(self, time, net)
    }
}
